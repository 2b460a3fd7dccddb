package doom

import (
	"maps"
	"slices"
	"strconv"
)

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
	fakePlanes
	scroller
	skyTransfer
	staticInit
	horizonLine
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
		handled:    {340, 341, 342, 343, 344, 345, 346, 347},
		doorBehind: {1, 26, 27, 28, 31, 32, 33, 34, 117, 118},
		opensDoor: {
			2, 4, 29, 46, 61, 63, 86, 90, 99, 103, 105, 106, 108, 109, 111, 112, 114, 115, 133, 134, 135, 136, 137,
		},
		closesDoor:  {3, 16, 42, 50, 75, 76, 107, 110, 113, 116, 175, 196},
		lowersLift:  {10, 21, 62, 88, 120, 121, 122, 123, 53, 87},
		scroller:    {48, 85, 250, 251, 253, 254, 255},
		slabControl: slices.Collect(maps.Keys(doomSlabs)),
		translucent: {260}, floorLight: {213}, ceilingLight: {261}, fakePlanes: {242},
		skyTransfer: {271, 272}, horizonLine: {337, 450},
	})
	hexenActions = actions(map[action][]int{
		handled:   {121, alignSpecial, copySpecial},
		opensDoor: {11, 12, 13, genericDoor}, closesDoor: {10, 249}, lowersLift: {62, 203, 206},
		scroller:    {100, 101, 102, 103, 221, 222, 223, 224, 225},
		translucent: {208}, floorLight: {210}, ceilingLight: {211}, slabControl: {160}, fakePlanes: {209},
		staticInit: {190}, horizonLine: {9},
	})
)

// The specials that are left out although they change a map that nobody plays.
var (
	doomSights = map[int]string{
		282: "colour map", 283: "sector portal", 284: "sector portal", 285: "sector portal", 290: "sector portal",
		291: "sector portal", 292: "sector portal", 302: "fog in a 3D floor", 303: "light in a 3D floor",
		305: "light in a 3D floor", 1024: "scrolling by tag",
	}
	hexenSights = map[int]string{
		1: "polyobject", 5: "polyobject", 16: "transfer of wall light", 50: "plane of light", 57: "sector portal",
		107: "line portal", 156: "line portal", 301: "line portal", 182: "mirror", 190: "transfer of colours",
	}
)

func (c *converter) actionOf(l *line) action {
	if c.level.Hexen {
		return hexenActions[l.Special]
	}
	return doomActions[l.Special]
}

func (c *converter) readSpecials() {
	for n := range c.sectors {
		s := &c.sectors[n]
		s.lights = [2]int{s.Light, s.Light}
		if s.More == nil {
			continue
		}
		for plane, name := range planeNames {
			s.lights[plane] = ownLight(s.More, "light"+name, "light"+name+"absolute", s.Light)
		}
		c.readFlowKeys(s)
	}
	for n := range c.lines {
		if l := &c.lines[n]; l.Special != 0 && l.sectors != [2]*sector{} {
			c.readSpecial(l)
		}
	}
}

func (c *converter) readSpecial(l *line) {
	const mirroredSky, transfersColors = 272, 1
	a, tag := c.actionOf(l), l.Tag
	if c.level.Hexen {
		tag = l.Args[0]
	}
	switch {
	case a == unknown && !c.level.Hexen && isGeneralised(l.Special):
		c.readMover(l, generalisedMotion(l.Special), tag)
	case a == unknown:
		c.skipSpecial(l)
	case a == handled, a == horizonLine:
	case a == translucent:
		c.glaze(l, l)
		for _, other := range c.linesWith(tag) {
			c.glaze(other, l)
		}
	case a == floorLight, a == ceilingLight:
		for _, s := range c.tagged(l, tag) {
			s.lights[a-floorLight] = l.control().Light
		}
	case a == slabControl:
		c.readSlab(l, tag)
	case a == fakePlanes:
		c.readFakePlanes(l, tag)
	case a == scroller && c.level.Hexen:
		c.readHexenScroller(l)
	case a == scroller:
		c.readDoomScroller(l)
	case a == skyTransfer:
		c.transferSky(l, tag, l.Special == mirroredSky)
	case a == staticInit && l.Args[1] == transfersSky:
		c.transferSky(l, tag, l.Args[2] != 0)
	case a == staticInit && l.Args[1] == transfersColors:
		c.skipSpecial(l)
	case a == staticInit:
		c.skip(playOnly, l.place(), "transfer of gravity or damage")
	default:
		c.readMover(l, c.motionOf(l, a), tag)
	}
}

func (c *converter) skipSpecial(l *line) {
	what, sights := "line special "+strconv.Itoa(l.Special), doomSights
	if c.level.Hexen {
		sights = hexenSights
	}
	if meaning, seen := sights[l.Special]; seen {
		c.skipAs(leftOut, l.place(), what, what+" ("+meaning+")")
	} else {
		c.skip(playOnly, l.place(), what)
	}
}

// control returns the sector whose heights and light a line's special passes on.
func (l *line) control() *sector { return l.sectors[l.controlSide()] }

func (l *line) controlSide() int {
	if l.sectors[0] == nil {
		return 1
	}
	return 0
}

// glaze makes a line's middle as translucent as a special says.
func (c *converter) glaze(l, by *line) {
	const boomOpacity = 0.66
	l.opacity = boomOpacity
	if c.level.Hexen {
		l.opacity, l.additive = clamp(float64(by.Args[1])/255, 0, 1), by.Args[2] == 1
	}
}
