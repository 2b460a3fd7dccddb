package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"re2dlab/lab"
	"re2dlab/reports"
)

type reportCommand struct {
	Runs []string `arg:"" name:"run.json" sep:"none" help:"Run files, or folders of them. Those of one scene, build and set of shaders count as further runs of it."`
	Base []string `sep:"none" placeholder:"RUN.json" help:"Compare with this run file or folder; may be repeated."`
	reportFlags
}

// reportFlags say how to judge runs, and where to write the result.
type reportFlags struct {
	Output    string  `short:"o" placeholder:"FILE.html" help:"Write the page."`
	Threshold percent `default:"10%" help:"A significant slowdown above this is a regression."`
	Markdown  string  `placeholder:"FILE.md" help:"Write a summary for a pull request."`
	CSV       string  `placeholder:"FILE.csv" help:"Write every frame as a table."`
	Trace     string  `placeholder:"FILE.json" help:"Write a trace that Perfetto opens."`
}

func (*reportCommand) Help() string {
	return "Exits with 1 on a regression or a broken budget, " +
		"and with 2 on a comparison that could not fail, such as one of too few runs."
}

// A percent is written as 10 or 10%.
type percent float64

func (p *percent) UnmarshalText(text []byte) error {
	digits, marked := strings.CutSuffix(string(text), "%")
	value, err := strconv.ParseFloat(digits, 64)
	switch {
	case err != nil:
		return fmt.Errorf("%q is not a percentage, such as 10%%", text)
	case !marked && value > 0 && value < 1:
		return fmt.Errorf("%s could mean %s%% or %.4g%%; write one of those", digits, digits, 100*value)
	}
	*p = percent(value)
	return nil
}

func (c *reportCommand) Run(g *globals) error {
	runs, err := c.read(c.Runs)
	if err != nil {
		return err
	}
	base, err := c.read(c.Base)
	if err != nil {
		return err
	}
	return c.report(g, runs, base)
}

func (c *reportFlags) report(g *globals, runs, base []*reports.Run) error {
	report, err := reports.New(runs, base, float64(c.Threshold))
	if err != nil {
		return err
	}
	markdown := func() ([]byte, error) { return report.Markdown(), nil }
	for i, format := range []func() ([]byte, error){report.HTML, markdown, report.CSV, report.Trace} {
		if err := writeResult(c.outputs()[i], format); err != nil {
			return err
		}
	}
	if c.Output != "" && !reports.Offline() {
		fmt.Fprintln(os.Stderr, `warning: this re2dlab was built without ECharts, `+
			`so the page's charts need the network; "make build" includes it`)
	}
	if err := g.print(report, report.String()); err != nil || report.Status != reports.StatusFail {
		return err
	}
	return errCheckFailed
}

func (c *reportFlags) outputs() []string { return []string{c.Output, c.Markdown, c.CSV, c.Trace} }

// read reads run files, and the .json files in folders.
func (c *reportCommand) read(paths []string) (runs []*reports.Run, err error) {
	for _, path := range paths {
		names := []string{path}
		if entries, err := os.ReadDir(path); err == nil {
			names = nil
			for _, e := range entries {
				if strings.EqualFold(filepath.Ext(e.Name()), ".json") && !strings.HasPrefix(e.Name(), ".") {
					names = append(names, filepath.Join(path, e.Name()))
				}
			}
		}
		if names == nil {
			return nil, fmt.Errorf("the folder %s has no .json files", path)
		}
		for _, name := range names {
			run, err := reports.ReadRun(name)
			if err != nil {
				return nil, err
			}
			spares := func(output string, extensions ...string) error {
				return lab.CheckOutput(output, extensions, name)
			}
			if err := c.checkOutputs(spares); err != nil {
				return nil, err
			}
			runs = append(runs, run)
		}
	}
	return runs, nil
}

func (c *reportFlags) checkOutputs(check func(name string, extensions ...string) error) error {
	return cmp.Or(
		check(c.Output, ".html", ".htm"),
		check(c.Markdown, ".md", ".markdown", ".txt"),
		check(c.CSV, ".csv", ".txt"),
		check(c.Trace, ".json", ".trace"),
	)
}
