package lab

import (
	"cmp"
	"fmt"

	"re2dlab/internal/shell"
	"re2dlab/lab/project"
	"re2dlab/world"
)

// CommandLine returns the POSIX shell command that takes a shot of this scene.
func (l *Lab) CommandLine(s project.Shot) string {
	from := &l.scene.Source
	words := []string{"re2dlab", "shot", shell.Path(from.Given)}
	if from.Built != nil {
		words = []string{shell.Path(from.Given), "shot"}
	}
	width, height := s.Size()
	words = append(words, "-o", "shot.png", "--width", fmt.Sprint(width), "--height", fmt.Sprint(height))
	o := &from.Options
	flags := [...][2]string{{"--map", o.Convert.Map}, {"--iwad", o.Convert.IWAD}, {"--shaders", o.Shaders}}
	for _, flag := range flags {
		if flag[1] != "" {
			words = append(words, flag[0]+"="+flag[1])
		}
	}
	for _, file := range o.Convert.Files {
		words = append(words, "--file="+file)
	}
	if o.Convert.Relight {
		words = append(words, "--relight")
	}
	if o.Convert.NoMonsters {
		words = append(words, "--no-monsters")
	}
	if o.Convert.Flat {
		words = append(words, "--flat")
	}
	if c := s.Camera; c != nil {
		fov := cmp.Or(c.FOV, world.DefaultFOV)
		words = append(words, fmt.Sprintf("--camera=%v,%v,%v,%v,%v,%v", c.X, c.Y, c.H, c.Yaw, c.Pitch, fov))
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
