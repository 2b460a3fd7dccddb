package doom

import "strconv"

// An action is what a line's special means to us.
type action int

const (
	unknown action = iota
	handled        // elsewhere, or it only names its line
	doorBehind
	opensDoor
	closesDoor
	lowersLift
	translucent
	floorLight
	ceilingLight
	slabControl
)

func actions(table map[action][]int) map[int]action {
	bySpecial := map[int]action{}
	for a, specials := range table {
		for _, special := range specials {
			bySpecial[special] = a
		}
	}
	return bySpecial
}

var (
	doomActions = actions(map[action][]int{
		doorBehind:  {1, 26, 27, 28, 31, 32, 33, 34, 117, 118},
		opensDoor:   {2, 4, 29, 46, 61, 63, 86, 90, 99, 103, 105, 106, 108, 109, 111, 112, 114, 115, 133, 134, 135, 136, 137},
		closesDoor:  {3, 16, 42, 50, 75, 76, 107, 110, 113, 116},
		lowersLift:  {10, 21, 62, 88, 120, 121, 122, 123, 53, 87},
		translucent: {260}, floorLight: {213}, ceilingLight: {261},
	})
	hexenActions = actions(map[action][]int{
		handled: {identifySpecial, alignSpecial}, opensDoor: {11, 12, 13, 202}, closesDoor: {10, 249}, lowersLift: {62, 203, 206},
		translucent: {208}, floorLight: {210}, ceilingLight: {211}, slabControl: {160},
	})
)

const identifySpecial = 121

// speed returns how fast a line moves its door or lift, in units a tic.
func (c *converter) speed(l *line, a action) float64 {
	const door, lift, fast = 2, 4, 8
	switch n := l.Special; {
	case c.level.Hexen && l.Args[1] > 0:
		return float64(l.Args[1]) / 8
	case !c.level.Hexen && (105 <= n && n <= 123 || n >= 133 || n == 99):
		return fast
	case a == lowersLift:
		return lift
	}
	return door
}

func (c *converter) readSpecials() {
	for n := range c.sectors {
		s := &c.sectors[n]
		for plane, name := range planeNames {
			s.lights[plane] = ownLight(s.More, "light"+name, "light"+name+"absolute", s.Light)
		}
	}
	glass := map[int]*line{} // by the id of the lines that it is for
	for n := range c.lines {
		l := &c.lines[n]
		if l.Special == 0 || l.sectors == [2]*sector{} {
			continue
		}
		a, tag := doomActions[l.Special], l.Tag
		if c.level.Hexen {
			a, tag = hexenActions[l.Special], l.Args[0]
		}
		switch a {
		case unknown:
			c.Skip(l.place(), "line special "+strconv.Itoa(l.Special))
		case handled:
		case translucent:
			if c.glaze(l, l); tag != 0 {
				glass[tag] = l
			}
		case floorLight, ceilingLight:
			for _, s := range c.tagged(l, tag) {
				s.lights[a-floorLight] = l.control().Light
			}
		case slabControl:
			c.readSlab(l)
		default:
			c.readMover(l, a, tag)
		}
	}
	for n := range c.lines {
		l := &c.lines[n]
		id := l.ID
		if c.level.Hexen && !c.level.UDMF && l.Special == identifySpecial {
			id = l.Args[0]
		}
		if by := glass[id]; by != nil {
			c.glaze(l, by)
		}
	}
}

// control returns the sector whose heights and light a line's special passes on.
func (l *line) control() *sector {
	if l.sectors[0] == nil {
		return l.sectors[1]
	}
	return l.sectors[0]
}

// glaze makes a line's middle as translucent as a special says.
func (c *converter) glaze(l, by *line) {
	const boomOpacity = 0.66
	if l.opacity = boomOpacity; c.level.Hexen {
		l.opacity, l.additive = clamp(float64(by.Args[1])/255, 0, 1), by.Args[2] == 1
	}
}
