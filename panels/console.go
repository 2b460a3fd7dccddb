//go:build cgo

package panels

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
)

const (
	consoleHistory = 200  // lines typed
	consoleEntries = 300  // lines shown
	longestEntry   = 8000 // bytes shown; a click copies all
	shortAnswer    = 100  // bytes of JSON that stay on one line
)

// The console runs lines of script beside the scene's own.
type console struct {
	*openScene
	pace     *pacer
	status   *statusMessage
	settings *settings

	line, draft string
	back        int // how many lines up the history the field is
	entries     []consoleEntry
	focus       int // frames in which to ask for the keys: a tab takes one to come up
	unseen      int // entries made since the last drawing, which scrolls to the first of them
}

type consoleEntry struct {
	text  string
	color imgui.Vec4
}

func init() {
	register(func(b *workbench) {
		c := &console{openScene: b.openScene, pace: b.pace, status: b.status, settings: b.settings}
		b.dock.Add(ui.Panel{Name: "Console", About: "Run $ calls in the scene.", Place: ui.Bottom, Content: c})
		b.commands.Add("Tools", 0, ui.Command{
			Name:  "Type in the console",
			Key:   "Ctrl+`",
			About: "Bring up the console and give it the keys. Escape gives them back.",
			Run: func() {
				b.dock.Show("Console")
				c.focus = 2
			},
		})
	})
}

func (c *console) Draw() {
	if imgui.BeginChildStrV("entries", imgui.NewVec2(0, -imgui.FrameHeightWithSpacing()), 0, 0) {
		if len(c.entries) == 0 {
			ui.Wrapped(ui.ColorDim,
				"Try $.re2dWorld.debug.counters() or $('light').length. "+
					"The up and down keys go through earlier lines, and a click on an answer copies it.")
		}
		ui.Mono(c.transcript)
		if c.unseen == 0 {
			ui.FollowEnd()
		}
		c.unseen = 0
	}
	imgui.EndChild()
	ui.Mono(c.field)
}

func (c *console) transcript() {
	for i, entry := range c.entries {
		if i == max(len(c.entries)-c.unseen, 0) {
			imgui.SetScrollFromPosYFloatV(imgui.CursorScreenPos().Y-imgui.WindowPos().Y, 0)
		}
		text := entry.text
		if len(text) > longestEntry {
			text = text[:longestEntry] + "…"
		}
		ui.Wrapped(entry.color, text)
		ui.Mark(text)
		if imgui.IsItemClicked() {
			c.status.copyText("the text", entry.text)
		}
	}
}

func (c *console) field() {
	imgui.AlignTextToFramePadding()
	backend.TextColored(ui.ColorAccent, ">")
	imgui.SameLine()
	if c.focus > 0 {
		c.focus--
		imgui.SetKeyboardFocusHere()
	}
	imgui.SetNextItemWidth(ui.FullWidth)
	// Enter leaves the field active, so that no key of a fast typist reaches the camera.
	imgui.CurrentIO().SetConfigInputTextEnterKeepActive(true)
	defer imgui.CurrentIO().SetConfigInputTextEnterKeepActive(false)
	const flags = imgui.InputTextFlagsEnterReturnsTrue | imgui.InputTextFlagsCallbackHistory
	entered := imgui.InputTextWithHint("##line", "$", &c.line, flags, c.browse)
	ui.Mark("line")
	if !entered {
		return
	}
	if code := strings.TrimSpace(c.line); code != "" {
		c.pace.later(func() { c.run(code) })
	}
	c.line = ""
	c.back = 0
	imgui.InternalInputTextState(imgui.ItemID()).InternalReloadUserBufAndMoveToEnd()
}

// browse answers the up and down keys.
func (c *console) browse(data imgui.InputTextCallbackData) int {
	if data.EventFlag() != imgui.InputTextFlagsCallbackHistory {
		return 0
	}
	history := c.settings.Console
	step := 1
	if data.EventKey() == imgui.KeyDownArrow {
		step = -1
	}
	if c.back == 0 {
		c.draft = data.Buf()
	}
	text := c.draft
	c.back = min(max(c.back+step, 0), len(history))
	if c.back > 0 {
		text = history[len(history)-c.back]
	}
	data.DeleteChars(0, data.BufTextLen())
	data.InsertChars(0, text)
	return 0
}

func (c *console) run(code string) {
	history := append(slices.DeleteFunc(c.settings.Console, func(old string) bool { return old == code }), code)
	c.settings.Console = history[max(len(history)-consoleHistory, 0):]
	c.unseen = 0
	c.say(ui.ColorAccent, "> "+code)
	logged := c.lastLogNumber()
	value, err := c.lab.Eval(code)
	for _, line := range c.lab.Log.Lines() {
		if line.Number > logged {
			c.say(levelColors[line.Level], line.Text)
		}
	}
	var indented bytes.Buffer
	switch {
	case err != nil:
		c.say(ui.ColorError, err.Error())
	case len(value) > shortAnswer && json.Indent(&indented, value, "", "  ") == nil:
		c.say(ui.ColorText, indented.String())
	default:
		c.say(ui.ColorText, string(value))
	}
}

func (c *console) say(color imgui.Vec4, text string) {
	c.entries = append(c.entries[max(len(c.entries)-consoleEntries+1, 0):], consoleEntry{text, color})
	c.unseen++
}
