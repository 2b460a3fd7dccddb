package doom

import (
	"image"
	"math"

	"re2dlab/internal/picture"
	"re2dlab/world"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/convert/internal/wad"
	"re2dlab/world/internal/plan"
)

// A skybox is a hidden room with a camera, whose view replaces the sky. The camera never moves, so one
// panorama of that view stands in for it. It has the room's walls, planes and masked middles as they
// start, with their span light, lights and fog.

// skyboxColumns gives a little more than the games' own skies have, and takes about a second.
const skyboxColumns = 1536

// mostSkyboxLights bounds the time that a panorama takes.
const mostSkyboxLights = 32

type skybox struct {
	state    *world.State
	eye      world.Vec3
	lights   []*world.Light // those that reach the room
	behind   *panorama      // the sky that the room itself is open to
	files    map[string][]byte
	pictures map[string]*image.NRGBA
}

// viewFrom returns the panorama from a camera in some sectors of the map so far.
func (c *converter) viewFrom(camera *wad.Thing, room map[*sector]bool, behind *panorama) *panorama {
	w := c.Compile()
	if w == nil {
		return behind // whoever compiles the scene will say why
	}
	in, at := c.roomAt(camera), draft.Point{metres(camera.X), metres(camera.Y)}
	box := &skybox{state: world.NewState(w), behind: behind, files: c.Files, pictures: map[string]*image.NRGBA{}}
	box.eye = world.VecOf(at).At(metres(in.heightInAir(at, camera.Height)))
	for i := range box.state.Lights {
		l := &box.state.Lights[i]
		if room[c.room(c.plan.AreaAt(plan.Snap(l.At.X, l.At.Y)))] && len(box.lights) < mostSkyboxLights {
			box.lights = append(box.lights, l)
		}
	}
	p := &panorama{degrees: draft.Point{360, 180}}
	p.NRGBA = image.NewNRGBA(image.Rect(0, 0, skyboxColumns, skyboxColumns/2))
	const degreesATexel = 360.0 / skyboxColumns
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			// The camera's own angle turns the view.
			compass, elevation := (float64(x)+0.5)*degreesATexel-camera.Angle, 90-(float64(y)+0.5)*degreesATexel
			p.SetNRGBA(x, y, opaque(world.Encode(box.look(compass, elevation))))
		}
	}
	c.Counts["skyboxes"]++
	return p
}

// look returns the linear light that comes from a direction.
func (b *skybox) look(compass, elevation float64) [3]float64 {
	const mostPanes, pastPane = 8, 0.001
	east, north := math.Sincos(world.Radians(compass))
	up, across := math.Sincos(world.Radians(elevation))
	way := world.Vec3{X: east * across, Y: north * across, H: up}
	end := b.eye.Add(way.Scale(4 * world.MaxCoordinate))
	hit, met := b.state.Raycast(b.eye, end)
	var sum [3]float64
	left := 1.0 // the share of what lies behind that still shows
	add := func(light [3]float64, share float64) {
		for i := range sum {
			sum[i] += light[i] * share
		}
	}
	surfaces := b.state.World.Surfaces
	for n := 0; met && surfaces[hit.Surface].Kind == world.Pane && n < mostPanes; n++ {
		light, alpha := b.shade(hit)
		add(light, left*alpha)
		if b.state.Materials[surfaces[hit.Surface].Material].Blend != world.Additive {
			left *= 1 - alpha
		}
		hit, met = b.state.Raycast(hit.Point.Add(way.Scale(pastPane)), end)
	}
	// Raycast stops at a sky ceiling, over which a taller wall may still be seen.
	if met && surfaces[hit.Surface].Material == world.Sky {
		hit, met = b.state.Trace(b.eye, end, true)
	}
	if !met || surfaces[hit.Surface].Material == world.Sky {
		add(linear(b.behind.at(compass, elevation)), left)
		return sum
	}
	light, _ := b.shade(hit)
	add(light, left)
	return sum
}

// shade returns the light that a point of a surface sends to the eye, and how much it covers.
func (b *skybox) shade(hit world.Hit) (light [3]float64, alpha float64) {
	f := &b.state.World.Surfaces[hit.Surface]
	m := &b.state.Materials[f.Material]
	texel, alpha := [3]float64{1, 1, 1}, m.Opacity
	if p := b.picture(m.Albedo); p != nil {
		wrap := func(along float64, texels int) int { return modulo(int(math.Floor(along*float64(texels))), texels) }
		c := p.NRGBAAt(wrap(hit.U/m.Size.X, p.Rect.Dx()), wrap(hit.V/m.Size.Y, p.Rect.Dy()))
		texel, alpha = linear(c), alpha*float64(c.A)/255
	}
	air, distance := b.state.Ambience(b.state.World.Spans[f.Span].Zone), hit.Point.Sub(b.eye).Len()
	light = lit(texel, air, distance)
	lamps := b.lampLight(hit.Point, f.Normal)
	for i, tint := range linearOf(m.Color) {
		light[i] = (light[i] + texel[i]*lamps[i]) * tint
		if m.Emissive != "" {
			light[i] += texel[i] * m.Strength
		}
	}
	return fogged(light, air, distance), alpha
}

// lampLight returns what the lights give a point of a surface, by docs/re2d/SHADER_SPEC.md.
func (b *skybox) lampLight(p, normal world.Vec3) (sum [3]float64) {
	for _, l := range b.lights {
		share, facing := l.Share(l.At, p), normal.Dot(l.At.Sub(p).Unit())
		if share == 0 || !(facing > 0) || !b.state.Clear(l.At, p) {
			continue
		}
		for i, channel := range linearOf(l.Color) {
			sum[i] += channel * l.Intensity * share * min(4*facing, 1) * (0.25 + 0.75*facing)
		}
	}
	return sum
}

// picture returns nil for a material without one.
func (b *skybox) picture(file string) *image.NRGBA {
	p, known := b.pictures[file]
	if !known {
		p, _ = picture.Decode(b.files[file])
		b.pictures[file] = p
	}
	return p
}

// lit returns a colour in a span's light at a distance in metres, by docs/re2d/SHADER_SPEC.md.
func lit(albedo [3]float64, air world.Ambience, distance float64) [3]float64 {
	dark := max(1-air.Level, 0)
	light := air.Level * air.Level / (1 + 0.15*dark*dark*distance*distance/(distance+2))
	for i, tint := range linearOf(air.Color) {
		albedo[i] *= light * tint
	}
	return albedo
}

// fogged returns a light through so many metres of a span's fog.
func fogged(light [3]float64, air world.Ambience, distance float64) [3]float64 {
	left := math.Exp(-air.FogDensity * distance)
	for i, fog := range linearOf(air.FogColor) {
		light[i] = light[i]*left + fog*(1-left)
	}
	return light
}
