package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/schollz/progressbar/v3"

	"re2dlab/debugviews/verify"
	"re2dlab/lab"
	"re2dlab/lab/project"
)

type verifyCommand struct {
	Scene  string `arg:""`
	Poses  int    `default:"50" help:"How many cameras to try."`
	Seed   uint64 `default:"1" help:"Chooses the cameras and the movers' positions."`
	Width  int    `default:"192"`
	Height int    `default:"108"`
	Eval   string `placeholder:"JS" help:"Run this after the scene has loaded."`
}

func (c *verifyCommand) Run(g *globals) error {
	if c.Poses < 1 {
		return fmt.Errorf("--poses must be at least 1, not %d", c.Poses)
	}
	stage := func(l *lab.Lab) (project.Shot, error) {
		l.Width, l.Height = c.Width, c.Height
		return project.Shot{Eval: c.Eval}, nil
	}
	return g.withScene(c.Scene, stage, func(l *lab.Lab) error {
		bar := progress(c.Poses, "verifying")
		verdict, err := l.Verify(c.Poses, c.Seed, func() { _ = bar.Add(1) })
		if err = cmp.Or(err, bar.Finish()); err != nil {
			return err
		}
		if err := g.print(verdict, describeVerdict(&verdict)); err != nil || verdict.Pass {
			return err
		}
		return errCheckFailed
	})
}

// progress returns a bar on standard error, which shows only on a terminal.
func progress(steps int, what string) *progressbar.ProgressBar {
	return progressbar.NewOptions(steps, progressbar.OptionSetDescription(what), progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetVisibility(isatty.IsTerminal(os.Stderr.Fd())), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
}

func describeVerdict(v *verify.Verdict) string {
	var text strings.Builder
	for _, f := range v.Failures {
		fmt.Fprintf(&text, "%s: %d px, first at (%d, %d): %s\n  %s\n", f.Kind, f.Pixels, f.X, f.Y, f.Detail, f.Command)
	}
	for _, gap := range v.NotChecked {
		fmt.Fprintf(&text, "not checked: %s\n", gap)
	}
	outcome := "FAIL"
	if v.Pass {
		outcome = "pass"
	}
	excused := 100 * float64(v.Excused) / float64(v.Pixels)
	fmt.Fprintf(&text, "%s: %d poses, %d pixels, %.2f%% excused (at most 5%%); ", outcome, v.Poses, v.Pixels, excused)
	fmt.Fprintf(&text, "wrong owner %d, wrong depth %d, wrong shadow %d, ", v.WrongOwner, v.WrongDepth, v.WrongShadow)
	fmt.Fprintf(&text, "wrong light %d, wrong picture %d, not drawn %d, ", v.WrongLight, v.WrongPicture, v.NotDrawn)
	fmt.Fprintf(&text, "cracks %d, changed by culling %d", v.Cracks, v.CullingChanged)
	return text.String()
}
