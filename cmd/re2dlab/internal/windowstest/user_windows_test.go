package windowstest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"re2dlab/scenes/scenetest"
)

// patience only keeps a failing test from hanging.
const patience = 2 * time.Minute

// Exit codes.
const (
	checkFailed = 1
	badInput    = 2
)

// oddName is part of every path that the tests use.
const oddName = "Мои игры & café"

// re2dlab is the program that is tested.
var re2dlab string

// TestMain gives all runs a profile of their own, which they share as one user's runs do.
func TestMain(m *testing.M) {
	if os.Getenv("RE2DLAB_TEST_PROGRAM") == "" {
		fmt.Println(`RE2DLAB_TEST_PROGRAM must name a re2dlab.exe; "make test-windows" builds one`)
		os.Exit(1)
	}
	re2dlab = filepath.Clean(os.Getenv("RE2DLAB_TEST_PROGRAM"))
	profile, err := os.MkdirTemp("", oddName)
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(profile)
	_ = os.Setenv("LocalAppData", filepath.Join(profile, "Local"))
	_ = os.Setenv("AppData", filepath.Join(profile, "Roaming"))
	_ = os.Setenv("PATH", filepath.Dir(re2dlab)+";"+os.Getenv("PATH"))
	// Wine hands on this path of the Linux side, which no user of Windows has.
	if strings.HasPrefix(os.Getenv("VK_DRIVER_FILES"), "/") {
		_ = os.Unsetenv("VK_DRIVER_FILES")
	}
	m.Run()
}

// A user runs programs in a folder of their own.
type user struct {
	*testing.T
	dir     string // the working folder
	temp    string
	program string
}

// newUser makes a folder that holds the scene "my cell". The test fails if a run leaves a temporary file.
func newUser(t *testing.T) *user {
	u := &user{T: t, dir: filepath.Join(t.TempDir(), oddName), temp: t.TempDir(), program: re2dlab}
	u.writeCell("my cell")
	t.Cleanup(func() {
		if left, err := os.ReadDir(u.temp); err != nil || len(left) > 0 {
			t.Errorf("the temporary folder holds %v (%v)", left, err)
		}
	})
	return u
}

// as returns the same user, running another program.
func (u *user) as(program string) *user {
	other := *u
	other.program = u.path(program)
	return &other
}

func (u *user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

// await waits until a condition holds.
func (u *user) await(what string, holds func() bool) {
	u.Helper()
	if !eventually(holds) {
		u.Fatalf("never saw %s", what)
	}
}

func eventually(holds func() bool) bool {
	for start := time.Now(); time.Since(start) < patience; time.Sleep(20 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}

func (u *user) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(u.dir, name)
}

func (u *user) write(name, text string) {
	u.Helper()
	u.must(os.MkdirAll(filepath.Dir(u.path(name)), 0o777))
	u.must(os.WriteFile(u.path(name), []byte(text), 0o666))
}

func (u *user) read(name string) []byte {
	u.Helper()
	data, err := os.ReadFile(u.path(name))
	u.must(err)
	return data
}

// picture returns a PNG file that shows something.
func (u *user) picture(name string) []byte {
	u.Helper()
	data := u.read(name)
	decoded, err := png.Decode(bytes.NewReader(data))
	u.must(err)
	scenetest.WantDetail(u, name, decoded)
	return data
}

func (u *user) wantSamePicture(name, other string) {
	u.Helper()
	if !bytes.Equal(u.picture(name), u.picture(other)) {
		u.Errorf("%s differs from %s", name, other)
	}
}

func (u *user) wantText(text string, parts ...string) {
	u.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			u.Errorf("want %q in:\n%s", part, text)
		}
	}
}

func (u *user) environment() []string { return append(os.Environ(), "TMP="+u.temp) }

func (u *user) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(u.Context(), u.program, args...)
	cmd.Dir = u.dir
	cmd.Env = u.environment()
	return cmd
}

// printed is what a program has written.
type printed struct{ out, log string }

// run runs the program, and checks its exit code.
func (u *user) run(code int, args ...string) printed {
	u.Helper()
	return u.finish(u.command(args...), code)
}

// result runs a command with --json, and decodes what it prints.
func (u *user) result(into any, code int, args ...string) {
	u.Helper()
	u.must(json.Unmarshal([]byte(u.run(code, append(args, "--json")...).out), into))
}

// paste has cmd run a line as it stands, and checks the exit code.
func (u *user) paste(code int, line string) printed {
	u.Helper()
	cmd := u.as(os.Getenv("ComSpec")).command()
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: "cmd /c " + line}
	return u.finish(cmd, code)
}

func (u *user) finish(cmd *exec.Cmd, code int) printed {
	u.Helper()
	var out, log strings.Builder
	cmd.Stdout = &out
	cmd.Stderr = &log
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != code {
		u.Fatalf("%v: %v, want exit code %d\n%s%s", cmd, err, code, &out, &log)
	}
	return printed{out.String(), log.String()}
}
