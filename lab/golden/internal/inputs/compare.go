package inputs

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"re2dlab/lab/golden/internal/plate"
	"re2dlab/reports"
	"re2dlab/shaders"
)

// What an edit says of an object as a whole.
const (
	added   = "added"
	removed = "removed"
	changed = "changed"
)

// ShotObject is the input that holds the view, the time and the size.
const ShotObject = kindShot

// An Edit is one object that went into two pictures differently.
type Edit struct {
	Object  string
	Changes []reports.InputChange

	kind string
}

func wholeEdit(kind, object, change string) Edit {
	return Edit{Object: object, kind: kind, Changes: []reports.InputChange{{Object: object, Change: change}}}
}

// CameOrWent reports whether only one of the two scenes has the object.
func (e *Edit) CameOrWent() bool {
	return e.Changes[0].Property == "" && e.Changes[0].Change != changed
}

// Key returns what to call the edit among a diff's causes.
func (e *Edit) Key() string {
	switch {
	case e.CameOrWent():
		return e.Object + " " + e.Changes[0].Change
	case e.kind == kindMover, e.kind == kindPart && e.changes(shapeProperties...):
		return "geometry of " + e.Object
	case e.kind == kindShot:
		var properties []string
		for _, change := range e.Changes {
			properties = append(properties, change.Property)
		}
		return strings.Join(properties, ", ")
	}
	return e.Object
}

func (e *Edit) changes(properties ...string) bool {
	return slices.ContainsFunc(e.Changes, func(c reports.InputChange) bool {
		return slices.Contains(properties, c.Property)
	})
}

// Moves reports whether the edit may be why the depth has changed at a pixel of an owner.
func (e *Edit) Moves(owner plate.Owner) bool {
	switch e.kind {
	case kindCamera, kindShader, kindParameter, kindLayers, kindLayerSprite:
		return true
	case kindShot:
		return e.changes("time")
	case kindMaterial, kindTexture:
		return owner.Holes && e.Object == e.kind+" "+owner.Material
	case kindCharacter, kindSheet:
		return owner.Holes
	case kindPost:
		return owner.Holes && e.changes("pixelSampling")
	}
	return e.Object == owner.Thing || e.Object == owner.Part
}

// Compare lists the objects that differ between two plates and that either has seen: first those
// that came or went, and then the others, each by name. Of a plain PNG it knows nothing.
func Compare(golden, candidate *plate.Plate) []Edit {
	var edits []Edit
	switch {
	case golden.Inputs != nil && candidate.Inputs != nil:
		edits = compareInputs(golden.Inputs, candidate.Inputs)
	case golden.Checksums != nil && candidate.Checksums != nil:
		edits = compareFormat1(golden, candidate)
	case golden.Depth == nil || candidate.Depth == nil:
		return nil
	}
	edits = append(edits, compareShaders(golden, candidate)...)
	rank := func(e *Edit) int {
		if e.CameOrWent() {
			return 0
		}
		return 1
	}
	slices.SortFunc(edits, func(a, b Edit) int { return cmp.Or(rank(&a)-rank(&b), cmp.Compare(a.Object, b.Object)) })
	return edits
}

// keysOfBoth lists the keys of two maps, sorted and each once.
func keysOfBoth[V any](a, b map[string]V) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}

func compareInputs(before, after map[string]plate.Input) []Edit {
	var edits []Edit
	for _, name := range keysOfBoth(before, after) {
		was, existed := before[name]
		is, exists := after[name]
		switch {
		case !was.Seen && !is.Seen:
		case existed && exists:
			if changes := compareValues(name, was, is); changes != nil {
				edits = append(edits, Edit{Object: name, kind: is.Kind, Changes: changes})
			}
		case followsItsUser(cmp.Or(was.Kind, is.Kind)):
		case existed:
			edits = append(edits, wholeEdit(was.Kind, name, removed))
		default:
			edits = append(edits, wholeEdit(is.Kind, name, added))
		}
	}
	return edits
}

// followsItsUser reports whether inputs of a kind come and go only with another, which is the cause.
func followsItsUser(kind string) bool {
	return slices.Contains([]string{kindTexture, kindCharacter, kindSheet, kindRoomLight, kindParameter}, kind)
}

func compareValues(object string, was, is plate.Input) []reports.InputChange {
	var changes []reports.InputChange
	for _, property := range keysOfBoth(was.Values, is.Values) {
		usual := cmp.Or(defaults[is.Kind][property], "unset")
		from, to := cmp.Or(was.Values[property], usual), cmp.Or(is.Values[property], usual)
		if from == to || is.Kind == kindPart && sameExtent(from, to) {
			continue
		}
		change := fmt.Sprintf("%s %s → %s", property, from, to)
		if strings.HasPrefix(from, checksumPrefix) || strings.HasPrefix(to, checksumPrefix) {
			change = property + " " + changed
		}
		changes = append(changes, reports.InputChange{
			Object: object, Property: property, From: from, To: to, Change: change,
		})
	}
	return changes
}

// compareShaders lists the GLSL files that differ. The built-in ones are part of re2dlab's version,
// and are what a golden of format 1 is taken to have been drawn with.
func compareShaders(golden, candidate *plate.Plate) []Edit {
	if !golden.OwnShaders && !candidate.OwnShaders {
		return nil
	}
	checksums := func(p *plate.Plate) map[string]string {
		if p.Shaders == nil {
			var builtIn *shaders.Set
			return builtIn.Checksums()
		}
		return p.Shaders
	}
	var edits []Edit
	before, after := checksums(golden), checksums(candidate)
	for _, file := range shaders.Differing(before, after) {
		change := changed
		if before[file] == "" {
			change = added
		} else if after[file] == "" {
			change = removed
		}
		edits = append(edits, wholeEdit(kindShader, kindShader+" "+file, change))
	}
	return edits
}

// DrawsLines reports whether a plate is of a view that outlines surfaces or openings.
func DrawsLines(p *plate.Plate) bool {
	return slices.Contains([]string{"cell-id", "span-id", "bsp", "portals"}, p.Inputs[kindShot].Values["view"])
}

// CompareAll lists all that differs between two plates with inputs, whether either has seen it or not.
func CompareAll(before, after *plate.Plate) []reports.InputChange {
	allSeen := func(p plate.Plate) *plate.Plate {
		p.Inputs = maps.Clone(p.Inputs)
		for name, input := range p.Inputs {
			input.Seen = true
			p.Inputs[name] = input
		}
		return &p
	}
	changes := []reports.InputChange{}
	for _, edit := range Compare(allSeen(*before), allSeen(*after)) {
		changes = append(changes, edit.Changes...)
	}
	return changes
}
