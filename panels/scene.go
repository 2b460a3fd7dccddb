//go:build cgo

package panels

import (
	"cmp"
	"fmt"

	"re2dlab/lab"
)

// An openScene is the scene in the window. Opening another replaces its lab, so whatever needs the
// lab embeds the openScene, and never keeps the lab itself.
type openScene struct {
	lab     *lab.Lab
	options Options
	hooks   []func() // see onScene
}

// onScene calls hook whenever another scene has been opened.
func (s *openScene) onScene(hook func()) { s.hooks = append(s.hooks, hook) }

// replace puts another lab in the place of the present one, and closes that.
func (s *openScene) replace(next *lab.Lab, options lab.Options) {
	last := s.lab
	s.lab = next
	s.options.Lab = options
	for _, hook := range s.hooks {
		hook()
	}
	last.Close()
}

// driven reports whether requests, and not the clock, move the scene on.
func (s *openScene) driven() bool { return s.options.Requests != nil }

func (s *openScene) mayOpen() bool { return !s.driven() }

// title returns the window's title.
func (s *openScene) title() string {
	if s.options.Player {
		return cmp.Or(s.options.Lab.Title, s.lab.Title)
	}
	return cmp.Or(s.options.Lab.Title, fmt.Sprintf("%s - re2dlab", s.lab.Title))
}

// lastLogNumber returns the number of the log's last line, or 0.
func (s *openScene) lastLogNumber() int {
	log := s.lab.Log.Lines()
	if len(log) == 0 {
		return 0
	}
	return log[len(log)-1].Number
}
