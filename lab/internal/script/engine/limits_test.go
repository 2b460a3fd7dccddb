package engine

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"re2dlab/world/jsonc"
)

// A oneFile is a host with only a main.js. Its "load" works for a while, untimed; its "cellAt" works
// for a while, timed; and its "time" sleeps for a while.
type oneFile struct {
	engine *Engine
	source string
}

const short = 100 * time.Millisecond

func (h *oneFile) Resolve(_, name string) (string, error) { return name, nil }
func (h *oneFile) Module(string) (string, error)          { return h.source, nil }
func (h *oneFile) Bytecode(string) ([]byte, error)        { return nil, nil }

func (h *oneFile) Call(op string, args []byte, _ string) (any, error) {
	switch op {
	case "load":
		h.engine.Untimed(string(args), func() { work(short) })
	case "cellAt":
		work(5 * short)
	case "time":
		time.Sleep(short)
	default:
		panic("no such operation")
	}
	return nil, nil
}

// work uses some processor time. The engine has locked the goroutine to its thread.
func work(amount time.Duration) {
	w := watchdog{thread: thisThread()}
	for end := w.now() + amount; w.now() < end; {
		continue
	}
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
		`for (;;) (async () => { for (;;); })();`,
		`for (;;) new Promise(() => { for (;;); });`,
		`const a = []; a[2e5] = 1; for (;;) a.indexOf(2);`,
		`throw { toString() { for (;;); } };`,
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
	e := newEngine(t, `for (let i = 0; i < 5; i++) $.re2dWorld.load(i + ".re2dmap");`)
	e.allowed = 2 * short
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

func TestWaitingDoesNotCountAsTheScriptsTime(t *testing.T) {
	e := newEngine(t, `for (let i = 0; i < 4; i++) $.time();`)
	e.allowed = short
	if err := e.Start("main.js"); err != nil {
		t.Error(err)
	}
}

func TestAThreadsClockCanBeReadFromAnother(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	this := thisThread()
	before, err := this.processorTime()
	if err != nil {
		t.Fatal(err)
	}
	work(short)
	read := make(chan time.Duration)
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		work(3 * short) // which is not the first thread's
		after, _ := this.processorTime()
		read <- after
	}()
	if used := <-read - before; used < short || used >= 3*short {
		t.Errorf("the thread has worked for %v, and its clock says %v", short, used)
	}
}

const overrun = "the script ran for more than 100ms in one call, and was stopped"

func wantOneProblem(t *testing.T, err error, message string) {
	t.Helper()
	problems, _ := errors.AsType[jsonc.Problems](err)
	if len(problems) != 1 || problems[0].Message != message {
		t.Errorf("got %v, want only %q", err, message)
	}
}

func TestBuiltInCallsThatNeverPollAreStopped(t *testing.T) {
	const before = `const a = []; a[4e9] = 1; const vast = {length: 2 ** 53 - 1}, list = Array.prototype;
		const long = "a".repeat(1 << 22), near = "a".repeat(1 << 21) + "b";`
	for _, endless := range []string{
		`a.indexOf(2)`, `a.lastIndexOf(2)`, `a.includes(2)`, `a.join("")`, `a.sort()`, `a.reverse()`, `a.flat()`,
		`a.forEach(Number)`, `a.reduce(Number)`, `a.shift()`, `a.unshift(0)`, `a.splice(0, 1)`, `a.slice()`,
		`a.concat(a)`, `a.copyWithin(0, 1)`,
		`list.length = 4e9; list.indexOf(2)`,
		`list.indexOf.call(vast, 2)`,
		`list.fill.call(new Proxy(vast, {set: Boolean}), 0)`,
		`JSON.stringify({}, a)`,
		`String.raw({raw: Object.setPrototypeOf(vast, new Proxy({}, {get: "".slice.bind("", 0, 0)}))})`,
		`long.indexOf(near)`, `long.lastIndexOf(near)`, `long.includes(near)`, `long.split(near)`,
		`long.replaceAll(near, "")`,
		`new Array(1e6).fill(long + "x").indexOf(long + "y")`,
		`for (const big = 3n ** 300000n; ; ) String(big)`,
		`await 0; a.indexOf(2)`,
		`Promise.resolve(2).then(a.indexOf.bind(a))`,
		`Promise.reject({toString: a.indexOf.bind(a, 2)})`,
		`Promise.resolve().then(() => a.indexOf(2)); for (;;);`,
	} {
		t.Run(endless, func(t *testing.T) {
			e := newEngine(t, before+"$.update(async () => {"+endless+"});")
			if err := e.Start("main.js"); err != nil {
				t.Fatal(err)
			}
			e.allowed, e.grace = short, short/2
			wantOneProblem(t, e.Update(0), overrun)
		})
	}
}

func TestAnAbandonedEngineIsFreedAndSaysSo(t *testing.T) {
	e, other := newEngine(t, ""), newEngine(t, "")
	e.allowed, e.grace = short, short/2
	h := e.vm.heap
	// The host would panic at the log.
	_, err := e.Eval(`a = []; a[4e9] = 1; try { a.indexOf(2) } finally { console.log("too late") }`)
	wantOneProblem(t, err, overrun)
	if h.used != 0 {
		t.Errorf("it still holds %d bytes", h.used)
	}
	_, err = e.Eval("1")
	wantOneProblem(t, err, gone.Message)
	wantOneProblem(t, e.Update(0), gone.Message)
	wantOneProblem(t, e.Start("main.js"), gone.Message)
	e.Close()
	wantAlive(t, other)
	wantAlive(t, newEngine(t, ""))
}

func TestASlowOperationIsNotTakenForAStuckScript(t *testing.T) {
	e := newEngine(t, "")
	e.allowed, e.grace = short, short
	_, err := e.Eval(`$.world.cellAt(0, 0)`)
	wantOneProblem(t, err, overrun)
	wantAlive(t, e)
}

// At a loop's jump QuickJS knows only an earlier place in the same function, so the line is not fixed.
func TestAnOverrunKeepsItsPlace(t *testing.T) {
	for _, source := range []string{
		"\nfor (;;) Math.abs(1);",
		"\nfor (;;) $.world.cellAt(0, 0);",
		"$.ready(async () => {\nfor (;;) Math.abs(1); })",
		"await 0;\nfor (;;) Math.abs(1);",
		"const a = []; a[2e5] = 1;\nfor (;;) a.indexOf(2);",
	} {
		e := newEngine(t, source)
		e.allowed = short
		problems, _ := errors.AsType[jsonc.Problems](e.Start("main.js"))
		if len(problems) != 1 || problems[0].File != "main.js" || problems[0].Line == 0 {
			t.Errorf("%q: %v", source, problems)
		}
	}
}

func TestAPanicOfTheHostGoesOn(t *testing.T) {
	e := newEngine(t, "")
	defer func() {
		if cause := recover(); cause != "no such operation" {
			t.Errorf("the panic is %v", cause)
		}
	}()
	_, _ = e.Eval(`try { console.log() } catch {}`)
}

func TestThrowingNothingIsNotALackOfMemory(t *testing.T) {
	const advice = "; throw an Error to see where"
	for thrown, message := range map[string]string{
		`null`:      "the script threw null" + advice,
		`undefined`: "the script threw undefined" + advice,
		`""`:        "the script threw a value with no text" + advice,
		`[]`:        "the script threw a value with no text" + advice,
	} {
		for _, form := range []string{
			`throw %s`,
			`Promise.reject(%s); 0`,
			`$.ready(() => { throw %s })`,
			`$.ready(async () => { await 0; throw %s })`,
			`try { new Uint8Array(1 << 30) } catch {} throw %s`,
		} {
			code := fmt.Sprintf(form, thrown)
			t.Run(code, func(t *testing.T) {
				e := newEngine(t, code)
				wantOneProblem(t, e.Start("main.js"), message)
				_, err := e.Eval(code)
				wantOneProblem(t, err, message)
			})
		}
	}
}

func TestUpdatesAreAddedAndDroppedInLinearTime(t *testing.T) {
	e := newEngine(t, `globalThis.runs = 0;
		const stops = Array.from({length: 65536}, () => $.update(() => runs++));
		stops.slice(1).forEach((stop) => stop());
		const again = () => (runs += 10);
		$.update(again)();
		$.update(again);`)
	if err := errors.Join(e.Start("main.js"), e.Update(0)); err != nil {
		t.Fatal(err)
	}
	if got, err := e.Eval("runs"); string(got) != "11" {
		t.Errorf("runs = %s, %v; want 11", got, err)
	}
}
