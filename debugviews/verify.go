package debugviews

import (
	"bytes"
	"image"
	"math/rand/v2"

	"re2dlab/internal/sample"
	"re2dlab/renderer"
	"re2dlab/world"
)

// A Verdict is what Verify has found. All counts but Poses are of pixels.
type Verdict struct {
	Pass           bool      `json:"pass"`
	Poses          int       `json:"poses"`
	Pixels         int       `json:"pixels"`
	Excused        int       `json:"excused"`
	WrongOwner     int       `json:"wrong_owner"`
	WrongDepth     int       `json:"wrong_depth"`
	WrongShadow    int       `json:"wrong_shadow"`
	Cracks         int       `json:"cracks"`
	CullingChanged int       `json:"culling_changed"`
	ShadowRays     int       `json:"shadow_rays"` // pairs of a pixel and a light that were compared
	Failures       []Failure `json:"failures"`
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

// A Pose is a camera, and a position for each mover.
type Pose struct {
	Camera world.Camera `json:"camera"`
	Movers []float64    `json:"movers"`
}

const (
	// mostExcused is the share of pixels past which excuses are a failure themselves.
	mostExcused = 0.05
	// mostFailures bounds the list; the counts go on.
	mostFailures = 100
)

// Verify draws a frame from seeded poses, and holds each pixel's owner, depth and shadows against
// exact rays, and against the same frame without culling. progress is called after each pose.
func Verify(r *renderer.Renderer, base renderer.Frame, poses int, seed uint64, progress func()) (Verdict, error) {
	return verifier{Renderer: r, base: base}.run(poses, seed, progress)
}

type verifier struct {
	*renderer.Renderer
	base renderer.Frame
	// sabotage, in tests, changes what the GPU is given.
	sabotage func(*renderer.Frame)
}

func (v verifier) run(poses int, seed uint64, progress func()) (Verdict, error) {
	verdict, random := Verdict{Failures: []Failure{}}, rand.New(rand.NewPCG(seed, 0))
	for ; verdict.Poses < poses; verdict.Poses++ {
		s := v.base.State.Clone()
		camera, movers := sample.Pose(s, random)
		if err := v.check(&verdict, s, Pose{camera, movers}); err != nil {
			return verdict, err
		}
		progress()
	}
	verdict.Pass = len(verdict.Failures) == 0 && float64(verdict.Excused) <= mostExcused*float64(verdict.Pixels)
	return verdict, nil
}

func (v verifier) check(verdict *Verdict, s *world.State, pose Pose) error {
	settings := renderer.DefaultSettings()
	if v.base.Settings != nil {
		settings.Lighting = v.base.Settings.Lighting
	}
	frame := renderer.Frame{State: s, Assets: v.base.Assets, Camera: pose.Camera, Width: v.base.Width, Height: v.base.Height, Settings: &settings, Shaders: v.base.Shaders}
	if v.sabotage != nil {
		v.sabotage(&frame)
	}
	culled, err := v.observe(frame)
	if err != nil {
		return err
	}
	frame.View.Channel = renderer.Shadow
	shadows, err := v.Probe(&frame, culled.picture.Rect)
	if err != nil {
		return err
	}
	exact := newOracle(s, pose.Camera.Lens(frame.Width, frame.Height), v.Renderer, &settings.Lighting)
	findings := exact.judge(culled.depths, shadows)
	settings.NoCulling = true
	whole, err := v.observe(frame)
	if err != nil {
		return err
	}
	for i := range findings {
		if culled.depths[i].Owner() != whole.depths[i].Owner() || !bytes.Equal(culled.picture.Pix[4*i:][:4], whole.picture.Pix[4*i:][:4]) {
			verdict.fail(pose, frame.Width, i, finding{kind: cullingChanged, detail: "with culling it shows " + nameOwner(s, culled.depths[i].Owner()) + ", and without it " + nameOwner(s, whole.depths[i].Owner())})
		}
		verdict.fail(pose, frame.Width, i, findings[i])
	}
	verdict.Pixels += len(findings)
	return nil
}

type observation struct {
	picture *image.RGBA
	depths  []renderer.Value
}

func (v verifier) observe(frame renderer.Frame) (o observation, err error) {
	frame.View = renderer.View{}
	if _, err = v.Render(&frame); err != nil {
		return o, err
	}
	if o.picture, err = v.Picture(); err != nil {
		return o, err
	}
	frame.View.Channel = renderer.Depth
	o.depths, err = v.Probe(&frame, o.picture.Rect)
	return o, err
}

// A finding is the judgement of one pixel.
type finding struct {
	kind       findingKind
	detail     string
	shadowRays int
}

type findingKind uint8

const (
	right findingKind = iota
	excused
	wrongOwner
	wrongDepth
	wrongShadow
	crack
	cullingChanged
)

// fail counts a finding, and lists it unless it is right or excused.
func (v *Verdict) fail(pose Pose, width, pixel int, f finding) {
	if v.ShadowRays += f.shadowRays; f.kind == right {
		return
	}
	*[...]*int{excused: &v.Excused, &v.WrongOwner, &v.WrongDepth, &v.WrongShadow, &v.Cracks, &v.CullingChanged}[f.kind]++
	if f.kind == excused {
		return
	}
	kind := [...]string{wrongOwner: "wrong_owner", "wrong_depth", "wrong_shadow", "cracks", "culling_changed"}[f.kind]
	for i := len(v.Failures) - 1; i >= 0 && v.Failures[i].Pose.Camera == pose.Camera; i-- {
		if v.Failures[i].Kind == kind {
			v.Failures[i].Pixels++
			return
		}
	}
	if len(v.Failures) < mostFailures {
		v.Failures = append(v.Failures, Failure{Kind: kind, Pose: pose, Pixels: 1, X: pixel % width, Y: pixel / width, Detail: f.detail})
	}
}
