package verify

import "fmt"

// A Verdict is what Run has found. All counts but Poses are of pixels.
type Verdict struct {
	Pass           bool      `json:"pass"`
	Poses          int       `json:"poses"`
	Pixels         int       `json:"pixels"`
	Excused        int       `json:"excused"`
	SoftEdges      int       `json:"soft_edges"` // rightly in one, where any share of the light may arrive
	WrongOwner     int       `json:"wrong_owner"`
	WrongDepth     int       `json:"wrong_depth"`
	WrongShadow    int       `json:"wrong_shadow"`
	WrongLight     int       `json:"wrong_light"`
	WrongPicture   int       `json:"wrong_picture"`
	NotDrawn       int       `json:"not_drawn"`
	Cracks         int       `json:"cracks"`
	CullingChanged int       `json:"culling_changed"`
	ShadowRays     int       `json:"shadow_rays"` // pairs of a pixel and a light that were compared
	Failures       []Failure `json:"failures"`
	// NotChecked lists, in words, what the scene has and the rays could not judge.
	NotChecked []string `json:"not_checked"`
}

// A Failure is the wrong pixels of one kind in one pose.
type Failure struct {
	Kind   string `json:"kind"` // the name of the count in the Verdict
	Pose   Pose   `json:"pose"`
	Pixels int    `json:"pixels"`
	X      int    `json:"x"` // of the first
	Y      int    `json:"y"`
	Detail string `json:"detail"`
	// Command is left for the caller, who knows the scene, to fill with a command that shows it.
	Command string `json:"command"`
}

const (
	// mostExcused is the share of pixels past which excuses are a failure themselves.
	mostExcused = 0.05
	// mostFailures bounds the list; the counts go on.
	mostFailures = 100
)

// A finding is the judgement of one pixel.
type finding struct {
	kind       findingKind
	detail     string
	shadowRays int
}

// A findingKind is the name of a count in a Verdict.
type findingKind string

const (
	right          findingKind = ""
	excused        findingKind = "excused"
	softEdge       findingKind = "soft_edges"
	wrongOwner     findingKind = "wrong_owner"
	wrongDepth     findingKind = "wrong_depth"
	wrongShadow    findingKind = "wrong_shadow"
	wrongLight     findingKind = "wrong_light"
	wrongPicture   findingKind = "wrong_picture"
	notDrawn       findingKind = "not_drawn"
	crack          findingKind = "cracks"
	cullingChanged findingKind = "culling_changed"
)

func wrong(kind findingKind, format string, args ...any) finding {
	return finding{kind: kind, detail: fmt.Sprintf(format, args...)}
}

func (f finding) fails() bool { return f.kind != right && f.kind != excused && f.kind != softEdge }

// worse joins two findings on one pixel. Of two failures it keeps the first.
func (f finding) worse(other finding) finding {
	rays := f.shadowRays + other.shadowRays
	if f.kind == right || f.kind == softEdge && other.kind == excused || !f.fails() && other.fails() {
		f = other
	}
	f.shadowRays = rays
	return f
}

// add counts the findings on one picture, and lists the failures.
func (v *Verdict) add(pose Pose, width int, findings []finding) {
	counts := map[findingKind]*int{
		excused:        &v.Excused,
		softEdge:       &v.SoftEdges,
		wrongLight:     &v.WrongLight,
		wrongOwner:     &v.WrongOwner,
		wrongDepth:     &v.WrongDepth,
		wrongShadow:    &v.WrongShadow,
		wrongPicture:   &v.WrongPicture,
		notDrawn:       &v.NotDrawn,
		crack:          &v.Cracks,
		cullingChanged: &v.CullingChanged,
	}
	listed := map[findingKind]int{}
	for i, f := range findings {
		v.ShadowRays += f.shadowRays
		if f.kind != right {
			*counts[f.kind]++
		}
		if !f.fails() {
			continue
		}
		if place, ok := listed[f.kind]; ok {
			v.Failures[place].Pixels++
		} else if len(v.Failures) < mostFailures {
			listed[f.kind] = len(v.Failures)
			first := Failure{Kind: string(f.kind), Pose: pose, Pixels: 1, X: i % width, Y: i / width, Detail: f.detail}
			v.Failures = append(v.Failures, first)
		}
	}
}

func (v *Verdict) decide() {
	v.Pass = len(v.Failures) == 0 && float64(v.Excused) <= mostExcused*float64(v.Pixels)
}
