// Package verify holds what the GPU draws against exact rays through the world.
//
// The rays take nothing from the renderer: no visibility, no light lists and no geometry. From each
// pose the frame is drawn in three ways: as it is, with and without culling; with nothing blended, so
// that each pixel has one owner; and in marker materials, which show every grate, sprite and pane.
package verify

import (
	"math/rand/v2"

	"re2dlab/debugviews/internal/names"
	"re2dlab/renderer"
	"re2dlab/world"
	"re2dlab/world/sample"
)

// A Pose is a camera, and a position for each mover.
type Pose struct {
	Camera world.Camera `json:"camera"`
	Movers []float64    `json:"movers"`
}

// Run draws a frame from seeded poses and judges every pixel. It calls progress after each pose.
func Run(r *renderer.Renderer, base renderer.Frame, poses int, seed uint64, progress func()) (Verdict, error) {
	v := verifier{renderer: r, base: base}
	return v.run(poses, seed, progress)
}

type verifier struct {
	renderer *renderer.Renderer
	base     renderer.Frame
	// sabotage, in tests, changes what the renderer is given.
	sabotage func(*renderer.Frame)

	verdict  Verdict
	coverage coverage
}

func (v *verifier) run(poses int, seed uint64, progress func()) (Verdict, error) {
	v.base = v.base.Complete()
	v.verdict = Verdict{Failures: []Failure{}}
	v.coverage = newCoverage()
	random := rand.New(rand.NewPCG(seed, 0))
	for range poses {
		state := v.base.State.Clone()
		camera, movers := sample.Pose(state, random)
		if err := v.check(state, Pose{camera, movers}); err != nil {
			return v.verdict, err
		}
		v.verdict.Poses++
		progress()
	}
	v.verdict.NotChecked = v.coverage.gaps(&v.base)
	v.verdict.decide()
	return v.verdict, nil
}

// check judges one pose.
func (v *verifier) check(state *world.State, pose Pose) error {
	settings := renderer.DefaultSettings()
	settings.Lighting = v.base.Settings.Lighting
	frame := renderer.Frame{
		State:    state,
		Assets:   v.base.Assets,
		Camera:   pose.Camera,
		Width:    v.base.Width,
		Height:   v.base.Height,
		Settings: &settings,
		Shaders:  v.base.Shaders,
	}
	findings := make([]finding, frame.Width*frame.Height)
	if err := v.checkSolids(frame, findings); err != nil {
		return err
	}
	if err := v.checkMarkers(frame, findings); err != nil {
		return err
	}
	v.verdict.add(pose, frame.Width, findings)
	v.verdict.Pixels += len(findings)

	clear(findings)
	if err := v.checkCulling(frame, findings); err != nil {
		return err
	}
	v.verdict.add(pose, frame.Width, findings)
	return nil
}

// checkSolids holds the owner, depth and shadows of each pixel against rays, and the picture against those.
func (v *verifier) checkSolids(frame renderer.Frame, findings []finding) error {
	frame.State = withoutBlended(frame.State)
	drawn, err := v.draw(frame)
	if err != nil {
		return err
	}
	colors, err := v.probe(frame, renderer.Shaded)
	if err != nil {
		return err
	}
	light, err := v.probeLight(frame)
	if err != nil {
		return err
	}
	o := newOracle(&frame)
	o.eachPixel(findings, func(p *pixel, i int) finding {
		found := p.judgeOwner(drawn.depths[i])
		if found.kind == right {
			found = p.judgeLight(light, i)
		}
		return found.worse(judgeColor(frame.State, drawn, colors, i))
	})
	v.coverage.note(o.cutouts)
	v.coverage.noteCutLights(light.cut)
	return nil
}

// checkMarkers finds cut-outs and translucent things that are missing, whatever their pictures hold.
func (v *verifier) checkMarkers(frame renderer.Frame, findings []finding) error {
	frame = inMarkers(frame)
	drawn, err := v.draw(frame)
	if err != nil {
		return err
	}
	o := newOracle(&frame)
	o.eachPixel(findings, func(p *pixel, i int) finding {
		found := p.judgeOwner(drawn.depths[i])
		if found.kind != right {
			return found
		}
		return p.judgeLayers(drawn.depths[i].Owner(), drawn.color(i))
	})
	v.coverage.note(o.cutouts)
	return nil
}

// checkCulling holds the frame against itself without culling.
func (v *verifier) checkCulling(frame renderer.Frame, findings []finding) error {
	culled, err := v.draw(frame)
	if err != nil {
		return err
	}
	settings := *frame.Settings
	settings.NoCulling = true
	frame.Settings = &settings
	whole, err := v.draw(frame)
	if err != nil {
		return err
	}
	for i := range findings {
		with, without := culled.depths[i].Owner(), whole.depths[i].Owner()
		if with != without || culled.color(i) != whole.color(i) {
			findings[i] = wrong(cullingChanged, "with culling it shows %s, and without it %s",
				names.Owner(frame.State, with), names.Owner(frame.State, without))
		}
	}
	return nil
}
