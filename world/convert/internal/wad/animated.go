package wad

// A Run is an animation through the pictures from one name to another, in the order of their WAD.
type Run struct {
	First, Last string
	Flat        bool
	Tics        int // of each picture
}

// The runs that WADs animate by convention, as the Unofficial Doom Specs list them.
var (
	usualFlats = [][2]string{
		{"NUKAGE1", "NUKAGE3"}, {"FWATER1", "FWATER4"}, {"SWATER1", "SWATER4"}, {"LAVA1", "LAVA4"},
		{"BLOOD1", "BLOOD3"}, {"RROCK05", "RROCK08"}, {"SLIME01", "SLIME04"}, {"SLIME05", "SLIME08"},
		{"SLIME09", "SLIME12"},
	}
	usualWalls = [][2]string{
		{"BLODGR1", "BLODGR4"}, {"BLODRIP1", "BLODRIP4"}, {"FIREBLU1", "FIREBLU2"}, {"FIRELAV3", "FIRELAVA"},
		{"FIREMAG1", "FIREMAG3"}, {"FIREWALA", "FIREWALL"}, {"GSTFONT1", "GSTFONT3"}, {"ROCKRED1", "ROCKRED3"},
		{"SLADRIP1", "SLADRIP3"}, {"BFALL1", "BFALL4"}, {"SFALL1", "SFALL4"}, {"WFALL1", "WFALL4"},
		{"DBRAIN1", "DBRAIN4"},
	}
)

// UsualRuns returns the runs of a game that has no ANIMATED lump.
func UsualRuns() (runs []Run) {
	const tics = 8
	for _, ends := range usualFlats {
		runs = append(runs, Run{ends[0], ends[1], true, tics})
	}
	for _, ends := range usualWalls {
		runs = append(runs, Run{ends[0], ends[1], false, tics})
	}
	return runs
}

// ReadRuns reads Boom's ANIMATED lump.
func ReadRuns(data []byte) (runs []Run) {
	const size, end, mostRuns = 23, 255, 4096
	for ; len(data) >= size && data[0] != end && len(runs) < mostRuns; data = data[size:] {
		runs = append(runs, Run{name(data[10:]), name(data[1:]), data[0]&1 == 0, min(max(i32(data[19:]), 1), 1<<16)})
	}
	return runs
}
