package wad

import "slices"

// A Step is what follows a picture in its animation, and after how many tics.
type Step struct {
	Next Name
	Tics int
}

// A run is the pictures from one name to another, in the order of their WAD.
type run struct {
	first, last string
	flat        bool
	tics        int
}

// The runs that WADs animate by convention, as the Unofficial Doom Specs list them.
var (
	usualFlats = [][2]string{
		{"NUKAGE1", "NUKAGE3"}, {"FWATER1", "FWATER4"}, {"SWATER1", "SWATER4"}, {"LAVA1", "LAVA4"}, {"BLOOD1", "BLOOD3"},
		{"RROCK05", "RROCK08"}, {"SLIME01", "SLIME04"}, {"SLIME05", "SLIME08"}, {"SLIME09", "SLIME12"},
	}
	usualWalls = [][2]string{
		{"BLODGR1", "BLODGR4"}, {"BLODRIP1", "BLODRIP4"}, {"FIREBLU1", "FIREBLU2"}, {"FIRELAV3", "FIRELAVA"}, {"FIREMAG1", "FIREMAG3"},
		{"FIREWALA", "FIREWALL"}, {"GSTFONT1", "GSTFONT3"}, {"ROCKRED1", "ROCKRED3"}, {"SLADRIP1", "SLADRIP3"},
		{"BFALL1", "BFALL4"}, {"SFALL1", "SFALL4"}, {"WFALL1", "WFALL4"}, {"DBRAIN1", "DBRAIN4"},
	}
)

const (
	usualTics = 8
	// A run longer than this comes of its two ends having drifted apart in a merged WAD.
	longestRun = 64
	mostRuns   = 4096
)

// runs returns those of Boom's ANIMATED lump if there is one, and else the usual ones.
func (a *Art) runs() (runs []run) {
	const size, end = 23, 255
	if !a.Has("ANIMATED") {
		for _, ends := range usualFlats {
			runs = append(runs, run{ends[0], ends[1], true, usualTics})
		}
		for _, ends := range usualWalls {
			runs = append(runs, run{ends[0], ends[1], false, usualTics})
		}
	}
	for data := a.lumps["ANIMATED"]; len(data) >= size && data[0] != end && len(runs) < mostRuns; data = data[size:] {
		runs = append(runs, run{name(data[10:]), name(data[1:]), data[0]&1 == 0, min(max(i32(data[19:]), 1), 1<<16)})
	}
	return runs
}

// Animations returns the step from each animated picture.
func (a *Art) Animations() map[Name]Step {
	steps := map[Name]Step{}
	for _, r := range a.runs() {
		names := a.shelf(r.flat).names
		first, last := slices.Index(names, r.first), slices.Index(names, r.last)
		if first < 0 || last <= first || last-first >= longestRun {
			continue
		}
		names = names[first : last+1]
		for i, text := range names {
			steps[Name{text, r.flat}] = Step{Name{names[(i+1)%len(names)], r.flat}, r.tics}
		}
	}
	return steps
}
