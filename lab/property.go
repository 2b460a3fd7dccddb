package lab

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"re2dlab/world"
)

// A Property is one value of a thing that an experiment can change.
type Property struct {
	Name string // as in `$`, with a dot inside a group: "radius", "fog.density"
	// Value is a float64, int, bool, [2]float64, world.Color, or one of Choices.
	Value    any
	Min, Max float64 // of a number
	Choices  []string
	Changed  bool // by an experiment
}

// A subject is how one thing's properties are read and written.
type subject struct {
	values any // a struct with the tags of package jsonc
	// apply makes a change as `$` does, and code returns the script for the same.
	apply func(change object) error
	code  func(change object) string
}

type roomProps struct {
	Light world.LightSpec `json:"light"`
	Fog   world.FogSpec   `json:"fog"`
}

type materialProps struct {
	Color    world.Color `json:"color"`
	Strength float64     `json:"emissiveStrength" is:"min=0,max=1000"`
	Size     [2]float64  `json:"size" is:"min=0.001,max=100000"`
	Blend    world.Blend `json:"blend" enum:"opaque,masked,translucent,additive"`
	Opacity  float64     `json:"opacity" is:"min=0,max=1"`
	Cutoff   float64     `json:"cutoff" is:"min=0,max=1"`
	Filter   string      `json:"filter" enum:"linear,nearest"`
}

type moverProps struct {
	Fraction float64 `json:"fraction" is:"min=0,max=1"`
}

// perform runs one of the operations behind `$`.
func (l *Lab) perform(op string, args object) error {
	_, err := operations[op](call{Lab: l, op: op, args: []byte(literal(args))})
	l.finishEdits()
	return err
}

func (l *Lab) subject(t Thing) (subject, error) {
	switch t.Kind {
	case "lighting", "post":
		return subject{
			map[string]any{"lighting": l.Settings.Lighting, "post": l.Settings.Post}[t.Kind],
			func(change object) error { return l.perform(t.Kind, change) },
			func(change object) string { return fmt.Sprintf("$.re2dWorld.%s(%s);", t.Kind, literal(change)) },
		}, nil
	case "room":
		return l.roomSubject(t.ID)
	case "material":
		id := l.state.Material(t.ID)
		if id == world.None {
			return subject{}, fmt.Errorf("%v is gone", t)
		}
		m := &l.state.Materials[id]
		return subject{
			materialProps{m.Color, m.Strength, pair(m.Size), m.Blend, m.Opacity, m.Cutoff, filterName(m)},
			func(change object) error { return l.perform("material", object{"name": t.ID, "spec": change}) },
			func(change object) string {
				return fmt.Sprintf("$.re2dWorld.material(%s, %s);", literal(t.ID), literal(change))
			},
		}, nil
	case "mover", "light", "sprite", "decal":
		return l.nodeSubject(t)
	}
	return subject{values: struct{}{}}, nil
}

func (l *Lab) roomSubject(room string) (subject, error) {
	id, err := findRoom(l.state.World, room)
	if err != nil {
		return subject{}, err
	}
	a := l.state.Ambience(world.ZoneID(slices.IndexFunc(l.state.World.Zones, func(z world.Zone) bool { return z.Room == id })))
	return subject{
		roomProps{world.LightSpec{Level: &a.Level, Color: &a.Color}, world.FogSpec{Color: &a.FogColor, Density: &a.FogDensity, Start: &a.FogStart}},
		func(change object) error {
			change["room"] = room
			return l.perform("room", change)
		},
		func(change object) string {
			code := fmt.Sprintf("$.re2dWorld.span(%s)", literal(room))
			for _, group := range [...]string{"light", "fog"} {
				if change[group] != nil {
					code += fmt.Sprintf(".%s(%s)", group, literal(change[group]))
				}
			}
			return code + ";"
		},
	}, nil
}

func (l *Lab) nodeSubject(t Thing) (s subject, err error) {
	r, i, err := l.node(t)
	if err != nil {
		return s, err
	}
	selector := fmt.Sprintf("$(%s)", literal(t.Kind+"#"+t.ID))
	if t.ID == "" || strings.ContainsRune(t.ID, ',') || strings.TrimSpace(t.ID) != t.ID {
		selector = fmt.Sprintf("$(%q).eq(%d)", t.Kind, i)
	}
	s.apply = func(change object) error {
		defer l.finishEdits()
		return call{Lab: l}.set(r, []byte(literal(change)))
	}
	s.code = func(change object) string { return fmt.Sprintf("%s.set(%s);", selector, literal(change)) }
	switch t.Kind {
	case "mover":
		s.values = moverProps{l.state.Movers[i].Position}
		s.apply = func(change object) error {
			return l.perform("move", object{"tag": r.Tag, "id": r.ID, "fraction": change["fraction"], "seconds": 0})
		}
		s.code = func(change object) string { return fmt.Sprintf("%s.open(%v, 0);", selector, change["fraction"]) }
	case "light":
		s.values = propsOfLight(&l.state.Lights[i])
	case "decal":
		s.values = propsOfDecal(&l.state.Decals[i])
	default:
		p := propsOfSprite(&l.state.Sprites[i])
		p.H = new(l.state.Sprites[i].At.H)
		s.values = p
	}
	return s, nil
}

// Properties lists what experiments can change of a thing. The error says that it is gone.
func (l *Lab) Properties(t Thing) ([]Property, error) {
	s, err := l.subject(t)
	if err != nil {
		return nil, err
	}
	list := flatten(nil, "", reflect.ValueOf(s.values))
	steady := slices.ContainsFunc(list, func(p Property) bool { return p.Name == "flicker.rate" && p.Value == 0.0 })
	list = slices.DeleteFunc(list, func(p Property) bool {
		return p.Name == "surface" || p.Name == "flash.since" || p.Name == "flash.seconds" ||
			steady && strings.HasPrefix(p.Name, "flicker.") && p.Name != "flicker.rate"
	})
	for i := range list {
		list[i].Changed = l.experiment(t, list[i].Name) >= 0
	}
	return list, nil
}

// flatten appends the fields of a struct that are plain values, and those of the structs in it.
func flatten(list []Property, prefix string, of reflect.Value) []Property {
	for field, value := range of.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if value = reflect.Indirect(value); !value.IsValid() || !field.IsExported() || name == "" {
			continue
		}
		p := Property{Name: prefix + name, Value: value.Interface(), Min: math.Inf(-1), Max: math.Inf(1)}
		for rule := range strings.SplitSeq(field.Tag.Get("is"), ",") {
			word, number, _ := strings.Cut(rule, "=")
			switch n, _ := strconv.ParseFloat(number, 64); word {
			case "min":
				p.Min = n
			case "max":
				p.Max = n
			case "positive":
				p.Min = 0.001
			}
		}
		if choices := field.Tag.Get("enum"); choices != "" {
			p.Value, p.Choices = fmt.Sprint(p.Value), strings.Split(choices, ",")
		}
		if _, color := p.Value.(world.Color); value.Kind() == reflect.Struct && !color {
			list = flatten(list, p.Name+".", value)
		} else {
			list = append(list, p)
		}
	}
	return list
}
