//go:build cgo

package panels

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab/project"
	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
)

// A saveDialog writes a shot or a camera path to project.json.
type saveDialog struct {
	*openScene
	pace    *pacer
	status  *statusMessage
	opener  *sceneOpener
	outside *outsideDialog
	visitor *shotVisitor

	saving saving
}

// saving is what a saveDialog has been given so far.
type saving struct {
	open     bool
	shot     project.Shot       // the moment at which it came up
	path     []project.Waypoint // if set, this is what is saved
	name     string
	readOnly bool // the scene is first copied to folder
	folder   string
	fault    string
}

func (d *saveDialog) ask(path []project.Waypoint) {
	s := saving{open: true, shot: d.lab.ShotNow(), path: path, readOnly: d.lab.Dir() == ""}
	for n, taken := len(d.lab.Project().Shots)+1, true; taken; n++ {
		s.name = fmt.Sprintf("shot_%02d", n)
		_, taken = d.lab.Project().Shots[s.name]
	}
	base := filepath.Base(d.lab.Scene())
	// Without a working folder, the user types one.
	s.folder, _ = filepath.Abs(strings.TrimSuffix(base, filepath.Ext(base)) + "_copy")
	d.saving = s
}

func (d *saveDialog) draw() {
	s := &d.saving
	ui.Dialog("Save to project.json", &s.open, 520, func() {

		entered := imgui.IsKeyPressedBoolV(imgui.KeyEnter, false)
		replaces := len(d.lab.Project().Path) > 0
		if s.path != nil {
			ui.Wrapped(ui.ColorText, "The recorded path has "+describePath(s.path)+".")
		} else {
			backend.TextColored(ui.ColorDim, "The shot's name")
			if imgui.IsWindowAppearing() {
				imgui.SetKeyboardFocusHere()
			}
			entered = ui.TextField("name", "Name", &s.name, ui.FullWidth, ui.SubmitOnEnter) || entered
			_, replaces = d.lab.Project().Shots[strings.TrimSpace(s.name)]
		}
		label := "Save"
		if replaces {
			label = "Replace"
			ui.Wrapped(ui.ColorWarning, "This replaces the one that project.json has.")
		}
		if s.readOnly {
			label = "Copy the scene and save"
			ui.Wrapped(ui.ColorDim,
				"This scene has no folder that can be written. Copy it to a new one, and go on there:")
			entered = ui.TextField("folder", "Folder", &s.folder, ui.FullWidth, ui.SubmitOnEnter) || entered
		}
		if s.fault != "" {
			ui.Wrapped(ui.ColorError, s.fault)
			ui.Mark("fault")
		}
		imgui.Spacing()
		if ui.Toggle(label, "", true) || entered {
			d.pace.later(d.confirm)
		}
		ui.Flow(ui.ButtonWidth("Cancel"))
		if ui.Button("Cancel", "") {
			s.open = false
		}
	})
}

func (d *saveDialog) confirm() {
	s := &d.saving
	if !s.open {
		return
	}
	err := d.save(s)
	again := func() {
		s.open = true
		d.confirm()
	}
	if d.outside.ask(err, again) {
		s.open = false
		return
	}
	s.open = err != nil
	s.readOnly = s.readOnly || errors.Is(err, project.ErrReadOnly)
	if err != nil {
		s.fault = err.Error()
	}
}

func (d *saveDialog) save(s *saving) error {
	if s.readOnly {
		folder := typedPath(s.folder)
		paused := d.lab.Paused
		if err := d.lab.CopyTo(folder); err != nil {
			return err
		}
		if err := d.opener.open(folder); err != nil {
			return err
		}
		d.status.report(d.lab.Stage(s.shot))
		d.lab.Paused = paused
		s.readOnly = false
	}
	what := "the path"
	if s.path != nil {
		if err := d.lab.SavePath(s.path); err != nil {
			return err
		}
	} else {
		what = strings.TrimSpace(s.name)
		if err := d.lab.SaveShot(what, s.shot); err != nil {
			return err
		}
		d.visitor.visited = what
	}
	d.status.notify(fmt.Sprintf("Saved %s in %s.", what, filepath.Join(d.lab.Dir(), "project.json")))
	return nil
}
