package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"unsafe"

	"re2dlab/scenes/scenetest"
	"re2dlab/world/convert/wadtest"
)

// fault, in the environment, says what befalls the program: "full BYTES", "killed BYTES", "lost FRAMES" or "blind 0".
const fault = "RE2DLAB_TEST_FAULT"

func init() {
	var kind string
	var count uint64
	if _, err := fmt.Sscan(os.Getenv(fault), &kind, &count); err != nil {
		return
	}
	_ = deviceError() // loading SDL writes a file, and sets its functions
	switch kind {
	case "lost":
		scenetest.LoseDevice(int(count))
		return
	case "blind":
		scenetest.DropDraws()
		return
	}
	// Past this limit a write fails, as on a full disk, and raises a signal that Go ignores.
	// Left to the system, the signal kills the process in the middle of the file.
	if kind == "killed" {
		var byDefault [4]uint64
		_, _, _ = syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(syscall.SIGXFSZ), uintptr(unsafe.Pointer(&byDefault)), 0, 8, 0, 0)
	}
	for resource, most := range map[int]uint64{syscall.RLIMIT_FSIZE: count, syscall.RLIMIT_CORE: 0} {
		if err := syscall.Setrlimit(resource, &syscall.Rlimit{Cur: most, Max: most}); err != nil {
			panic(err)
		}
	}
}

func (u *user) suffering(what string) *user {
	other := *u
	other.env = append(slices.Clone(u.env), fault+"="+what, "RE2DLAB_VALIDATE=") // validation writes a file of its own
	return &other
}

// filesIn returns the contents of a folder's files, and the names of the partial ones apart.
func (u *user) filesIn(dir string) (whole map[string]string, partial []string) {
	whole = map[string]string{}
	u.must(fs.WalkDir(os.DirFS(u.dir), dir, func(name string, e fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case strings.HasSuffix(name, ".partial"):
			partial = append(partial, name)
		case !e.IsDir() && e.Name() != ".imported.json":
			whole[name] = string(u.read(name))
		}
		return err
	}))
	return whole, partial
}

func TestAKillOrAFullDiskLeavesTheOldFilesWhole(t *testing.T) {
	for _, c := range []struct {
		old, next, dir string
		room           int
	}{
		{"compile cell/cell.re2dmap -o out/a.re2dworld", "compile tall.re2dmap -o out/a.re2dworld", "out", 100},
		{"import low.wad -o out", "import high.wad -o out", "out", 500},
		{"build --project cell --out out/game", "build --project cell --out out/game", "out", 100_000},
		{"golden approve cell --from old", "golden approve cell --from next", "cell/golden", 100},
	} {
		t.Run(strings.Fields(c.old)[0], func(t *testing.T) {
			u := newUser(t)
			u.write("tall.re2dmap", strings.Replace(cellMap, `"ceiling": 3`, `"ceiling": 9`, 1))
			for name, ceiling := range map[string]int{"low.wad": 128, "high.wad": 200} {
				m := wadtest.Map{Things: []wadtest.Thing{{X: 9, Y: 9, Type: 1}}}
				m.Box(0, 0, 128, 128, wadtest.Room(0, ceiling))
				u.write(name, string(wadtest.File("IWAD", wadtest.Art(), m.Doom("E1M1"))))
			}
			if c.dir == "cell/golden" {
				u.withGPU().run("golden check cell --out old", checkFailed)
				u.write("cell/project.json", `{"shots": {"late": {"width": 32, "height": 20}}}`)
				u.run("golden check cell --out next", checkFailed)
			}
			u.run(c.old, 0)
			old, _ := u.filesIn(c.dir)
			want := func(after string, same, left bool) {
				t.Helper()
				if now, partial := u.filesIn(c.dir); maps.Equal(now, old) != same || (partial != nil) != left {
					t.Errorf("after %s the files are the same: %v, and the partial ones are %q", after, maps.Equal(now, old), partial)
				}
			}
			u.suffering(fmt.Sprint("full ", c.room)).run(c.next, badInput, "cannot write "+c.dir, "file too large")
			want("a full disk", true, false)
			u.suffering(fmt.Sprint("killed ", c.room)).run(c.next, -1)
			want("a kill", true, true)
			u.run(c.next, 0)
			want("the next run", false, false)
		})
	}
}

func TestALostDeviceEndsWithAMessage(t *testing.T) {
	u := newUser(t).withGPU()
	const message = "the device may have been lost): vkQueueSubmit VK_ERROR_DEVICE_LOST"
	u.suffering("lost 1").run("shot cell -o a.png", badInput, message)
	u.suffering("lost 3").run("verify cell --width 32 --height 18", badInput, message)
	u.suffering("lost 3").run("bench cell -o a.json", badInput, message)
	u.suffering("lost 1").run("golden approve cell", badInput, message)
	if written, _ := u.filesIn("."); written["a.png"]+written["a.json"]+written["cell/golden/late.png"] != "" {
		t.Errorf("a result was written: %q", slices.Sorted(maps.Keys(written)))
	}

	agent := u.suffering("lost 3")
	agent.input = `{"cmd": "step"}` + "\n" + `{"cmd": "step", "frames": 9}` + "\n" + `{"cmd": "ping"}`
	if lines := strings.Split(agent.run("cell --agent --headless", badInput, message), "\n"); len(lines) != 4 || !strings.Contains(lines[2], message) {
		t.Errorf("the agent said %q", lines)
	}
}

func TestVerifyFailsAGPUThatDrawsNothing(t *testing.T) {
	out := newUser(t).withGPU().suffering("blind 0").run("verify cell --poses 2 --width 32 --height 18", checkFailed)
	if !strings.Contains(out, "\nFAIL: 2 poses") || !strings.Contains(out, "re2dlab shot cell") {
		t.Errorf("it printed %q", out)
	}
}
