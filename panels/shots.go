//go:build cgo

package panels

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab"
	"re2dlab/panels/internal/backend"
)

// shots lists the scene's shots, and saves shots, camera paths and captures.
type shots struct {
	*workbench
	visited string
	saving  saving
}

// saving is the dialog that writes a shot or a path to project.json.
type saving struct {
	open     bool
	shot     lab.Shot       // the moment at which it came up
	path     []lab.Waypoint // if set, this is what is saved
	name     string
	readOnly bool // the scene is first copied to folder
	folder   string
	fault    string
}

func init() {
	register(func(b *workbench) {
		p := shared[shots](b)
		p.workbench = b
		b.addPanel(panel{name: "Shots", about: "The scene's named pictures, and ways to keep this one.", place: right, draw: p.draw})
		b.onFrame(p.saveDialog)
		b.onScene(func() { p.visited, p.saving.open = "", false })
		recording := func() bool {
			_, on := b.lab.Recording()
			return on
		}
		b.addCommands("File", 10,
			command{
				name: "Save this as a shot…", key: "Ctrl+S", about: "Add the camera, the view, the movers and the experiments to project.json, keeping its comments.",
				run: func() { p.ask(nil) }, enabled: b.mayOpen,
			},
			command{
				name: "Record a camera path", key: "Ctrl+R", about: "Start or stop recording the way that \"re2dlab bench\" flies.",
				checked: recording, enabled: b.mayOpen, run: func() {
					if recording() {
						p.ask(b.lab.StopPath())
					} else {
						b.lab.RecordPath()
					}
				},
			},
			command{
				name: "Save a capture", key: "Ctrl+Shift+S", about: "Save this frame, with its world and pictures, as one file that \"re2dlab FILE\" opens on any machine.",
				run: func() { b.saveOutput("frame", lab.CaptureExtension, b.lab.SaveCapture) },
			})
		b.addOverlay(overlay{layer: 90, draw: func(v *viewport) {
			if seconds, on := b.lab.Recording(); on {
				v.badge(colorError, fmt.Sprintf("Recording a path: %.1f s (Ctrl+R stops)", seconds))
				b.keepAwake()
			}
		}})
	})
}

// visit puts the live scene at a shot.
func (p *shots) visit(name string) {
	p.releaseAll()
	p.report(p.lab.Visit(name))
	p.visited = name
}

func (p *shots) draw() {
	for i, b := range [][2]string{
		{"Save this as a shot…", "Save this as a shot…"}, {"Screenshot", "Screenshot"}, {"Copy as command line", "Copy as command line"},
		{"Save a capture", "Capture"}, {"Record a camera path", "Record a path"},
	} {
		if i > 0 {
			flow(buttonWidth(b[1]))
		}
		p.commandButton(b[0], b[1])
	}
	project := p.lab.Project()
	if len(project.Path) > 0 {
		wrapped(colorDim, "The path has "+describePath(project.Path)+".")
	}
	p.heading(plural(len(project.Shots), "shot"))
	if len(project.Shots) == 0 {
		wrapped(colorDim, "A shot is a picture that can be taken again. Each has a golden, and benchmarks go through them.")
		return
	}
	if imgui.BeginChildStrV("shots", imgui.NewVec2(0, max(imgui.ContentRegionAvail().Y, 6*imgui.FontSize())), 0, 0) {
		names := project.ShotNames()
		visibleRows(len(names), func(i int) { p.row(names[i], project.Shots[names[i]]) })
	}
	imgui.EndChild()
}

func describePath(path []lab.Waypoint) string {
	return fmt.Sprintf("%s over %.1f s", plural(len(path), "waypoint"), path[len(path)-1].Time)
}

func (p *shots) row(name string, shot lab.Shot) {
	width, height := shot.Size()
	about := fmt.Sprintf("%s\n%d × %d, at %g s", name, width, height, shot.Time)
	if shot.View != nil {
		about += ", view " + shot.View.String()
	}
	about = strings.TrimSpace(about+"\n"+shot.Eval) + "\nClick to start the scene afresh and pause there. The right button copies its command line."
	if p.listRow(name, about, colorText, name == p.visited) && !p.driven() {
		p.later(func() { p.visit(name) })
	}
	if imgui.IsItemClickedV(imgui.MouseButtonRight) {
		p.copyText("the shot's command line", p.lab.CommandLine(shot))
	}
}

func (p *shots) ask(path []lab.Waypoint) {
	s := saving{open: true, shot: p.lab.ShotNow(), path: path, readOnly: p.lab.Dir() == ""}
	for n, taken := len(p.lab.Project().Shots)+1, true; taken; n++ {
		s.name = fmt.Sprintf("shot_%02d", n)
		_, taken = p.lab.Project().Shots[s.name]
	}
	base := filepath.Base(p.lab.Scene())
	s.folder, _ = filepath.Abs(strings.TrimSuffix(base, filepath.Ext(base)) + "_copy") // without a working folder, the user types one
	p.saving = s
}

func (p *shots) saveDialog() {
	s := &p.saving
	p.dialog("Save to project.json", &s.open, 520, func() {
		const flags = imgui.InputTextFlagsEnterReturnsTrue | imgui.InputTextFlagsAutoSelectAll
		entered, replaces := imgui.IsKeyPressedBoolV(imgui.KeyEnter, false), len(p.lab.Project().Path) > 0
		if s.path != nil {
			wrapped(colorText, "The recorded path has "+describePath(s.path)+".")
		} else {
			backend.TextColored(colorDim, "The shot's name")
			if imgui.IsWindowAppearing() {
				imgui.SetKeyboardFocusHere()
			}
			entered = p.textField("name", "Name", &s.name, fullWidth, flags) || entered
			_, replaces = p.lab.Project().Shots[strings.TrimSpace(s.name)]
		}
		label := "Save"
		if replaces {
			label = "Replace"
			wrapped(colorWarning, "This replaces the one that project.json has.")
		}
		if s.readOnly {
			label = "Copy the scene and save"
			wrapped(colorDim, "This scene has no folder that can be written. Copy it to a new one, and go on there:")
			entered = p.textField("folder", "Folder", &s.folder, fullWidth, flags) || entered
		}
		if s.fault != "" {
			wrapped(colorError, s.fault)
			p.mark("fault")
		}
		imgui.Spacing()
		if p.toggle(label, "", true) || entered {
			p.later(p.confirm)
		}
		if flow(buttonWidth("Cancel")); p.button("Cancel", "") {
			s.open = false
		}
	})
}

func (p *shots) confirm() {
	s := &p.saving
	if !s.open {
		return
	}
	err := p.save(s)
	again := func() {
		s.open = true
		p.confirm()
	}
	if p.askAboutOutside(err, again) {
		s.open = false
		return
	}
	if s.open, s.readOnly = err != nil, s.readOnly || errors.Is(err, lab.ErrReadOnly); err != nil {
		s.fault = err.Error()
	}
}

func (p *shots) save(s *saving) error {
	if s.readOnly {
		folder, paused := typedPath(s.folder), p.lab.Paused
		if err := p.lab.CopyTo(folder); err != nil {
			return err
		}
		if err := p.openScene(folder); err != nil {
			return err
		}
		p.report(p.lab.Stage(s.shot))
		p.lab.Paused, s.readOnly = paused, false
	}
	what, name := "the path", strings.TrimSpace(s.name)
	var err error
	if s.path != nil {
		err = p.lab.SavePath(s.path)
	} else if err = p.lab.SaveShot(name, s.shot); err == nil {
		what, p.visited = name, name
	}
	if err == nil {
		p.notify(fmt.Sprintf("Saved %s in %s.", what, filepath.Join(p.lab.Dir(), "project.json")))
	}
	return err
}
