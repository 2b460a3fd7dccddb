//go:build cgo

package ui

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
)

// menus are the menu bar's, in order.
var menus = []string{"File", "Edit", "View", "Camera", "Time", "Tools", "Goldens", "Window", "Help"}

// A Command is one thing that the user can ask for.
type Command struct {
	Name  string // unique
	About string
	Key   string // an F-key or a Ctrl chord, as "F5", "Shift+F5" or "Ctrl+Shift+C"; may be empty
	Tool  string // the label of its button, if it has one: above the viewport or, for Time, in the menu bar
	Run   func() // called between frames

	Checked, Enabled func() bool // may be nil
	Submenu          func()      // if set, it draws a submenu, and there is no Run

	// Unlisted leaves it out of its menu, where another control lists it.
	Unlisted bool
	// Focus, if set, says when Key is this command's. Another may have the same key for all other times.
	Focus func() bool

	menu  string
	group int
}

// Commands is the table that feeds the menus, the hotkeys, the tooltips, the viewport's buttons and
// the shortcut sheet.
type Commands struct {
	list  []*Command // in the order of the menus
	later func(work func())
}

// NewCommands returns an empty table. It hands each chosen command to later, to be run between frames.
func NewCommands(later func(work func())) *Commands { return &Commands{later: later} }

// Add adds commands to one of the menus. Groups come in rising order, with a line between them.
// It panics on an unknown menu, a malformed key, and a name or key that is taken.
func (t *Commands) Add(menu string, group int, commands ...Command) {
	for _, c := range commands {
		taken := slices.ContainsFunc(t.list, func(old *Command) bool {
			return old.Name == c.Name || c.Key != "" && old.Key == c.Key && (old.Focus == nil) == (c.Focus == nil)
		})
		if taken || !slices.Contains(menus, menu) || c.Key != "" && !hotkey.MatchString(c.Key) {
			const format = "ui: command %q has a name or key (%s) that is taken or wrong, or no menu %q"
			panic(fmt.Sprintf(format, c.Name, c.Key, menu))
		}
		c.menu = menu
		c.group = group
		t.list = append(t.list, &c)
	}
	slices.SortStableFunc(t.list, func(c, d *Command) int {
		return cmp.Or(slices.Index(menus, c.menu)-slices.Index(menus, d.menu), c.group-d.group)
	})
}

// Later runs work between frames, as a command is.
func (t *Commands) Later(work func()) { t.later(work) }

// All returns the commands in the order of the menus. The caller must not change them.
func (t *Commands) All() []*Command { return t.list }

func (t *Commands) named(name string) *Command {
	i := slices.IndexFunc(t.list, func(c *Command) bool { return c.Name == name })
	if i < 0 {
		panic("ui: there is no command " + name)
	}
	return t.list[i]
}

// Menu returns the name of the menu that the command was added to.
func (c *Command) Menu() string { return c.menu }

func (c *Command) isEnabled() bool { return c.Enabled == nil || c.Enabled() }
func (c *Command) isChecked() bool { return c.Checked != nil && c.Checked() }

// perform runs the command if it is still enabled, since another command may have run first.
func (c *Command) perform() {
	if c.isEnabled() {
		c.Run()
	}
}

func (c *Command) tooltip() string {
	if c.Key == "" {
		return c.About
	}
	return fmt.Sprintf("%s  (%s)", c.About, c.Key)
}

// Button draws a button for a command, lit while the command is checked.
func (t *Commands) Button(name, label string) {
	c := t.named(name)
	imgui.BeginDisabledV(!c.isEnabled())
	pressed := Toggle(label, c.tooltip(), c.isChecked())
	imgui.EndDisabled()
	if c.Submenu == nil {
		if pressed {
			t.later(c.perform)
		}
		return
	}
	DropDown(name, pressed, c.Submenu)
}

// ToolButtons continues a row with the buttons of all commands that have one, but for the Time menu's.
func (t *Commands) ToolButtons() {
	for _, c := range t.list {
		if c.Tool != "" && c.menu != "Time" {
			t.FlowButton(c.Name, c.Tool)
		}
	}
}

// FlowButton is [Commands.Button] beside the last widget if it fits there, and else below it.
func (t *Commands) FlowButton(name, label string) {
	Flow(ButtonWidth(label))
	t.Button(name, label)
}
