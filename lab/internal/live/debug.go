package live

import (
	"fmt"

	"re2dlab/debugviews"
	"re2dlab/lab/history"
	"re2dlab/shaders"
	"re2dlab/world/jsonc"
)

// SetView shows a view, if the scene has it.
func (s *Scene) SetView(view debugviews.View) error {
	view, err := view.Among(s.Source.Shaders)
	if err == nil {
		s.Display.View = view
	}
	return err
}

// UseShaders makes the scene draw with another set. A view that it lacks gives way to the picture.
func (s *Scene) UseShaders(set *shaders.Set) {
	s.Source.Shaders = set
	for _, view := range []*debugviews.View{&s.Display.View, &s.Display.Wipe.View} {
		if _, err := view.Among(set); err != nil {
			*view = debugviews.Final
		}
	}
}

// Parameter returns one that the scene's shaders declare.
func (s *Scene) Parameter(name string) (shaders.Parameter, error) {
	var names []string
	for _, p := range s.Source.Shaders.Parameters() {
		if p.Name == name {
			return p, nil
		}
		names = append(names, p.Name)
	}
	hint := jsonc.Hint(name, names)
	return shaders.Parameter{}, fmt.Errorf("no file of --shaders declares a parameter %q%s", name, hint)
}

// SetParameter gives a parameter a value within its limits.
func (s *Scene) SetParameter(name string, value float64) error {
	p, err := s.Parameter(name)
	if err != nil {
		return err
	}
	if !(value >= p.Min && value <= p.Max) {
		return fmt.Errorf("parameter %s must be from %g to %g, not %g", name, p.Min, p.Max, value)
	}
	settings := &s.Display.Settings
	settings.Parameters = settings.Parameters.With(p, value)
	return nil
}

// ParameterProps is the table of a parameter's properties. Its limits are in its declaration.
type ParameterProps struct {
	Value *float64 `json:"value" doc:"What the shaders read."`
}

func (s *Scene) parameterProps(name string) (ParameterProps, error) {
	p, err := s.Parameter(name)
	return ParameterProps{new(s.Display.Settings.Parameters.Of(p))}, err
}

type parameterEdit struct {
	ParameterProps
	scene *Scene
	name  string
}

func (e *parameterEdit) Apply(Origin) error {
	if e.Value == nil {
		return nil
	}
	return e.scene.SetParameter(e.name, *e.Value)
}

// Plots returns the script's own counters, as it has set them last.
func (s *Scene) Plots() history.Plots { return s.plots }

// Plot sets one of the script's own counters.
func (s *Scene) Plot(name string, value float64) (err error) {
	s.plots, err = s.plots.With(name, value)
	return err
}
