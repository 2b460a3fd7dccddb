// Package pagetest opens a page in headless Chromium for a test, which fails if the page logs an
// error or a warning, throws, or asks for any other file.
//
//	page := pagetest.Open(t, html)
//	title := pagetest.Eval[string](page, "document.title")
//
// With RE2DLAB_PAGES set to a folder, Look saves pictures of the pages there.
package pagetest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience is generous, because a busy CI machine starts Chromium slowly.
const patience = 3 * time.Minute

// A Page is an open page. It closes when its test ends.
type Page struct {
	t       testing.TB
	ctx     context.Context
	address string

	lock   sync.Mutex
	faults []string
}

// Open shows a page from a local file, 1280 pixels wide and in the light scheme. Without Chromium
// it skips the test, unless RE2DLAB_REQUIRE_GPU is set.
func Open(t testing.TB, html []byte) *Page {
	t.Helper()
	browser, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("RE2DLAB_REQUIRE_GPU") == "" {
		t.Skip("chromium is not installed")
	}
	p := &Page{t: t}
	p.must(err)
	file := filepath.Join(t.TempDir(), "page.html")
	p.must(os.WriteFile(file, html, 0o600))
	p.address = (&url.URL{Scheme: "file", Path: filepath.ToSlash(file)}).String()

	ctx, stopClock := context.WithTimeout(context.Background(), patience)
	// The sandbox does not start as root. No host resolves, so a faulty page reaches nothing.
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(browser), chromedp.NoSandbox, chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"),
	})
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	p.ctx, _ = chromedp.NewContext(ctx)
	t.Cleanup(func() {
		defer stopClock()
		defer stopBrowser()
		for _, fault := range p.Faults() {
			t.Error(fault)
		}
	})
	p.must(chromedp.Listen(p.ctx, p.hear))
	p.Do(chromedp.EmulateViewport(1280, 900), chromedp.Navigate(p.address))
	p.Scheme("light")
	return p
}

func (p *Page) hear(event any) {
	var fault string
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		fault = "the page threw: " + e.ExceptionDetails.Text
		if e.ExceptionDetails.Exception != nil {
			fault += " " + e.ExceptionDetails.Exception.Description
		}
	case *runtime.EventConsoleAPICalled:
		if slices.Contains([]string{"error", "warning", "assert"}, string(e.Type)) {
			args, _ := json.Marshal(e.Args) // they came as JSON
			fault = fmt.Sprintf("console.%s: %s", e.Type, args)
		}
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			fault = "the browser logged: " + e.Entry.Text
		}
	case *network.EventRequestWillBeSent:
		if to := e.Request.URL; to != p.address && !strings.HasPrefix(to, "data:") && !strings.HasPrefix(to, "blob:") {
			fault = "the page asked for " + to
		}
	}
	if fault != "" {
		p.lock.Lock()
		defer p.lock.Unlock()
		p.faults = append(p.faults, fault)
	}
}

// Faults returns what has gone wrong since the last call. Those left at the end fail the test.
func (p *Page) Faults() (faults []string) {
	p.settle()
	p.lock.Lock()
	defer p.lock.Unlock()
	faults, p.faults = p.faults, nil
	return faults
}

func (p *Page) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// Do runs actions, such as chromedp.Click and chromedp.KeyEvent.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	p.must(chromedp.Do(p.ctx, actions...))
}

// Eval returns the value of a JavaScript expression, after waiting for it if it is a promise.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	p.must(err)
	return value
}

// settle waits until the page has drawn what it has been asked to.
func (p *Page) settle() {
	p.t.Helper()
	Eval[bool](p, "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))")
}

// Scheme sets the preferred colour scheme: "light" or "dark".
func (p *Page) Scheme(name string) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: name}},
	})
	p.must(err)
	p.settle()
}

// Look saves the whole page as NAME.png in the folder that RE2DLAB_PAGES names, if it is set.
func (p *Page) Look(name string) {
	p.t.Helper()
	if dir := os.Getenv("RE2DLAB_PAGES"); dir != "" {
		picture, err := chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
		p.must(err)
		p.must(os.WriteFile(filepath.Join(dir, name+".png"), picture, 0o666))
	}
}

// Unreadable returns the visible texts whose contrast with what lies behind them is under 4.5 to 1,
// which is WCAG's bound for body text.
func (p *Page) Unreadable() []string {
	p.t.Helper()
	return Eval[[]string](p, `(() => {
		const pen = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
		const paint = color => {
			pen.fillStyle = color;
			pen.fillRect(0, 0, 1, 1);
			const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map(v => v <= 10 ? v / 3294.6 : ((v / 255 + 0.055) / 1.055) ** 2.4);
			return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
		};
		const behind = e => e ? (behind(e.parentElement), paint(getComputedStyle(e).backgroundColor)) : paint("white");
		return [...document.body.querySelectorAll("*")].filter(e => {
			if (!e.checkVisibility() || ![...e.childNodes].some(n => n.nodeType === Node.TEXT_NODE && n.data.trim())) return false;
			const style = getComputedStyle(e), back = behind(e), text = paint(e instanceof SVGElement ? style.fill : style.color);
			return Math.max(back / text, text / back) < 4.5;
		}).map(e => e.textContent.trim().slice(0, 60));
	})()`)
}
