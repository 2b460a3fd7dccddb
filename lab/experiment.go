package lab

import (
	"fmt"
	"slices"
	"strings"

	"re2dlab/world"
)

// An Experiment is a change to the State that the user has made, and can take back. It writes no file.
type Experiment struct {
	Thing         Thing
	Property      string
	Before, Value any

	room world.Room // for a room: what had been set over the map's values before
}

// Experiments lists the experiments, oldest first.
func (l *Lab) Experiments() []Experiment { return l.experiments }

func (l *Lab) experiment(t Thing, property string) int {
	return slices.IndexFunc(l.experiments, func(e Experiment) bool { return e.Thing == t && e.Property == property })
}

func (l *Lab) valueOf(t Thing, property string) (any, error) {
	list, err := l.Properties(t)
	if i := slices.IndexFunc(list, func(p Property) bool { return p.Name == property }); i >= 0 {
		return list[i].Value, nil
	} else if err == nil {
		err = fmt.Errorf("%v has no property %q", t, property)
	}
	return nil, err
}

// put enters a property's value in a change.
func put(change object, property string, value any) object {
	group, inner, grouped := strings.Cut(property, ".")
	if grouped {
		if change[group] == nil {
			change[group] = object{}
		}
		put(change[group].(object), inner, value)
	} else {
		change[property] = value
	}
	return change
}

func (l *Lab) change(t Thing, property string, value any) error {
	s, err := l.subject(t)
	if err != nil {
		return err
	}
	return s.apply(put(object{}, property, value))
}

// Try sets one of a thing's Properties as an experiment. A script that sets the same value later wins.
func (l *Lab) Try(t Thing, property string, value any) error {
	before, err := l.valueOf(t, property)
	if err != nil {
		return err
	}
	n, _ := value.(float64)
	two, _ := value.([2]float64)
	if sum := n + two[0] + two[1]; sum-sum != 0 {
		return fmt.Errorf("%s must be a number, not %v", property, value)
	}
	e := Experiment{Thing: t, Property: property, Before: before}
	if id, err := findRoom(l.state.World, t.ID); t.Kind == "room" && err == nil {
		e.room = l.state.Rooms[id]
	}
	if err := l.change(t, property, value); err != nil {
		return err
	}
	l.Resume()
	i := l.experiment(t, property)
	if i < 0 {
		i, l.experiments = len(l.experiments), append(l.experiments, e)
	}
	l.experiments[i].Value, err = l.valueOf(t, property)
	return err
}

// Reset takes back the experiment on a property, or with "" all those on a thing. With the zero
// Thing it takes back every one.
func (l *Lab) Reset(t Thing, property string) {
	for i, e := range slices.Backward(slices.Clone(l.experiments)) {
		if t == (Thing{}) || e.Thing == t && (property == "" || e.Property == property) {
			l.undo(&e)
			l.experiments = slices.Delete(l.experiments, i, i+1)
		}
	}
}

func (l *Lab) undo(e *Experiment) {
	id, err := findRoom(l.state.World, e.Thing.ID)
	if e.Thing.Kind != "room" || err != nil {
		_ = l.change(e.Thing, e.Property, e.Before) // it fails only if the thing is gone
		return
	}
	// Not by its old value, which would stay set over whatever the map says later.
	room := l.state.Rooms[id]
	switch e.Property {
	case "light.level":
		room.Light.Level = e.room.Light.Level
	case "light.color":
		room.Light.Color = e.room.Light.Color
	case "fog.color":
		room.Fog.Color = e.room.Fog.Color
	case "fog.density":
		room.Fog.Density = e.room.Fog.Density
	case "fog.start":
		room.Fog.Start = e.room.Fog.Start
	}
	l.state.Rooms[id] = room
}

// aroundExperiments takes the experiments back, lets files change the scene, and then repeats those
// whose value the files have left as it was.
func (l *Lab) aroundExperiments(swap func()) {
	// One that the script has since overwritten is over.
	l.experiments = slices.DeleteFunc(l.experiments, func(e Experiment) bool {
		now, _ := l.valueOf(e.Thing, e.Property)
		return now != e.Value
	})
	tried := slices.Clone(l.experiments)
	l.Reset(Thing{}, "")
	swap()
	for _, e := range tried {
		if now, _ := l.valueOf(e.Thing, e.Property); now == e.Before {
			_ = l.Try(e.Thing, e.Property, e.Value) // it has worked before
		} else {
			l.Logf(Info, "the experiment on %s of %v has given way to the files", e.Property, e.Thing)
		}
	}
}

// Code returns the script that repeats the experiments on a thing or, for the zero Thing, all of them.
func (l *Lab) Code(t Thing) string {
	var things []Thing
	changes := map[Thing]object{}
	for _, e := range l.experiments {
		if t != (Thing{}) && e.Thing != t {
			continue
		}
		if changes[e.Thing] == nil {
			things, changes[e.Thing] = append(things, e.Thing), object{}
		}
		put(changes[e.Thing], e.Property, e.Value)
	}
	var lines []string
	for _, thing := range things {
		if s, err := l.subject(thing); err == nil {
			lines = append(lines, s.code(changes[thing]))
		}
	}
	return strings.Join(lines, "\n")
}
