package script

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// A oneFile is a host with only a main.js. Its every operation takes a while, untimed.
type oneFile struct {
	engine *Engine
	source string
}

const short = 100 * time.Millisecond

func (h *oneFile) Resolve(_, name string) (string, error) { return name, nil }
func (h *oneFile) Module(string) (string, error)          { return h.source, nil }
func (h *oneFile) Bytecode(string) ([]byte, error)        { return nil, nil }

func (h *oneFile) Call(_ string, args []byte, _ string) (any, error) {
	h.engine.Untimed(string(args), func() { time.Sleep(short) })
	return nil, nil
}

func newEngine(t *testing.T, source string) *Engine {
	t.Helper()
	host := &oneFile{source: source}
	var err error
	if host.engine, err = New(host); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(host.engine.Close)
	return host.engine
}

// wantAlive checks that a frame passes without an error, and that code still runs.
func wantAlive(t *testing.T, e *Engine) {
	t.Helper()
	e.allowed = time.Minute
	if err := e.Update(0); err != nil {
		t.Errorf("the next frame: %v", err)
	}
	if got, err := e.Eval("6 * 7"); string(got) != "42" || err != nil {
		t.Errorf("6 * 7 = %s, %v", got, err)
	}
}

func TestWhatNeverEndsIsStoppedOnce(t *testing.T) {
	for _, endless := range []string{
		`for (;;);`,
		`for (;;) try { for (;;); } catch {} finally { continue; }`,
		`/(a+)+b/.test("a".repeat(60));`,
		`for (;;) await 0;`,
		`await 0; for (;;);`,
		`const again = () => { Promise.resolve().then(again); }; again(); await new Promise(() => {});`,
		`for (;;) $.re2dWorld.load("same.re2dmap");`,
	} {
		t.Run(endless, func(t *testing.T) {
			e := newEngine(t, "$.update(async () => {"+endless+"});")
			if err := e.Start("main.js"); err != nil {
				t.Fatal(err)
			}
			e.allowed = short
			if err := e.Update(0); strings.Count(fmt.Sprint(err), "ran for more than 100ms in one call") != 1 {
				t.Errorf("error: %v", err)
			}
			wantAlive(t, e)
		})
	}
}

func TestLoadingDoesNotCountAsTheScriptsTime(t *testing.T) {
	e := newEngine(t, `for (let i = 0; i < 12; i++) $.re2dWorld.load(i + ".re2dmap");`)
	e.allowed = 10 * short
	if err := e.Start("main.js"); err != nil {
		t.Error(err)
	}
}

func TestMemoryHogsAreStopped(t *testing.T) {
	for _, hog := range []string{
		`for (;;) kept.push(new Uint8Array(1 << 24));`,
		`kept.push(new Uint8Array(1 << 30));`,
		`try { for (;;) kept.push(new Uint8Array(1e6)); } catch {} for (;;) kept = {kept};`,
	} {
		t.Run(hog, func(t *testing.T) {
			e := newEngine(t, "let kept = []; $.update(() => {"+hog+"});")
			e.allowed = time.Minute
			if err := e.Start("main.js"); err != nil {
				t.Fatal(err)
			}
			if err := e.Update(0); !strings.Contains(fmt.Sprint(err), "ran out of memory (the limit is 256 MB)") {
				t.Errorf("error: %v", err)
			}
			wantAlive(t, e)
		})
	}
}
