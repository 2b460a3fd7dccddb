package hotreload

import "golang.org/x/sys/unix"

// grantsLeases reports whether the system tells who is writing in the working folder. It does not
// ask openForWriting, so that a fault there fails the tests that need it, instead of skipping them.
func grantsLeases() bool {
	fd, err := unix.Open("lease", unix.O_RDONLY|unix.O_CREAT|unix.O_CLOEXEC, 0o600)
	if err != nil {
		return false
	}
	defer unix.Close(fd) //nolint:errcheck // nothing was written
	_, err = unix.FcntlInt(uintptr(fd), unix.F_SETLEASE, unix.F_RDLCK)
	return err == nil
}
