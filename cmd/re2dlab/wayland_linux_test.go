//go:build cgo

package main

import (
	"bufio"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// waylandPatience only keeps a failing test from hanging.
const waylandPatience = 2 * time.Minute

func (u *user) await(what string, holds func() bool) {
	u.Helper()
	for start := time.Now(); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Since(start) > waylandPatience {
			u.Fatalf("never saw %s", what)
		}
	}
}

// onWayland gives the user a desktop without X11: a Weston that needs no screen.
func (u *user) onWayland() *user {
	if _, err := exec.LookPath("weston"); err != nil && os.Getenv("RE2DLAB_REQUIRE_GPU") == "" {
		u.Skip(err)
	}
	const socket = "wayland"
	u.env = append(u.env, "XDG_CONFIG_HOME="+u.dir)
	// --debug lets a client take pictures of the screen.
	weston := u.tool("weston", "--backend=headless-backend.so", "--use-pixman", "--debug", "--no-config",
		"--socket="+socket, "--width=800", "--height=600", "--idle-time=0")
	var log strings.Builder
	weston.Stderr = &log
	weston.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	weston.Cancel = func() error { return weston.Process.Signal(syscall.SIGTERM) }
	weston.WaitDelay = waylandPatience
	u.must(weston.Start())
	u.Cleanup(func() {
		_ = weston.Wait() // the test's context has ended it
		u.Logf("Weston's log:\n%s", &log)
	})
	u.env = append(u.env, "WAYLAND_DISPLAY="+socket)
	u.await("Weston's socket", func() bool {
		_, err := os.Stat(filepath.Join(u.dir, socket))
		return err == nil
	})
	return u
}

// tool returns a command that runs another program than re2dlab for the user.
func (u *user) tool(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(u.Context(), name, args...)
	cmd.Dir = u.dir
	cmd.Env = u.command("").Env
	return cmd
}

// redOnScreen returns how many pixels of Weston's screen are pure red, of any brightness.
func (u *user) redOnScreen() (count int) {
	shooter := u.tool("weston-screenshooter")
	shooter.Dir = u.TempDir()
	if out, err := shooter.CombinedOutput(); err != nil {
		u.Fatalf("weston-screenshooter: %v\n%s", err, out)
	}
	names, err := filepath.Glob(filepath.Join(shooter.Dir, "*.png"))
	if err != nil || len(names) != 1 {
		u.Fatalf("weston-screenshooter wrote %q (%v)", names, err)
	}
	file, err := os.Open(names[0])
	u.must(err)
	defer file.Close() //nolint:errcheck // it is only read
	screen, err := png.Decode(file)
	u.must(err)
	for y := range screen.Bounds().Dy() {
		for x := range screen.Bounds().Dx() {
			if r, g, b, _ := screen.At(x, y).RGBA(); r > 0 && g == 0 && b == 0 {
				count++
			}
		}
	}
	return count
}

func TestTheWorkbenchShowsOnWayland(t *testing.T) {
	const aPicture = 100 * 100 // pixels, more than any icon has
	u := newUser(t).withGPU().onWayland()
	u.write("cell/project.json", `{"width": 320, "height": 180}`)
	cmd := u.command("cell --agent --fixed-dt 0.5 --width 780 --height 520")
	cmd.Stderr = t.Output()
	requests, err := cmd.StdinPipe()
	u.must(err)
	out, err := cmd.StdoutPipe()
	u.must(err)
	u.must(cmd.Start())
	replies := bufio.NewScanner(out)
	if !replies.Scan() || !strings.Contains(replies.Text(), `"ready"`) {
		t.Fatalf("it has not started: %q, %v", replies.Text(), cmd.Wait())
	}
	if count := u.redOnScreen(); count >= aPicture {
		t.Errorf("%d pixels are red before the room is", count)
	}
	fmt.Fprintln(requests, `{"cmd": "step", "frames": 3}`)
	u.await("the red room on the screen", func() bool { return u.redOnScreen() >= aPicture })
	u.must(requests.Close())
	u.must(cmd.Wait())
}
