//go:build cgo

package panels

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"re2dlab/lab/golden"
	"re2dlab/panels/internal/backend"
	"re2dlab/reports"
)

// goldens is the review of the scene's shots against their approved pictures.
type goldens struct {
	*workbench
	comparison comparison
	goldensState
}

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
		g := shared[goldens](b)
		g.workbench = b
		b.addPanel(panel{name: "Goldens", about: "The scene's shots against their approved pictures, worst first.", place: bottom, draw: g.draw, badge: g.badge})
		b.onFrame(g.poll)
		b.onScene(g.forget)
		b.onClose(g.forget)
		// A key must not decide on a picture that nobody sees.
		inSight := func() bool { return b.panel("Goldens").shown && g.current != nil }
		open := func() bool { return inSight() && g.review != nil && !g.current.Pass }
		hasKin := func() bool { return open() && g.review.SameCause(g.current) != nil }
		one := func() []*golden.Entry { return []*golden.Entry{g.current} }
		b.addCommands("Goldens", 0,
			command{name: "Check the goldens", key: "Ctrl+G", about: "Take every shot from the saved files, in the background, and hold it against its golden.", run: g.start, enabled: func() bool { return g.check == nil }},
			command{
				name: "Show the shot live", key: "Ctrl+Shift+G", about: "Start the scene afresh, and pause it at this shot.",
				run: g.showLive, enabled: func() bool { return inSight() && g.current.Status != reports.DiffOrphaned && !b.driven() },
			})
		b.addCommands("Goldens", 10,
			command{name: "Previous shot", key: "Ctrl+Up", about: "Go up the list.", run: func() { g.step(-1) }, enabled: inSight},
			command{name: "Next shot", key: "Ctrl+Down", about: "Go down the list.", run: func() { g.step(1) }, enabled: inSight},
			command{name: "Next comparison", key: "Ctrl+B", about: "Side by side, wipe, blink, error map.", run: g.comparison.nextMode, enabled: inSight})
		b.addCommands("Goldens", 20,
			command{name: "Approve", key: "Ctrl+Return", about: "Make this picture the golden. For an orphan, remove the golden.", run: func() { g.decide(g.review.Approve, one()) }, enabled: open},
			command{name: "Reject", key: "Ctrl+Delete", about: "Mark this picture as wrong, and keep the golden.", run: func() { g.decide(g.review.Reject, one()) }, enabled: open},
			command{
				name: "Approve the cause", key: "Ctrl+Shift+Return", about: "Approve every undecided shot in which the same inputs differ, and no other.",
				run: func() { g.decide(g.review.Approve, g.review.SameCause(g.current)) }, enabled: hasKin,
			},
			command{
				name: "Reject the cause", key: "Ctrl+Shift+Delete", about: "Reject every undecided shot in which the same inputs differ, and no other.",
				run: func() { g.decide(g.review.Reject, g.review.SameCause(g.current)) }, enabled: hasKin,
			},
			command{
				name: "Undo the decision", key: "Ctrl+Z", about: "Take back the last approval or rejection, restoring the files.",
				run: g.undo, enabled: func() bool { return inSight() && g.review != nil && g.review.CanUndo() },
			})
	})
}

func (g *goldens) forget() {
	if g.check != nil {
		g.report(g.check.Close())
	}
	g.goldensState = goldensState{}
}

func (g *goldens) start() {
	g.forget()
	g.reloads = g.lab.Reloads()
	g.check, g.fault = golden.Start(g.lab.Scene(), golden.Options{Shaders: g.options.Lab.Shaders}, backend.Wake)
	g.showPanel("Goldens")
}

// poll takes in what the check has found.
func (g *goldens) poll() {
	if g.check == nil {
		return
	}
	g.keepAwake()
	g.review, g.fault = g.check.Result()
	if g.entries, g.total = g.check.Entries(); len(g.entries) > 0 && !g.chosen {
		g.current = g.entries[0]
	}
	if g.review != nil || g.fault != nil {
		g.check = nil
		g.redraw()
	}
}

func undecided(e *golden.Entry) bool { return !e.Pass && e.Decision == golden.Undecided }

func (g *goldens) badge() string {
	if g.check != nil {
		return fmt.Sprintf(" (%d/%d)", len(g.entries), g.total)
	}
	if open := slices.DeleteFunc(slices.Clone(g.entries), func(e *golden.Entry) bool { return !undecided(e) }); len(open) > 0 {
		return fmt.Sprintf(" (%d)", len(open))
	}
	return ""
}

func (g *goldens) step(by int) {
	g.current, g.chosen = g.entries[min(max(slices.Index(g.entries, g.current)+by, 0), len(g.entries)-1)], true
}

// decide goes on to the next shot that waits for a decision.
func (g *goldens) decide(decision func(...*golden.Entry) error, entries []*golden.Entry) {
	if !g.report(decision(entries...)) {
		return
	}
	word, _ := standing(entries[0])
	g.notify(fmt.Sprintf("%s %s. Ctrl+Z takes it back.", plural(len(entries), "shot"), word))
	at := slices.Index(g.entries, g.current)
	rest := slices.Concat(g.entries[at:], g.entries[:at])
	g.current = rest[max(slices.IndexFunc(rest, undecided), 0)]
}

func (g *goldens) undo() {
	if entries, err := g.review.Undo(); g.report(err) {
		g.current = entries[0]
		g.notify("Took back the decision on " + plural(len(entries), "shot") + ".")
	}
}

func (g *goldens) showLive() {
	shared[shots](g.workbench).visit(g.current.Name)
	g.showPanel("Viewport")
}

func standing(e *golden.Entry) (word string, color imgui.Vec4) {
	switch {
	case e.Decision == golden.Approved:
		return "approved", colorAccent
	case e.Decision == golden.Rejected:
		return "rejected", colorError
	case e.Pass:
		return string(e.Status), colorGood
	case e.Status == reports.DiffError:
		return string(e.Status), colorError
	}
	return string(e.Status), colorWarning
}

func (g *goldens) draw() {
	g.controls()
	switch {
	case g.fault != nil:
		wrapped(colorError, g.fault.Error())
		g.mark("fault")
		return
	case g.current == nil:
		wrapped(colorDim, "A check takes every shot of the scene and holds it against its approved picture. Only an approval changes a file.")
		return
	}
	em, room, gap := imgui.FontSize(), imgui.ContentRegionAvail(), imgui.CurrentStyle().ItemSpacing()
	room.Y, gap.X = max(room.Y, 4*em), 2*gap.X
	side := imgui.NewVec2(min(18*em, room.X*0.3), room.Y)
	tall := room.Y > 24*em // the verdict then goes under the list, and leaves the width to the pictures
	pictures := imgui.NewVec2(room.X-2*(side.X+gap.X), room.Y)
	if tall {
		side.Y, pictures.X = (room.Y-gap.Y)/2, room.X-side.X-gap.X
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
	g.comparison.draw(g.workbench, &g.current.Diff, pictures)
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
		g.commandButton("Check the goldens", "Check")
	} else if g.button("Stop", "End the check after this shot, and review what it has found.") {
		g.check.Stop()
	}
	if g.current != nil {
		g.comparison.controls(g.workbench, &g.current.Diff)
	}
	g.enlargeButton("Goldens")
	width := 11 * imgui.FontSize()
	switch {
	case g.check != nil:
		flow(width)
		imgui.ProgressBarV(float32(len(g.entries))/float32(max(g.total, 1)), imgui.NewVec2(width, 0), fmt.Sprintf("%d of %d", len(g.entries), g.total))
		g.describe("progress", "Shots can be decided on once the check has ended.")
	case g.review != nil:
		report, color := g.review.Report(), colorDim
		text := report.Summary()
		if approved := g.approved(); approved > 0 {
			text += fmt.Sprintf("; %d approved since", approved)
		}
		if left := g.total - len(g.entries); left > 0 {
			text += fmt.Sprintf("; stopped with %d to go", left)
		}
		if g.reloads != g.lab.Reloads() {
			color, text = colorWarning, "The files have changed since: "+text
		}
		flow(min(textWidth(text), width))
		backend.TextColored(color, elide(text, imgui.ContentRegionAvail().X))
		g.describe("summary", text+"\nDrawn on "+report.Device+".")
	}
}

func (g *goldens) row(e *golden.Entry) {
	word, color := standing(e)
	start, room := imgui.CursorPosX(), imgui.ContentRegionAvail().X
	if imgui.SelectableBoolV(backend.Label("", e.Name), e == g.current, 0, imgui.Vec2{}) {
		g.current, g.chosen = e, true
	}
	if g.describe(e.Name, e.Name+"\n"+e.Cause); e == g.current && e != g.followed {
		g.followed = e
		scrollToItem()
	}
	imgui.SameLine()
	imgui.SetCursorPosX(start)
	backend.Text(elide(e.Name, room-textWidth(word)-imgui.FontSize()))
	imgui.SameLine()
	rightAligned(color, word+" ")
}

func (g *goldens) verdict(e *golden.Entry) {
	for i, b := range [][2]string{{"Approve", "Approve"}, {"Reject", "Reject"}, {"Undo the decision", "Undo"}, {"Show the shot live", "Live"}} {
		if i > 0 {
			flow(buttonWidth(b[1]))
		}
		g.commandButton(b[0], b[1])
	}
	if g.review != nil {
		if same := len(g.review.SameCause(e)); same > 1 || same == 1 && !undecided(e) {
			approve, reject := fmt.Sprint("Approve all ", same), fmt.Sprint("Reject all ", same)
			g.commandButton("Approve the cause", approve)
			flow(buttonWidth(reject))
			g.commandButton("Reject the cause", reject)
			wrapped(colorWarning, fmt.Sprintf("%s with just this cause: %s", plural(same, "undecided shot"), e.CauseKey))
		}
	}
	wrapped(colorText, e.Cause)
	if figures := e.Figures(); figures != "" && e.Changed > 0 {
		wrapped(colorDim, figures)
	}
}
