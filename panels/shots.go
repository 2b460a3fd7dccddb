//go:build cgo

package panels

import (
	"fmt"
	"image"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab"
	"re2dlab/lab/project"
	"re2dlab/panels/internal/ui"
)

// shots lists the scene's shots, and saves shots, camera paths and captures.
type shots struct {
	*openScene
	pace     *pacer
	status   *statusMessage
	commands *ui.Commands
	visitor  *shotVisitor
}

func init() {
	register(func(b *workbench) {
		p := &shots{openScene: b.openScene, pace: b.pace, status: b.status, commands: b.commands, visitor: b.visitor}
		dialog := &saveDialog{
			openScene: b.openScene,
			pace:      b.pace,
			status:    b.status,
			opener:    b.opener,
			outside:   b.outside,
			visitor:   b.visitor,
		}
		b.dock.Add(ui.Panel{
			Name:    "Shots",
			About:   "The scene's named pictures, and ways to keep this one.",
			Place:   ui.Right,
			Content: p,
		})
		b.onFrame(dialog.draw)
		b.onScene(func() {
			b.visitor.visited = ""
			dialog.saving.open = false
		})
		recording := func() bool {
			_, on := b.lab.Recorder.Recording()
			return on
		}
		b.commands.Add("File", 10,
			ui.Command{
				Name: "Save this as a shot…",
				Key:  "Ctrl+S",
				About: "Add the camera, the view, the movers and the experiments to project.json, " +
					"keeping its comments.",
				Run:     func() { dialog.ask(nil) },
				Enabled: b.mayOpen,
			},
			ui.Command{
				Name:    "Record a camera path",
				Key:     "Ctrl+R",
				About:   "Start or stop recording the way that \"re2dlab bench\" flies.",
				Checked: recording,
				Enabled: b.mayOpen,
				Run: func() {
					if recording() {
						dialog.ask(b.lab.Recorder.Stop(b.lab.Camera()))
					} else {
						b.lab.Recorder.Start(b.lab.Camera())
					}
				},
			},
			ui.Command{
				Name: "Save a capture",
				Key:  "Ctrl+Shift+S",
				About: "Save this frame, with its world and pictures, " +
					"as one file that \"re2dlab FILE\" opens on any machine.",
				Run: func() { b.files.save("frame", lab.CaptureExtension, b.lab.SaveCapture) },
			})
		b.viewport.addOverlay(overlay{layer: 90, draw: func(v *viewport) {
			if seconds, on := b.lab.Recorder.Recording(); on {
				v.badge(ui.ColorError, fmt.Sprintf("Recording a path: %.1f s (Ctrl+R stops)", seconds))
				b.pace.keepAwake()
			}
		}})
	})
}

func (p *shots) Draw() {
	p.commands.Button("Save this as a shot…", "Save this as a shot…")
	p.commands.FlowButton("Screenshot", "Screenshot")
	p.commands.FlowButton("Copy as command line", "Copy as command line")
	p.commands.FlowButton("Save a capture", "Capture")
	p.commands.FlowButton("Record a camera path", "Record a path")
	project := p.lab.Project()
	if len(project.Path) > 0 {
		ui.Wrapped(ui.ColorDim, "The path has "+describePath(project.Path)+".")
	}
	ui.Heading(plural(len(project.Shots), "shot"))
	if len(project.Shots) == 0 {
		ui.Wrapped(ui.ColorDim,
			"A shot is a picture that can be taken again. Each has a golden, and benchmarks go through them.")
		return
	}
	if imgui.BeginChildStrV("shots", imgui.NewVec2(0, max(imgui.ContentRegionAvail().Y, 6*imgui.FontSize())), 0, 0) {
		names := project.ShotNames()
		ui.VisibleRows(len(names), func(i int) { p.row(names[i], project.Shots[names[i]]) })
	}
	imgui.EndChild()
}

func describePath(path []project.Waypoint) string {
	return fmt.Sprintf("%s over %.1f s", plural(len(path), "waypoint"), path[len(path)-1].Time)
}

func (p *shots) row(name string, shot project.Shot) {
	width, height := shot.Size()
	about := fmt.Sprintf("%s\n%d × %d, at %g s", name, width, height, shot.Time)
	if shot.View != nil {
		about += ", view " + shot.View.String()
	}
	about = strings.TrimSpace(about+"\n"+shot.Eval) +
		"\nClick to start the scene afresh and pause there. The right button copies its command line."
	if ui.ListRow(name, about, ui.ColorText, name == p.visitor.visited) && !p.driven() {
		p.pace.later(func() { p.visitor.visit(name) })
	}
	if imgui.IsItemClickedV(imgui.MouseButtonRight) {
		p.status.copyText("the shot's command line", p.lab.CommandLine(shot))
	}
}

// A shotVisitor puts the live scene at a shot, for the Shots and Goldens panels.
type shotVisitor struct {
	*openScene
	status *statusMessage
	input  *inputRouter

	visited string // the shot that was visited or saved last
}

func (v *shotVisitor) visit(name string) {
	v.input.releaseAll()
	v.status.report(v.lab.Visit(name))
	v.visited = name
}

// size returns that of the shot that was visited last, or else the usual one.
func (v *shotVisitor) size() image.Point { return image.Pt(v.lab.Project().Shots[v.visited].Size()) }
