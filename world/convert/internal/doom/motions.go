package doom

// A motion is what a line does to a door or a lift.
type motion struct {
	plane  int
	behind bool    // it moves the sector behind the line, and not those of its tag
	opens  bool    // a door may rise above where the map has it
	speed  float64 // units a tic
	stop   liftStop
}

// A liftStop is where a lift drops to.
type liftStop int

const (
	lowestFloor liftStop = iota // of its neighbours
	nextFloor
	lowestCeiling
)

// genericDoor is the special of Hexen's numbers whose third argument says whether it opens or closes.
const genericDoor = 202

// motionOf reads one of the specials that have a table's meaning.
func (c *converter) motionOf(l *line, a action) motion {
	const door, lift, fast, genericCloses = 2, 4, 8, 2
	m := motion{plane: ceiling, behind: a == doorBehind, opens: a != closesDoor, speed: door}
	if a == lowersLift {
		m.plane, m.speed = floor, lift
	}
	n := l.Special
	if !c.level.Hexen {
		if 105 <= n && n <= 123 || 133 <= n && n <= 137 || n == 99 {
			m.speed = fast
		}
		return m
	}
	m.behind = l.Args[0] == 0
	if l.Args[1] > 0 {
		m.speed = float64(l.Args[1]) / 8
	}
	if n == genericDoor && l.Args[2]&genericCloses != 0 {
		m.opens = false
	}
	return m
}

// Boom's generalised specials keep their settings in the bits of their number. Each kind starts at one of these.
const generalLift, generalLockedDoor, generalDoor, generalCeiling = 0x3400, 0x3800, 0x3C00, 0x4000

// isGeneralised reports whether a special is a generalised door or lift.
func isGeneralised(special int) bool { return generalLift <= special && special < generalCeiling }

func generalisedMotion(special int) motion {
	const manual, closesFirst = 6, 1 << 6
	m := motion{plane: ceiling, behind: special&manual == manual, opens: true}
	m.speed = [4]float64{2, 4, 8, 16}[special>>3&3]
	switch {
	case special >= generalDoor:
		m.opens = special&closesFirst == 0
	case special < generalLockedDoor:
		m.plane = floor
		m.stop = [4]liftStop{lowestFloor, nextFloor, lowestCeiling, lowestFloor}[special>>8&3]
	}
	return m
}
