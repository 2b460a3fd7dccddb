//go:build cgo

package panels

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab/golden"
	"re2dlab/panels/internal/backend"
	"re2dlab/panels/internal/ui"
	"re2dlab/reports"
)

// goldens is the review of the scene's shots against their approved pictures.
type goldens struct {
	*openScene
	pace     *pacer
	status   *statusMessage
	commands *ui.Commands
	dock     *ui.Dock
	visitor  *shotVisitor

	comparison comparison
	goldensState
}

// goldensState is one check and its review.
type goldensState struct {
	check   *golden.Check  // while it runs
	review  *golden.Review // once it has ended
	fault   error
	reloads int // the lab's, when it began

	entries  []*golden.Entry
	total    int
	current  *golden.Entry
	chosen   bool          // by the user, and not just the worst so far
	followed *golden.Entry // that has been scrolled to
}

func init() {
	register(func(b *workbench) {
		g := &goldens{
			openScene: b.openScene,
			pace:      b.pace,
			status:    b.status,
			commands:  b.commands,
			dock:      b.dock,
			visitor:   b.visitor,
		}
		g.comparison.pace = b.pace
		g.comparison.names = [2]string{"golden", "now"}
		b.dock.Add(ui.Panel{
			Name:    "Goldens",
			About:   "The scene's shots against their approved pictures, worst first.",
			Place:   ui.Bottom,
			Content: g,
			Badge:   g.badge,
		})
		b.onFrame(g.poll)
		b.onScene(g.forget)
		b.onClose(g.forget)
		// A key must not decide on a picture that nobody sees.
		visible := func() bool { return b.dock.Shown("Goldens") && g.current != nil }
		open := func() bool { return visible() && g.review != nil && !g.current.Pass }
		hasSameCause := func() bool { return open() && g.review.SameCause(g.current) != nil }
		one := func() []*golden.Entry { return []*golden.Entry{g.current} }
		b.commands.Add("Goldens", 0,
			ui.Command{
				Name:    "Check the goldens",
				Key:     "Ctrl+G",
				About:   "Take every shot from the saved files, in the background, and hold it against its golden.",
				Run:     g.start,
				Enabled: func() bool { return g.check == nil },
			},
			ui.Command{
				Name:    "Show the shot live",
				Key:     "Ctrl+Shift+G",
				About:   "Start the scene afresh, and pause it at this shot.",
				Run:     g.showLive,
				Enabled: func() bool { return visible() && g.current.Status != reports.DiffOrphaned && !b.driven() },
			})
		b.commands.Add("Goldens", 10,
			ui.Command{
				Name:    "Previous shot",
				Key:     "Ctrl+Up",
				About:   "Go up the list.",
				Run:     func() { g.step(-1) },
				Enabled: visible,
			},
			ui.Command{
				Name:    "Next shot",
				Key:     "Ctrl+Down",
				About:   "Go down the list.",
				Run:     func() { g.step(1) },
				Enabled: visible,
			},
			ui.Command{
				Name:    "Next comparison",
				Key:     "Ctrl+B",
				About:   "Side by side, wipe, blink, error map.",
				Run:     g.comparison.nextMode,
				Enabled: visible,
			})
		b.commands.Add("Goldens", 20,
			ui.Command{
				Name:    "Approve",
				Key:     "Ctrl+Return",
				About:   "Make this picture the golden. For an orphan, remove the golden.",
				Run:     func() { g.decide(g.review.Approve, one()) },
				Enabled: open,
			},
			ui.Command{
				Name:    "Reject",
				Key:     "Ctrl+Delete",
				Focus:   visible,
				About:   "Mark this picture as wrong, and keep the golden.",
				Run:     func() { g.decide(g.review.Reject, one()) },
				Enabled: open,
			},
			ui.Command{
				Name:    "Approve the cause",
				Key:     "Ctrl+Shift+Return",
				About:   "Approve every undecided shot in which the same inputs differ, and no other.",
				Run:     func() { g.decide(g.review.Approve, g.review.SameCause(g.current)) },
				Enabled: hasSameCause,
			},
			ui.Command{
				Name:    "Reject the cause",
				Key:     "Ctrl+Shift+Delete",
				About:   "Reject every undecided shot in which the same inputs differ, and no other.",
				Run:     func() { g.decide(g.review.Reject, g.review.SameCause(g.current)) },
				Enabled: hasSameCause,
			},
			ui.Command{
				Name:    "Undo the decision",
				Key:     "Ctrl+Z",
				Focus:   func() bool { return b.dock.Focused("Goldens") },
				About:   "Take back the last approval or rejection, restoring the files.",
				Run:     g.undo,
				Enabled: func() bool { return visible() && g.review != nil && g.review.CanUndo() },
			})
	})
}

func (g *goldens) forget() {
	if g.check != nil {
		g.status.report(g.check.Close())
	}
	g.goldensState = goldensState{}
}

func (g *goldens) start() {
	g.forget()
	g.reloads = g.lab.Reloader.Reloads()
	g.check, g.fault = golden.Start(g.lab.Scene(), golden.Options{Shaders: g.options.Lab.Shaders}, backend.Wake)
	g.dock.ShowLarge("Goldens")
}

// poll takes in what the check has found.
func (g *goldens) poll() {
	if g.check == nil {
		return
	}
	g.pace.keepAwake()
	g.review, g.fault = g.check.Result()
	g.entries, g.total = g.check.Entries()
	if len(g.entries) > 0 && !g.chosen {
		g.current = g.entries[0]
	}
	if g.review != nil || g.fault != nil {
		g.check = nil
		g.pace.redraw()
	}
}

func undecided(e *golden.Entry) bool { return !e.Pass && e.Decision == golden.Undecided }

func (g *goldens) badge() string {
	if g.check != nil {
		return fmt.Sprintf(" (%d/%d)", len(g.entries), g.total)
	}
	open := slices.DeleteFunc(slices.Clone(g.entries), func(e *golden.Entry) bool { return !undecided(e) })
	if len(open) > 0 {
		return fmt.Sprintf(" (%d)", len(open))
	}
	return ""
}

func (g *goldens) step(by int) {
	g.current = g.entries[min(max(slices.Index(g.entries, g.current)+by, 0), len(g.entries)-1)]
	g.chosen = true
}

// decide goes on to the next shot that waits for a decision.
func (g *goldens) decide(decision func(...*golden.Entry) error, entries []*golden.Entry) {
	if !g.status.report(decision(entries...)) {
		return
	}
	g.dock.Show("Goldens") // with the focus, it gets Ctrl+Z
	word, _ := shotStatus(entries[0])
	g.status.notify(fmt.Sprintf("%s %s. Ctrl+Z takes it back.", plural(len(entries), "shot"), word))
	at := slices.Index(g.entries, g.current)
	rest := slices.Concat(g.entries[at:], g.entries[:at])
	g.current = rest[max(slices.IndexFunc(rest, undecided), 0)]
}

func (g *goldens) undo() {
	if entries, err := g.review.Undo(); g.status.report(err) {
		g.current = entries[0]
		g.status.notify("Took back the decision on " + plural(len(entries), "shot") + ".")
	}
}

func (g *goldens) showLive() {
	g.visitor.visit(g.current.Name)
	g.dock.Show("Viewport")
}

func shotStatus(e *golden.Entry) (word string, color imgui.Vec4) {
	switch {
	case e.Decision == golden.Approved:
		return "approved", ui.ColorAccent
	case e.Decision == golden.Rejected:
		return "rejected", ui.ColorError
	case e.Pass:
		return string(e.Status), ui.ColorGood
	case e.Status == reports.DiffError:
		return string(e.Status), ui.ColorError
	}
	return string(e.Status), ui.ColorWarning
}

func (g *goldens) Draw() {
	g.controls()
	switch {
	case g.fault != nil:
		ui.Wrapped(ui.ColorError, g.fault.Error())
		ui.Mark("fault")
		return
	case g.current == nil:
		ui.Wrapped(ui.ColorDim,
			"A check takes every shot of the scene and holds it against its approved picture. "+
				"Only an approval changes a file.")
		return
	}
	em := imgui.FontSize()
	room := imgui.ContentRegionAvail()
	gap := imgui.CurrentStyle().ItemSpacing()
	room.Y = max(room.Y, 4*em)
	gap.X = 2 * gap.X
	side := imgui.NewVec2(min(18*em, room.X*0.3), room.Y)
	tall := room.Y > 24*em // the verdict then goes under the list, and leaves the width to the pictures
	pictures := imgui.NewVec2(room.X-2*(side.X+gap.X), room.Y)
	if tall {
		side.Y = (room.Y - gap.Y) / 2
		pictures.X = room.X - side.X - gap.X
	}
	imgui.BeginGroup()
	if imgui.BeginChildStrV("list", side, 0, 0) {
		for _, e := range g.entries {
			g.row(e)
		}
	}
	imgui.EndChild()
	if !tall {
		imgui.SameLineV(0, gap.X)
	}
	if imgui.BeginChildStrV("verdict", side, 0, 0) {
		g.verdict(g.current)
	}
	imgui.EndChild()
	imgui.EndGroup()
	imgui.SameLineV(0, gap.X)
	g.comparison.draw(&g.current.Diff, pictures)
}

func (g *goldens) approved() (n int) {
	for _, e := range g.entries {
		if e.Decision == golden.Approved {
			n++
		}
	}
	return n
}

func (g *goldens) controls() {
	if g.check == nil {
		g.commands.Button("Check the goldens", "Check")
	} else if ui.Button("Stop", "End the check after this shot, and review what it has found.") {
		g.check.Stop()
	}
	if g.current != nil {
		g.comparison.controls(&g.current.Diff)
	}
	g.dock.EnlargeButton("Goldens")
	width := 11 * imgui.FontSize()
	switch {
	case g.check != nil:
		ui.Flow(width)
		share := float32(len(g.entries)) / float32(max(g.total, 1))
		imgui.ProgressBarV(share, imgui.NewVec2(width, 0), fmt.Sprintf("%d of %d", len(g.entries), g.total))
		ui.Describe("progress", "Shots can be decided on once the check has ended.")
	case g.review != nil:
		report := g.review.Report()
		color := ui.ColorDim
		text := report.Summary()
		if approved := g.approved(); approved > 0 {
			text += fmt.Sprintf("; %d approved since", approved)
		}
		if left := g.total - len(g.entries); left > 0 {
			text += fmt.Sprintf("; stopped with %d to go", left)
		}
		if g.reloads != g.lab.Reloader.Reloads() {
			color, text = ui.ColorWarning, "The files have changed since: "+text
		}
		ui.Flow(min(ui.TextWidth(text), width))
		backend.TextColored(color, ui.Elide(text, imgui.ContentRegionAvail().X))
		ui.Describe("summary", text+"\nDrawn on "+report.Device+".")
	}
}

func (g *goldens) row(e *golden.Entry) {
	word, color := shotStatus(e)
	start := imgui.CursorPosX()
	room := imgui.ContentRegionAvail().X
	if imgui.SelectableBoolV(backend.Label("", e.Name), e == g.current, 0, imgui.Vec2{}) {
		g.current = e
		g.chosen = true
	}
	ui.Describe(e.Name, e.Name+"\n"+e.Cause)
	if e == g.current && e != g.followed {
		g.followed = e
		ui.ScrollToItem()
	}
	imgui.SameLine()
	imgui.SetCursorPosX(start)
	backend.Text(ui.Elide(e.Name, room-ui.TextWidth(word)-imgui.FontSize()))
	imgui.SameLine()
	ui.RightAligned(color, word+" ")
}

func (g *goldens) verdict(e *golden.Entry) {
	g.commands.Button("Approve", "Approve")
	g.commands.FlowButton("Reject", "Reject")
	g.commands.FlowButton("Undo the decision", "Undo")
	g.commands.FlowButton("Show the shot live", "Live")
	if g.review != nil {
		if same := len(g.review.SameCause(e)); same > 1 || same == 1 && !undecided(e) {
			approve, reject := fmt.Sprint("Approve all ", same), fmt.Sprint("Reject all ", same)
			g.commands.Button("Approve the cause", approve)
			g.commands.FlowButton("Reject the cause", reject)
			count := plural(same, "undecided shot")
			ui.Wrapped(ui.ColorWarning, fmt.Sprintf("%s with just this cause: %s", count, e.CauseKey))
		}
	}
	ui.Wrapped(ui.ColorText, e.Cause)
	if figures := e.Figures(); figures != "" && e.Changed > 0 {
		ui.Wrapped(ui.ColorDim, figures)
	}
}
