//go:build cgo

package panels

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/panels/internal/backend"
)

// menus are the menu bar's, in order.
var menus = []string{"File", "Edit", "View", "Camera", "Time", "Tools", "Goldens", "Window", "Help"}

// A command is one thing that the user can ask for. The table of them feeds the menus, the
// hotkeys, the tooltips, the viewport's buttons and the shortcut sheet.
type command struct {
	name  string // unique
	about string
	key   string // an F-key or a Ctrl chord, as "F5", "Shift+F5" or "Ctrl+Shift+C"; may be empty
	tool  string // the label of its button, if it has one: above the viewport or, for Time, in the menu bar
	run   func() // called between frames

	checked, enabled func() bool // may be nil
	submenu          func()      // if set, it draws a submenu, and there is no run

	menu  string
	group int
}

// addCommands adds commands to one of the menus. Groups come in rising order, with a line between them.
func (b *workbench) addCommands(menu string, group int, commands ...command) {
	for _, c := range commands {
		clash := slices.ContainsFunc(b.commands, func(old *command) bool { return old.name == c.name || c.key != "" && old.key == c.key })
		if clash || !slices.Contains(menus, menu) || c.key != "" && !hotkey.MatchString(c.key) {
			panic(fmt.Sprintf("panels: command %q has a name or key (%s) that is taken or wrong, or no menu %q", c.name, c.key, menu))
		}
		c.menu, c.group = menu, group
		b.commands = append(b.commands, &c)
	}
	slices.SortStableFunc(b.commands, func(c, d *command) int {
		return cmp.Or(slices.Index(menus, c.menu)-slices.Index(menus, d.menu), c.group-d.group)
	})
}

func (b *workbench) command(name string) *command {
	i := slices.IndexFunc(b.commands, func(c *command) bool { return c.name == name })
	if i < 0 {
		panic("panels: there is no command " + name)
	}
	return b.commands[i]
}

func (c *command) isEnabled() bool { return c.enabled == nil || c.enabled() }
func (c *command) isChecked() bool { return c.checked != nil && c.checked() }

// perform asks again, since another command may have run first.
func (c *command) perform() {
	if c.isEnabled() {
		c.run()
	}
}

func (c *command) tooltip() string {
	if c.key == "" {
		return c.about
	}
	return fmt.Sprintf("%s  (%s)", c.about, c.key)
}

// commandButton draws a button for a command, lit while the command is checked.
func (b *workbench) commandButton(name, label string) {
	c := b.command(name)
	imgui.BeginDisabledV(!c.isEnabled())
	pressed := b.toggle(label, c.tooltip(), c.isChecked())
	imgui.EndDisabled()
	if c.submenu == nil {
		if pressed {
			b.later(c.perform)
		}
		return
	}
	dropDown(name, pressed, c.submenu)
}

// dropDown draws the popup of the last button, and opens it below that button if it was pressed.
func dropDown(name string, pressed bool, content func()) {
	if pressed {
		imgui.OpenPopupStr(name)
		imgui.SetNextWindowPos(imgui.NewVec2(imgui.ItemRectMin().X, imgui.ItemRectMax().Y))
	}
	if imgui.BeginPopup(name) {
		content()
		imgui.EndPopup()
	}
}

func (b *workbench) menuBar() {
	if !imgui.BeginMainMenuBar() {
		return
	}
	for _, menu := range menus {
		commands := slices.DeleteFunc(slices.Clone(b.commands), func(c *command) bool { return c.menu != menu })
		if b.scope = "menu"; len(commands) == 0 || !b.beginMenu(menu, true) {
			continue
		}
		b.scope = "menu/" + menu
		for i, c := range commands {
			if i > 0 && c.group != commands[i-1].group {
				imgui.Separator()
			}
			b.menuEntry(c)
		}
		imgui.EndMenu()
	}
	b.timeButtons()
	imgui.EndMainMenuBar()
}

// timeButtons are in the menu bar, since the clock is the whole window's.
func (b *workbench) timeButtons() {
	b.scope = "menu"
	imgui.Dummy(imgui.NewVec2(imgui.FontSize(), 0))
	imgui.PushStyleColorVec4(imgui.ColButton, imgui.Vec4{})
	imgui.Separator()
	for _, c := range b.commands {
		if c.tool != "" && c.menu == "Time" {
			b.commandButton(c.name, c.tool)
		}
	}
	imgui.PopStyleColor()
}

func (b *workbench) beginMenu(name string, enabled bool) bool {
	open := imgui.BeginMenuV(name, enabled)
	b.mark(name)
	return open
}

func (b *workbench) menuEntry(c *command) {
	if c.submenu != nil {
		if b.beginMenu(c.name, c.isEnabled()) {
			c.submenu()
			imgui.EndMenu()
		}
		return
	}
	if imgui.MenuItemBoolV(c.name, c.key, c.isChecked(), c.isEnabled()) {
		b.later(c.perform)
	}
	b.describe(strings.TrimSuffix(c.name, "…"), c.about)
}

// menuItem draws an entry of a submenu. Its text may come from outside.
func (b *workbench) menuItem(text string, checked bool) bool {
	chosen := imgui.MenuItemBoolV(backend.Label(text, text), "", checked, true)
	b.mark(text)
	return chosen
}
