package world

import (
	"slices"
	"strconv"
	"strings"

	"re2dlab/world/jsonc"
)

// A sheetTag is a run of frames in an Aseprite file. Nothing that is wrong with one refuses the sheet.
type sheetTag struct {
	jsonc.Place
	Name      string `json:"name"`
	From      int    `json:"from" is:"required"`
	To        int    `json:"to" is:"required"`
	Direction string `json:"direction"`
	Repeat    any    `json:"repeat"` // its JSON text: Aseprite writes the number as a string
}

var tagDirections = []string{"", "forward", "reverse", "pingpong", "pingpong_reverse"}

func (r *sheetReader) addTag(t *sheetTag) {
	if _, taken := r.sheet.tags[t.Name]; taken {
		const message = "there is an earlier tag called %q, and that one plays; play this one as frames %d to %d"
		r.problems.Warnf(t.At("name"), message, t.Name, t.From, t.To)
		return
	}
	run := tag{frames: r.framesOf(t)}
	if run.frames == nil {
		return
	}
	if !slices.Contains(tagDirections, t.Direction) {
		const message = "tag %q has the unknown direction %.40q, and plays forward"
		r.problems.Warnf(t.At("direction"), message, t.Name, t.Direction)
	}
	if t.Direction == "reverse" || t.Direction == "pingpong_reverse" {
		slices.Reverse(run.frames)
	}
	count, repeat := len(run.frames), r.repeatsOf(t)
	run.steps = repeat * count
	if t.Direction == "pingpong" || t.Direction == "pingpong_reverse" {
		for i := count - 2; i > 0; i-- {
			run.frames = append(run.frames, run.frames[i])
		}
		// Each way counts as one repeat, and the frame at a turn shows once.
		run.steps -= max(repeat-1, 0)
	}
	r.sheet.tags[t.Name] = run
}

// framesOf returns those of a tag that the sheet has. Aseprite writes all its tags, even when it
// exports only some of the frames.
func (r *sheetReader) framesOf(t *sheetTag) (frames []int) {
	last := len(r.sheet.Frames) - 1
	for i := max(t.From, 0); i <= min(t.To, last); i++ {
		frames = append(frames, i)
	}
	const message = "tag %q runs from frame %d to %d, but the sheet has frames 0 to %d; %s"
	if frames == nil {
		r.problems.Warnf(t.At("to"), message, t.Name, t.From, t.To, last, "it is left out")
	} else if t.From < 0 || t.To > last {
		r.problems.Warnf(t.At("to"), message, t.Name, t.From, t.To, last, "it plays those that are there")
	}
	return frames
}

// repeatsOf returns how often a tag plays, or 0 if it loops.
func (r *sheetReader) repeatsOf(t *sheetTag) int {
	text, _ := t.Repeat.(string)
	text = strings.Trim(text, `"`)
	if text == "" || text == "null" {
		return 0
	}
	repeat, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		const message = "tag %q loops: repeat must be a whole number up to 65535, not %.40q"
		r.problems.Warnf(t.At("repeat"), message, t.Name, text)
		return 0
	}
	return int(repeat)
}
