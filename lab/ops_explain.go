package lab

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// The operations of $.re2dWorld.debug that say why.
func init() {
	operations["explain"] = with(func(c call, p pixel) (any, error) {
		return c.onDevice(func() (any, error) { return c.Explain(p.whole()) })
	})
	operations["valueAt"] = with(func(c call, p pixel) (any, error) {
		return c.onDevice(func() (any, error) { return c.ValueAt(p.whole()) })
	})
	operations["whyHidden"], operations["whyUnlit"] = with(opWhyHidden), with(opWhyUnlit)
	operations["freeze"] = with(func(c call, args struct {
		On *bool `json:"on"`
	}) (any, error) {
		if args.On != nil {
			c.Freeze(*args.On)
		}
		return c.frozen != nil, nil
	})
}

type pixel struct {
	X float64 `json:"x" is:"required,min=-1e9,max=1e9"`
	Y float64 `json:"y" is:"required,min=-1e9,max=1e9"`
}

func (p pixel) whole() (x, y int) { return int(math.Floor(p.X)), int(math.Floor(p.Y)) }

// onDevice does work that draws. A rehearsal has no device, and notes that it wanted one.
func (c call) onDevice(work func() (any, error)) (result any, err error) {
	if c.renderer == nil {
		c.wantedDevice = true
		return nil, errors.New("there is no device yet")
	}
	return work()
}

func opWhyHidden(c call, args struct {
	Room *string       `json:"room"`
	Cell *world.CellID `json:"cell"`
}) (any, error) {
	switch {
	case args.Room != nil:
		return c.WhyHidden(*args.Room)
	case args.Cell != nil:
		return c.WhyCellHidden(*args.Cell)
	}
	return nil, errors.New("whyHidden takes a room's id or a cell's number")
}

func opWhyUnlit(c call, args struct {
	world.Vec3
	ID  *string   `json:"id"`
	Key world.Key `json:"key"`
}) (any, error) {
	if args.ID != nil {
		lights := c.Present().State.Lights
		i := slices.IndexFunc(lights, func(l world.Light) bool { return l.ID == *args.ID })
		if i < 0 {
			var ids []string
			for _, l := range lights {
				ids = append(ids, l.ID)
			}
			return nil, fmt.Errorf("there is no light %q%s", *args.ID, jsonc.Hint(*args.ID, ids))
		}
		args.Key = lights[i].Key
	}
	return c.onDevice(func() (any, error) { return c.WhyUnlit(args.Key, args.Vec3) })
}
