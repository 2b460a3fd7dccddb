package doom

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"re2dlab/world/convert/internal/draft"
)

// A mover is a sector's door or lift. One that would go nowhere has no id.
type mover struct {
	id    string
	speed float64
	opens bool // some line opens the door, so it may rise above where the map has it
	stop  liftStop
	reach [2]float64
}

// A use is a line that sets some movers going.
type use struct {
	line   *line
	movers []*mover
}

func (c *converter) readMover(l *line, does motion, tag int) {
	targets := l.sectors[1:]
	if !does.behind {
		targets = c.tagged(l, tag)
	} else if targets[0] == nil {
		c.repair(l.place(), "door or lift on a one-sided line", "it is ignored")
		return
	}
	u := use{line: l}
	for _, s := range targets {
		if s.movers[does.plane] == nil {
			s.movers[does.plane] = &mover{speed: does.speed, stop: does.stop}
		}
		m := s.movers[does.plane]
		m.opens = m.opens || does.opens
		u.movers = append(u.movers, m)
	}
	c.uses = append(c.uses, u)
}

func (c *converter) addMovers() {
	for n := range c.sectors {
		s := &c.sectors[n]
		if s.controls && s.movers != [2]*mover{} {
			c.skip(playOnly, s.place(), "movement of a 3D floor or a fake plane")
		}
		lift, door := c.planLift(s), c.planDoor(s)
		if s.omitted || !c.parted(s, s.plane(floor), s.plane(ceiling)) {
			lift, door = nil, nil
		}
		for plane, planned := range [2]*draft.Mover{lift, door} {
			if m := s.movers[plane]; planned != nil {
				m.id = planned.Kind + "-" + strconv.Itoa(n)
				planned.ID, planned.Room = m.id, s.id()
				planned.Seconds = math.Ceil(min((m.reach[1]-m.reach[0])/m.speed/second, 3600)*100) / 100
				c.Map.Movers = append(c.Map.Movers, *planned)
				c.Counts[planned.Kind+"s"]++
			} else if m != nil {
				s.movers[plane], s.written[plane] = nil, s.Heights[plane]
				what := [2]string{"lift with nowhere to go", "door with nowhere to go or a sky ceiling"}[plane]
				c.skip(playOnly, s.place(), what)
			}
		}
	}
}

// stopHeight returns the height that a lift drops to, or +Inf.
func (s *sector) stopHeight(stop liftStop) float64 {
	switch stop {
	case lowestCeiling:
		return s.lowestAround(func(o *sector) float64 { return o.Heights[ceiling] })
	case nextFloor:
		drop := s.lowestAround(func(o *sector) float64 {
			if o.Heights[floor] < s.Heights[floor] {
				return s.Heights[floor] - o.Heights[floor]
			}
			return math.Inf(1)
		})
		if math.IsInf(drop, 1) {
			return drop
		}
		return s.Heights[floor] - drop
	}
	return s.lowestAround(func(o *sector) float64 { return o.Heights[floor] })
}

// planLift returns a sector's lift, or nil.
func (c *converter) planLift(s *sector) *draft.Mover {
	if s.movers[floor] == nil {
		return nil
	}
	top, bottom := s.Heights[floor], s.stopHeight(s.movers[floor].stop)
	if bottom >= top {
		return nil
	}
	s.movers[floor].reach = [2]float64{bottom, top}
	lowest := math.Inf(1)
	for _, h := range s.halves {
		lowest = min(lowest, s.planes[floor].At(inMetres(c.plan.Halves[h].From)))
	}
	if c.parted(s, s.planes[floor], s.planes[ceiling]) {
		return &draft.Mover{Kind: "lift", To: new(metres(lowest*metre - (top - bottom)))}
	}
	// A room needs air as written, so a lift that fills its sector is written at the bottom.
	s.written[floor] = bottom
	return &draft.Mover{Kind: "lift", To: &lowest, Start: 1}
}

// planDoor returns a door that opens to just under the lowest neighbouring ceiling, or nil.
func (c *converter) planDoor(s *sector) *draft.Mover {
	const lip = 4
	m, shut, open := s.movers[ceiling], s.written[floor], s.Heights[ceiling]
	if m == nil || s.sky(ceiling) {
		return nil
	}
	around := s.lowestAround(func(o *sector) float64 { return o.Heights[ceiling] })
	if m.opens && !math.IsInf(around, 1) {
		open = max(open, around-lip)
	}
	if open <= shut {
		return nil
	}
	m.reach, s.written[ceiling] = [2]float64{shut, open}, open
	return &draft.Mover{Kind: "door", Start: max(0, (s.Heights[ceiling]-shut)/(open-shut))}
}

// reach returns the least and the greatest height of a plane, its slope aside.
func (s *sector) reach(plane int) (lo, hi float64) {
	if m := s.movers[plane]; m != nil {
		return m.reach[0], m.reach[1]
	}
	return s.Heights[plane], s.Heights[plane]
}

//go:embed use.js
var useScript string

// script lets E work each mover from the lines that drive it, and from its own sides.
func (c *converter) script() string {
	ids := map[*line][]string{}
	add := func(l *line, m *mover) {
		if m != nil && m.id != "" {
			ids[l] = append(ids[l], m.id)
		}
	}
	for _, u := range c.uses {
		for _, m := range u.movers {
			add(u.line, m)
		}
	}
	var rows strings.Builder
	for n := range c.lines {
		l := &c.lines[n]
		for _, s := range l.sectors {
			if l.twoSided() && l.sectors[0] != l.sectors[1] {
				add(l, s.movers[floor])
				add(l, s.movers[ceiling])
			}
		}
		slices.Sort(ids[l])
		if ids[l] != nil {
			names, _ := json.Marshal(slices.Compact(ids[l])) // strings cannot fail
			const row = "  [%v, %v, %v, %v, %s], // %s\n"
			from, to := l.ends[0], l.ends[1]
			fmt.Fprintf(&rows, row, metres(from.X), metres(from.Y), metres(to.X), metres(to.Y), names, l.place())
		}
	}
	if rows.Len() == 0 {
		return ""
	}
	return "\n" + useScript + "\nworkMovers([\n" + rows.String() + "]);\n"
}
