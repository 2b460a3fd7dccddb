package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"re2dlab/internal/output"
	"re2dlab/lab"
	"re2dlab/lab/golden"
	"re2dlab/lab/project"
	"re2dlab/renderer"
	"re2dlab/reports"
)

type goldenCommand struct {
	Check   goldenCheck   `cmd:"" help:"Hold a scene's shots against their goldens."`
	Approve goldenApprove `cmd:"" help:"Make a scene's shots its goldens."`
	Diff    goldenDiff    `cmd:"" help:"Hold one picture against another."`
}

// reviewFlags say which shots to take, and on what.
type reviewFlags struct {
	Scene    string   `arg:""`
	Shots    []string `arg:"" optional:"" name:"shot" sep:"none"`
	Hardware bool     `help:"Draw on the GPU. Without this, Mesa's lavapipe draws where it is installed, so that all machines agree."`
}

func (f *reviewFlags) device(g *globals) (*renderer.Device, error) {
	if f.Hardware && g.Device == "software" {
		return nil, errors.New("give --hardware or --device software, not both")
	}
	if f.Hardware || g.Device == "software" {
		return renderer.OpenDevice(renderer.DeviceOptions{Backend: g.GPU, Software: !f.Hardware})
	}
	device, software, err := golden.OpenDevice(g.GPU)
	if err == nil && !software {
		fmt.Fprintln(os.Stderr, "Mesa's lavapipe is not available, so drawing on", device.Name())
	}
	return device, err
}

// review runs work on a review in which every shot has been judged.
func (f *reviewFlags) review(g *globals, from string, work func(*golden.Review) error) (err error) {
	device, err := f.device(g)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, device.Close()) }()
	r, err := golden.Open(f.Scene, golden.Options{Device: device, Shaders: g.Shaders, Shots: f.Shots, From: from})
	if err != nil {
		return err
	}
	defer r.Close()
	_, total := r.Progress()
	bar := progress(total, "comparing")
	for r.Step() {
		_ = bar.Add(1) // a bar that cannot be drawn stops nothing
	}
	_ = bar.Finish()
	return work(r)
}

type goldenCheck struct {
	reviewFlags
	Out   string `placeholder:"DIR" help:"Keep the candidates here, for \"approve --from\"."`
	HTML  string `name:"html" placeholder:"FILE.html" help:"Write the review page."`
	JUnit string `name:"junit" placeholder:"FILE.xml" help:"Write JUnit XML."`
}

func (c *goldenCheck) Run(g *globals) error {
	return c.review(g, "", func(r *golden.Review) error {
		if err := cmp.Or(r.CheckOutput(c.HTML, ".html", ".htm"), r.CheckOutput(c.JUnit, ".xml")); err != nil {
			return err
		}
		if c.Out != "" {
			if err := r.Keep(c.Out); err != nil {
				return err
			}
		}
		report := r.Report()
		err := cmp.Or(writeResult(c.HTML, report.Page), writeResult(c.JUnit, report.JUnit))
		if err == nil {
			err = g.print(report, describeCheck(report))
		}
		switch {
		case err != nil || report.Pass:
			return err
		case report.Shots[0].Status == reports.DiffError:
			return errPrinted
		}
		return errCheckFailed
	})
}

// printable keeps a user's text from steering the terminal.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' }) {
		return strconv.Quote(text)
	}
	return text
}

func describeCheck(r *reports.DiffReport) string {
	var text strings.Builder
	var failing []string
	for _, d := range r.Shots {
		fmt.Fprintf(&text, "%-10s %s: %s\n", d.Status, printable(d.Name), printable(d.Cause))
		if figures := d.Figures(); figures != "" && d.Changed+d.Moved > 0 {
			fmt.Fprintf(&text, "%-10s %s\n", "", figures)
		}
		if d.Approvable() {
			failing = append(failing, d.Name)
		}
	}
	fmt.Fprintf(&text, "%s: %s, on %s", passOrFail(r.Pass), r.Summary(), r.Device)
	if len(failing) > 0 {
		fmt.Fprintf(&text, "\nIf that is as it should be:\n  %s", printable(r.ApproveCommand(failing...)))
	}
	return text.String()
}

func passOrFail(pass bool) string { return map[bool]string{true: "pass", false: "FAIL"}[pass] }

type goldenApprove struct {
	reviewFlags
	From  string `placeholder:"DIR" help:"Install the candidates that \"check --out\" kept, and draw nothing."`
	Prune bool   `help:"Also remove the goldens that have no shot."`
}

func (*goldenApprove) Help() string {
	return "Without names, only failing and new shots are touched. Naming an orphaned golden removes it."
}

func (c *goldenApprove) Run(g *globals) error {
	return c.review(g, c.From, func(r *golden.Review) error {
		approved, removed, lines := []string{}, []string{}, []string{}
		var chosen []*golden.Entry
		for _, e := range r.Entries() {
			switch named := slices.Contains(c.Shots, e.Name); {
			case e.Status == reports.DiffOrphaned && !named && !c.Prune:
				lines = append(lines, fmt.Sprintf("left     %s: it has no shot; --prune removes it", printable(e.Name)))
			case e.Status == reports.DiffOrphaned:
				chosen = append(chosen, e)
				removed = append(removed, e.Name)
				lines = append(lines, "removed  "+printable(e.Name))
			case named || !e.Pass:
				chosen = append(chosen, e)
				approved = append(approved, e.Name)
				lines = append(lines, fmt.Sprintf("approved %s (%s)", printable(e.Name), e.Status))
			}
		}
		if err := r.Approve(chosen...); err != nil {
			return err
		}
		untouched := len(r.Entries()) - len(chosen)
		summary := fmt.Sprintf("%d approved, %d removed, %d untouched", len(approved), len(removed), untouched)
		lines = append(lines, summary)
		return g.print(map[string]any{"ok": true, "approved": approved, "removed": removed}, strings.Join(lines, "\n"))
	})
}

type goldenDiff struct {
	Golden    string   `arg:"" name:"a.png"`
	Candidate string   `arg:"" name:"b.png"`
	Output    string   `short:"o" placeholder:"FILE.png" help:"Write the error map."`
	Mean      *float64 `placeholder:"ERROR" help:"The highest mean error that passes."`
	Max       *float64 `placeholder:"ERROR" help:"The highest error of the worst region that passes."`
}

func (c *goldenDiff) Run(g *globals) error {
	for _, limit := range []*float64{c.Mean, c.Max} {
		if limit != nil && !(*limit >= 0 && *limit <= 1) {
			return fmt.Errorf("--mean and --max must be from 0 to 1, not %v", *limit)
		}
	}
	if err := lab.CheckOutput(c.Output, []string{".png"}, c.Golden, c.Candidate); err != nil {
		return err
	}
	d, err := golden.Diff(c.Golden, c.Candidate, &project.Tolerance{Mean: c.Mean, Max: c.Max})
	if err == nil && c.Output != "" {
		err = output.WritePNG(c.Output, d.ErrorMap)
	}
	if err == nil {
		err = g.print(d, fmt.Sprintf("%s: %s\n%s", passOrFail(d.Pass), printable(d.Cause), d.Figures()))
	}
	if err != nil || d.Pass {
		return err
	}
	return errCheckFailed
}
