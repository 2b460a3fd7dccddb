package inspect

import (
	"math"
	"slices"

	"re2dlab/lab/internal/live"
	"re2dlab/world"
)

// An Experiment is a change to the State that the user has made, and can take back. It writes no file.
type Experiment struct {
	Object        world.Object
	Property      string
	Before, Value any

	room world.Room // for a room: what had been set over the map's values before
}

// Same reports whether two experiments give one property one value.
func (e Experiment) Same(other Experiment) bool {
	return e.Object == other.Object && e.Property == other.Property && e.Value == other.Value
}

// Holds reports whether a property has an experiment's value now. A file keeps six decimals of it.
func (in *Inspector) Holds(e Experiment) bool {
	now, _ := in.get(e.Object, e.Property)
	a, isNumber := now.(float64)
	b, _ := e.Value.(float64)
	return now == e.Value || isNumber && math.Abs(a-b) <= 1e-6
}

// Restore makes the experiments those of a list, as far as their things are still there.
func (in *Inspector) Restore(list []Experiment) {
	in.Reset(world.Object{}, "")
	for _, e := range list {
		_ = in.Try(e.Object, e.Property, e.Value)
	}
}

// Experiments lists the experiments, oldest first. A new start or another map ends them.
func (in *Inspector) Experiments() []Experiment {
	if in.triedOn != in.scene.State() {
		in.triedOn = in.scene.State()
		in.experiments = nil
	}
	return in.experiments
}

func (in *Inspector) findExperiment(o world.Object, property string) int {
	matches := func(e Experiment) bool { return e.Object == o && e.Property == property }
	return slices.IndexFunc(in.Experiments(), matches)
}

// Try sets one of an object's Properties as an experiment. A script that sets the same value later wins.
func (in *Inspector) Try(o world.Object, property string, value any) error {
	before, err := in.get(o, property)
	if err != nil {
		return err
	}
	e := Experiment{Object: o, Property: property, Before: before}
	if id, ok := in.roomOf(o); ok {
		e.room = in.scene.State().Rooms[id]
	}
	if err := in.set(o, property, value); err != nil {
		return err
	}
	in.viewer.Resume()
	i := in.findExperiment(o, property)
	if i < 0 {
		i = len(in.experiments)
		in.experiments = append(in.experiments, e)
	}
	in.experiments[i].Value, err = in.get(o, property)
	return err
}

func (in *Inspector) roomOf(o world.Object) (world.RoomID, bool) {
	if o.Kind != world.KindRoom {
		return world.None, false
	}
	id, err := in.scene.State().World.FindRoom(o.ID)
	return id, err == nil
}

// Reset takes back the experiment on a property, or with "" all those on an object. With the zero
// Object it takes back every one.
func (in *Inspector) Reset(o world.Object, property string) {
	for i, e := range slices.Backward(slices.Clone(in.Experiments())) {
		if o == (world.Object{}) || e.Object == o && (property == "" || e.Property == property) {
			in.undo(&e)
			in.experiments = slices.Delete(in.experiments, i, i+1)
		}
	}
}

func (in *Inspector) undo(e *Experiment) {
	if e.Object.Kind == world.KindLight && e.Property == "flicker.rate" && e.Before == 0.0 {
		in.steady(e.Object)
		return
	}
	id, isRoom := in.roomOf(e.Object)
	if !isRoom {
		_ = in.set(e.Object, e.Property, e.Before) // it fails only if the object is gone
		return
	}
	// Not by its old value, which would stay set over whatever the map says later.
	room := in.scene.State().Rooms[id]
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
	in.scene.ResetRoom(id, live.RoomProps{Light: room.Light, Fog: room.Fog})
}

// steady ends a light's flicker, with the usual limits that came with its rate.
func (in *Inspector) steady(light world.Object) {
	if edit, err := in.scene.Edit(light); err == nil {
		edit.(*live.LightEdit).Flicker = world.Flicker{}
		_ = edit.Apply(live.Origin{}) // no value is out of range
		in.scene.FinishEdits()
	}
}

// Around takes the experiments back, lets something change the scene, and then repeats those whose
// value that has left as it was. It returns the others.
func (in *Inspector) Around(change func()) (overruled []Experiment) {
	// One that the script has since overwritten is over.
	tried := slices.DeleteFunc(slices.Clone(in.Experiments()), func(e Experiment) bool {
		now, _ := in.get(e.Object, e.Property)
		return now != e.Value
	})
	in.experiments = slices.Clone(tried)
	in.Reset(world.Object{}, "")
	change()
	for _, e := range tried {
		if now, _ := in.get(e.Object, e.Property); now == e.Before {
			_ = in.Try(e.Object, e.Property, e.Value) // it has worked before
		} else {
			overruled = append(overruled, e)
		}
	}
	return overruled
}
