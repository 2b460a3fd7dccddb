//go:build cgo

package panels

import (
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab/logbook"
	"re2dlab/panels/internal/ui"
)

const noticeTime = 4 * time.Second

// A statusMessage is the passing message of the status bar.
type statusMessage struct {
	*openScene
	pace *pacer

	text  string
	color imgui.Vec4
	until time.Time
}

// notify says in the status bar, for a moment, that something is done.
func (m *statusMessage) notify(text string) {
	m.show(text, ui.ColorGood, noticeTime)
	m.pace.redraw()
}

// report shows an error in the status bar and the log, and returns whether there was none.
func (m *statusMessage) report(err error) (ok bool) {
	if err != nil {
		m.lab.Log.Printf(logbook.Error, "%v", err)
		m.show(err.Error(), ui.ColorError, 2*noticeTime)
	}
	return err == nil
}

// edit says how an edit of the scene's files has ended.
func (m *statusMessage) edit(name, line string, err error) {
	if m.report(err) && line != "" {
		m.notify(sentence(name) + " changed " + line + ". Ctrl+Z takes it back.")
	}
}

// copyText puts text on the clipboard, and says what it was.
func (m *statusMessage) copyText(what, text string) {
	imgui.SetClipboardText(text)
	m.notify("Copied " + what + ".")
}

func (m *statusMessage) show(text string, color imgui.Vec4, duration time.Duration) {
	m.text = text
	m.color = color
	m.until = time.Now().Add(duration)
}
