package lab

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"re2dlab/internal/shell"
	"re2dlab/world"
)

// CommandLine returns the POSIX shell command that takes a shot of this scene.
func (l *Lab) CommandLine(s Shot) string {
	width, height := s.Size()
	scene := shell.Path(l.scene.given)
	words := []string{"re2dlab", "shot", scene, "-o", "shot.png", "--width", fmt.Sprint(width), "--height", fmt.Sprint(height)}
	if l.scene.built != nil {
		words = append([]string{scene, "shot"}, words[3:]...)
	}
	o := &l.options
	for _, flag := range [...][2]string{{"--map", o.Convert.Map}, {"--iwad", o.Convert.IWAD}, {"--shaders", o.Shaders}} {
		if flag[1] != "" {
			words = append(words, flag[0]+"="+flag[1])
		}
	}
	if o.Convert.NoMonsters {
		words = append(words, "--no-monsters")
	}
	if o.Convert.Flat {
		words = append(words, "--flat")
	}
	if c := s.Camera; c != nil {
		words = append(words, fmt.Sprintf("--camera=%v,%v,%v,%v,%v,%v", c.X, c.Y, c.H, c.Yaw, c.Pitch, cmp.Or(c.FOV, world.DefaultFOV)))
	}
	if s.View != nil {
		words = append(words, "--view", s.View.String())
	}
	if s.Time > 0 {
		words = append(words, "--time", fmt.Sprint(s.Time))
	}
	if s.Eval != "" {
		words = append(words, "--eval", s.Eval)
	}
	return shell.Join(words...)
}

// literal writes a value as JavaScript.
func literal(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // only our own plain values come here
	}
	return strings.TrimSpace(text.String())
}

// moverCode returns the script that puts the movers at some positions at once.
func moverCode(w *world.World, positions []float64) string {
	var lines []string
	for i, position := range positions {
		lines = append(lines, fmt.Sprintf("$(%s).open(%v, 0);", literal("<"+w.Movers[i].Kind+"#"+w.Movers[i].ID+">"), position))
	}
	return strings.Join(lines, " ")
}
