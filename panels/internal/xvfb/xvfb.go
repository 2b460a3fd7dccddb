//go:build linux

// Package xvfb gives a package's tests an X server of their own, so that their key presses and
// clipboard never meet a desktop or another package's window.
//
//	func TestMain(m *testing.M) { xvfb.Run(m, 1024, 768) }
package xvfb

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// Run runs the tests on a screen of a size. With no display it skips them, unless GPU tests are required.
func Run(m *testing.M, width, height int) {
	if os.Getenv("DISPLAY") == "" && os.Getenv("RE2DLAB_REQUIRE_GPU") == "" {
		fmt.Println("skipped: no DISPLAY")
		return
	}
	screen := fmt.Sprintf("%dx%dx24", width, height)
	server := exec.Command("Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", screen)
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	display, err := start(server)
	if err != nil {
		fmt.Println(`cannot start Xvfb, which "make test" installs:`, err)
		os.Exit(1)
	}
	_ = os.Setenv("DISPLAY", display)
	_ = os.Setenv("SDL_VIDEO_DRIVER", "x11")
	_ = os.Unsetenv("RE2DLAB_SCALE")
	m.Run()
	_ = server.Process.Signal(syscall.SIGTERM)
	_ = server.Wait()
}

func start(server *exec.Cmd) (display string, err error) {
	out, err := server.StdoutPipe()
	if err != nil {
		return "", err
	}
	if err := server.Start(); err != nil {
		return "", err
	}
	number, err := bufio.NewReader(out).ReadString('\n')
	return ":" + strings.TrimSpace(number), err
}
