//go:build cgo

package panels

import (
	"cmp"
	"fmt"

	"re2dlab/panels/internal/ui"
)

// A leaveDialog asks before the experiments are lost with their scene.
type leaveDialog struct {
	*openScene
	pace   *pacer
	status *statusMessage

	open  bool
	verb  string // what the user is about to do
	goOn  func()
	fault string
}

// ask calls goOn at once if there are no experiments, and else once the user has kept or dropped them.
func (d *leaveDialog) ask(verb string, goOn func()) {
	if len(d.lab.Inspector.Experiments()) == 0 || d.driven() {
		goOn()
		return
	}
	d.open = true
	d.verb = verb
	d.goOn = goOn
	d.fault = ""
	d.pace.redraw()
}

func (d *leaveDialog) draw() {
	ui.Dialog("Experiments that are not kept", &d.open, 560, func() {
		const mostListed = 8
		experiments := d.lab.Inspector.Experiments()
		ui.Wrapped(ui.ColorText, "No file has these changes:")
		for _, e := range experiments[:min(len(experiments), mostListed)] {
			ui.Wrapped(ui.ColorWarning, fmt.Sprintf("%s of %v is %v", e.Property, e.Object, e.Value))
		}
		if more := len(experiments) - mostListed; more > 0 {
			ui.Wrapped(ui.ColorWarning, fmt.Sprintf("and %d more", more))
		}
		if d.fault != "" {
			ui.Wrapped(ui.ColorError, d.fault)
			ui.Mark("fault")
		}
		d.buttons()
	})
}

func (d *leaveDialog) buttons() {
	if ui.Toggle("Keep and "+d.verb, "Write them to the scene's files first.", true) {
		d.pace.later(d.keepAndGoOn)
	}
	ui.Flow(ui.ButtonWidth("Copy as code"))
	if ui.Button("Copy as code", "Copy the $ code that repeats them.") {
		d.status.copyText("the experiments as code", d.lab.Inspector.Code(everything))
	}
	ui.Flow(ui.ButtonWidth("Drop and " + d.verb))
	if ui.Button("Drop and "+d.verb, "") {
		d.open = false
		d.pace.later(d.goOn)
	}
	ui.Flow(ui.ButtonWidth("Cancel"))
	if ui.Button("Cancel", "") {
		d.open = false
	}
}

func (d *leaveDialog) keepAndGoOn() {
	kept, err := d.lab.Editor.Keep(everything)
	if err := cmp.Or(err, kept.Left); err != nil {
		d.fault = err.Error()
		return
	}
	d.open = false
	d.goOn()
}
