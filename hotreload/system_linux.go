package hotreload

import (
	"errors"
	"io/fs"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// watchAncestors is on because inotify watches any folder at the same small cost.
const watchAncestors = true

// changeTime moves with every write, even if the writer sets the modification time back.
func changeTime(info fs.FileInfo) time.Time {
	return time.Unix(info.Sys().(*syscall.Stat_t).Ctim.Unix())
}

// openForWriting asks for a read lease, which fcntl(2) refuses while any process
// has the file open for writing. Only the file's owner is told.
func openForWriting(path string) bool {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return false
	}
	defer unix.Close(fd) //nolint:errcheck // nothing was written
	// A network file system refuses leases in the same words whenever it has no delegation.
	var volume unix.Statfs_t
	if unix.Fstatfs(fd, &volume) != nil {
		return false
	}
	switch uint32(volume.Type) {
	case unix.NFS_SUPER_MAGIC, unix.CIFS_SUPER_MAGIC, unix.SMB2_SUPER_MAGIC:
		return false
	}
	if _, err = unix.FcntlInt(uintptr(fd), unix.F_SETLEASE, unix.F_RDLCK); err == nil {
		// Closing would not end it while a child that is starting shares the descriptor.
		_, _ = unix.FcntlInt(uintptr(fd), unix.F_SETLEASE, unix.F_UNLCK)
	}
	return errors.Is(err, unix.EAGAIN)
}

func advice(err error) string {
	switch {
	case errors.Is(err, unix.ENOSPC):
		return " The system's limit of watches is reached; raise fs.inotify.max_user_watches with sysctl."
	case errors.Is(err, unix.EMFILE):
		return " The system's limit of watchers is reached; raise fs.inotify.max_user_instances with sysctl."
	}
	return ""
}
