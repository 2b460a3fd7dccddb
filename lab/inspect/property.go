package inspect

import (
	"fmt"
	"slices"
	"strings"

	"re2dlab/lab/internal/live"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// A Property is one value of an object that an experiment can change.
// Its Value is a float64, int, bool, [2]float64, world.Color, or one of its Choices.
type Property struct {
	jsonc.Property
	Changed bool // by an experiment
}

// notForExperiments are the properties that only make sense together with a moment or a file.
var notForExperiments = []string{"flash.since", "flash.seconds", "seconds"}

// Properties lists what experiments can change of an object, without what has no effect on it as it is now.
// The error says that it is gone.
func (in *Inspector) Properties(o world.Object) ([]Property, error) {
	list, err := in.allProperties(o)
	if light := in.light(o); light != nil {
		list = slices.DeleteFunc(list, func(p Property) bool { return !affects(p.Name, light) })
	}
	return list, err
}

// affects reports whether a property has an effect on a light.
func affects(property string, l *world.Light) bool {
	switch property {
	case "x", "y", "h", "radius", "cone":
		return !l.Sun
	case "yaw", "pitch":
		return l.Sun || l.IsSpot()
	case "flicker.rate":
		return true
	}
	return l.Flicker.Rate != 0 || !strings.HasPrefix(property, "flicker.")
}

// allProperties includes those that have no effect now, so that an experiment on one outlasts a reload.
func (in *Inspector) allProperties(o world.Object) (list []Property, err error) {
	table, err := in.scene.Props(o)
	if err != nil {
		return nil, err
	}
	for _, p := range jsonc.Properties(table) {
		if declared, err := in.scene.Parameter(o.ID); o.Kind == world.KindParameter && err == nil {
			p.Min, p.Max, p.Doc = declared.Min, declared.Max, declared.Label
		}
		_, isText := p.Value.(string)
		switch {
		case isText && p.Choices == nil:
		case slices.Contains(notForExperiments, p.Name):
		default:
			list = append(list, Property{p, in.findExperiment(o, p.Name) >= 0})
		}
	}
	return list, nil
}

func (in *Inspector) get(o world.Object, property string) (any, error) {
	list, err := in.allProperties(o)
	if err != nil {
		return nil, err
	}
	for _, p := range list {
		if p.Name == property {
			return p.Value, nil
		}
	}
	return nil, fmt.Errorf("%v has no property %q", o, property)
}

// set makes the same edit as `$` would.
func (in *Inspector) set(o world.Object, property string, value any) error {
	edit, err := in.scene.Edit(o)
	if err != nil {
		return err
	}
	if err := jsonc.SetProperty(edit, property, value); err != nil {
		return fmt.Errorf("%v: %w", o.Kind, err)
	}
	defer in.scene.FinishEdits()
	return edit.Apply(live.Origin{})
}
