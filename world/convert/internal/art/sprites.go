package art

import "fmt"

// A View is a sprite's picture from one side.
type View struct {
	*Picture
	Mirrored bool
}

// Sprite returns one frame of a sprite: one view for all sides, or eight that start in front and
// go round counter-clockwise. A side that is missing takes the view before it.
func (a *Art) Sprite(name string, frame byte) ([]View, error) {
	var sides [9]*Definition
	var mirrored [9]bool
	for _, d := range a.sprites[name] {
		for at := 4; at+2 <= len(d.Name) && at <= 6; at += 2 {
			side := int(d.Name[at+1]) - '0'
			if d.Name[at] != frame || side < 0 || side > 8 {
				continue
			}
			if side == 0 || sides[0] != nil {
				sides = [9]*Definition{} // a later pack has changed the kind of the frame
			}
			sides[side], mirrored[side] = d, at > 4
		}
	}
	first, last := 1, 8
	if sides[0] != nil {
		first, last = 0, 0
	} else if sides[1] == nil {
		return nil, errMissing
	}
	var views []View
	for side := first; side <= last; side++ {
		if sides[side] == nil {
			views = append(views, views[len(views)-1])
			continue
		}
		p, err := a.Picture(sides[side])
		if err != nil {
			return nil, fmt.Errorf("%s is damaged: %w", sides[side].Name, err)
		}
		views = append(views, View{p, mirrored[side]})
	}
	return views, nil
}
