package reports

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"re2dlab/reports/internal/pagetest"
)

const markup = `</script><b>'"&$(exit 3)`

var goldenColor, candidateColor, errorColor = color.RGBA{40, 90, 200, 255}, color.RGBA{200, 90, 40, 255}, color.RGBA{72, 20, 120, 255}

func sampleDiffs() *DiffReport {
	filled := func(c color.Color) *image.RGBA {
		p := image.NewRGBA(image.Rect(0, 0, 320, 180))
		draw.Draw(p, p.Rect, image.NewUniform(c), image.Point{}, draw.Src)
		return p
	}
	golden, candidate := filled(goldenColor), filled(candidateColor)
	errs := image.NewPaletted(golden.Rect, color.Palette{errorColor})
	return &DiffReport{Scene: "my scene", Title: markup, Device: markup, Candidates: "out", Shots: []*Diff{
		{Name: "broken", Status: DiffError, Cause: "ReferenceError: " + markup + "\x01", CauseKey: "error"},
		{Name: markup, Status: DiffChanged, Cause: markup, CauseKey: markup, Worst: 0.9, X: 240, Y: 90, Command: markup, Golden: golden, Candidate: candidate, ErrorMap: errs},
		{Name: "wide", Status: DiffChanged, CauseKey: "size", Golden: golden, Candidate: candidate},
		{Name: "hall", Status: DiffChanged, CauseKey: markup, Worst: 0.3, Golden: golden, Candidate: candidate, ErrorMap: errs},
		{Name: "-fresh", Status: DiffNew, CauseKey: "new", Candidate: candidate},
		{Name: "old", Status: DiffOrphaned, CauseKey: "orphaned", Golden: golden},
		{Name: "same", Status: DiffPassed, Pass: true, Cause: "identical"},
	}}
}

func TestApproveCommandSurvivesTheShell(t *testing.T) {
	names := []string{markup, "-fresh", "", "two\nlines", "~*", "коридор"}
	out, err := exec.Command("sh", "-c", `re2dlab() { printf '%s\0' "$@"; }; `+sampleDiffs().ApproveCommand(names...)).Output()
	want := slices.Concat([]string{"golden", "approve", "my scene", "--from", "out", "--"}, names, []string{""})
	if got := strings.Split(string(out), "\x00"); err != nil || !slices.Equal(got, want) {
		t.Errorf("the shell read %q (%v), want %q", got, err, want)
	}
}

func TestJUnitHasACaseForEachShot(t *testing.T) {
	data, err := sampleDiffs().JUnit()
	if err != nil {
		t.Fatal(err)
	}
	var file struct {
		Suite junitSuite `xml:"testsuite"`
	}
	if err := xml.Unmarshal(data, &file); err != nil {
		t.Fatal(err)
	}
	s := file.Suite
	if s.Tests != 7 || s.Failures != 5 || s.Errors != 1 || len(s.Cases) != 7 || s.Cases[0].Error == nil || s.Cases[6].Failure != nil {
		t.Fatalf("wrong counts in\n%s", data)
	}
	if c := s.Cases[1]; c.Name != markup || c.Failure.Message != markup || !strings.Contains(c.Failure.Text, "re2dlab golden approve 'my scene' --from out") {
		t.Errorf("got %q, %+v", c.Name, c.Failure)
	}
}

func openReview(t *testing.T, r *DiffReport) *pagetest.Page {
	t.Helper()
	html, err := r.Page()
	if err != nil {
		t.Fatal(err)
	}
	return pagetest.Open(t, html)
}

// shownAt returns the colours on the screen across the first pair of pictures, at shares of its width.
func shownAt(t *testing.T, page *pagetest.Page, shares ...float64) (colors []color.RGBA) {
	t.Helper()
	box := pagetest.Eval[struct{ X, Y, Width float64 }](page, `(() => {
		const stage = document.querySelector(".pair");
		stage.scrollIntoView({block: "center"});
		const box = stage.getBoundingClientRect();
		return {x: box.x, y: box.y + box.height / 2, width: box.width};
	})()`)
	screen, err := png.Decode(bytes.NewReader(page.Screen()))
	if err != nil {
		t.Fatal(err)
	}
	for _, share := range shares {
		colors = append(colors, color.RGBAModel.Convert(screen.At(int(box.X+share*box.Width), int(box.Y))).(color.RGBA))
	}
	return colors
}

func TestReviewPage(t *testing.T) {
	report := sampleDiffs()
	page := openReview(t, report)
	want := func(expression, want string) {
		t.Helper()
		if got := pagetest.Eval[string](page, "String("+expression+")"); got != want {
			t.Errorf("%s is %q, want %q", expression, got, want)
		}
	}
	do := func(code string) { pagetest.Eval[bool](page, "{"+code+"}; true") }
	shows := func(what string, colors ...color.RGBA) {
		t.Helper()
		if got := shownAt(t, page, 0.1, 0.4, 0.9); !slices.Equal(got, colors) {
			t.Errorf("%s shows %v, want %v", what, got, colors)
		}
	}
	do(`globalThis.$ = s => document.querySelector(s); globalThis.$$ = s => [...document.querySelectorAll(s)]`)

	want(`$("h1").textContent`, "Fail "+markup)
	want(`$$("b").length`, "0")
	want(`$$(".name").map(e => e.textContent)`, "broken,"+markup+",hall,wide,-fresh,old,same")
	for _, scheme := range []string{"dark", "light"} {
		page.Scheme(scheme)
		page.Look("review-" + scheme)
		if texts := page.Unreadable(); len(texts) > 0 {
			t.Errorf("unreadable in %s: %q", scheme, texts)
		}
	}

	shows("side by side", goldenColor, candidateColor, errorColor)
	page.Do(chromedp.KeyEvent("2"))
	shows("the wipe", goldenColor, goldenColor, candidateColor)
	do(`$(".wipe").value = 20; $(".wipe").dispatchEvent(new Event("input"))`)
	shows("the moved wipe", goldenColor, candidateColor, candidateColor)
	do(`$("button[data-mode=blink]").click()`)
	for at, c := range map[int]color.RGBA{250: candidateColor, 750: goldenColor} {
		do(fmt.Sprintf(`for (const a of document.getAnimations()) { a.pause(); a.currentTime = %d }`, at))
		shows("the blink", c, c, c)
	}
	page.Do(chromedp.KeyEvent("4"))
	shows("the error map", errorColor, errorColor, errorColor)

	page.Do(chromedp.KeyEvent("1"))
	centres := `[...$(".pair").querySelectorAll("img")].map(img => {
		const picture = img.getBoundingClientRect(), frame = img.parentElement.getBoundingClientRect();
		return Math.floor(320.1 * (frame.x + frame.width / 2 - picture.x) / picture.width) + "x" + Math.round(picture.width / frame.width);
	})`
	do(`$(".worst").click()`)
	want(centres, "240x4,240x4,240x4")
	do(`$(".pair").parentElement.querySelector(".fit").click()`)
	want(centres, "160x1,160x1,160x1")

	want(`[$$(":checked").length, $("#copy").disabled, $("#command").textContent]`, "0,true,# No shot is ticked.")
	do(`$$(".all").forEach(e => e.click())`)
	want(`$("#command").textContent`, report.ApproveCommand(markup, "hall", "wide", "-fresh", "old"))
	do(`$(".all").click()`)
	want(`$("#command").textContent`, report.ApproveCommand("wide", "-fresh", "old"))
	do(`$$(".one:checked").forEach(e => e.click())`)
	want(`$("#command").textContent`, "# No shot is ticked.")
	do(`$(".one").click()`)
	want(`[$(".all").indeterminate, $("#command").textContent]`, "true,"+report.ApproveCommand(markup))
}

func TestReviewPageOfAPassOffersNoApproval(t *testing.T) {
	page := openReview(t, &DiffReport{Pass: true, Shots: sampleDiffs().Shots[6:]})
	if text := pagetest.Eval[string](page, "document.body.innerText"); !strings.Contains(text, "PASS") || !strings.Contains(text, "1 passed") || strings.Contains(text, "approve") {
		t.Errorf("the page says:\n%s", text)
	}
}
