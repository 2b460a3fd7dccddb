package lab_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"re2dlab/world"
)

// releasedProject is what the first release read in testdata/released.project.json.
const releasedProject = `project.schema.json "The crypt" "1.2" 64x36
shot door at 0.5, 48x27, eval "$('#red').open()"
  camera 6 4 1.25 80 -5 75
  view light-level
  tolerance 0.125 0.375
shot plain at 0, 0x0, eval ""
waypoint 0
  camera 1 2 1.5 30 10 60
waypoint 2.5
  camera 8 3 1.75 120 -15 100
budgets map[draw_calls.max:40 frame_ms.p95:16.5]
`

func TestAReleasedProjectOpensWithTheSameContent(t *testing.T) {
	text, err := os.ReadFile("testdata/released.project.json")
	must(t, err)
	files := house("")
	files["project.json"] = string(text)
	l := open(t, files)
	wantProblems(t, l)

	p := l.Project()
	out := &strings.Builder{}
	listCamera := func(c *world.Camera) {
		fmt.Fprintln(out, "  camera", c.X, c.Y, c.H, c.Yaw, c.Pitch, c.FOV)
	}
	fmt.Fprintf(out, "%s %q %v %dx%d\n", p.Schema, p.Title, p.Version, p.Width, p.Height)
	for _, name := range p.ShotNames() {
		shot := p.Shots[name]
		fmt.Fprintf(out, "shot %s at %v, %dx%d, eval %q\n", name, shot.Time, shot.Width, shot.Height, shot.Eval)
		if shot.Camera != nil {
			listCamera(shot.Camera)
		}
		if shot.View != nil {
			fmt.Fprintln(out, "  view", *shot.View)
		}
		if shot.Tolerance != nil {
			fmt.Fprintln(out, "  tolerance", *shot.Tolerance.Mean, *shot.Tolerance.Max)
		}
	}
	for _, waypoint := range p.Path {
		fmt.Fprintln(out, "waypoint", waypoint.Time)
		listCamera(&waypoint.Camera)
	}
	fmt.Fprintln(out, "budgets", p.Budgets)
	if out.String() != releasedProject {
		t.Errorf("the project holds\n%s\nwant\n%s", out, releasedProject)
	}
}
