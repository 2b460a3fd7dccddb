package terrain

import (
	"fmt"
	"math"

	"re2dlab/world"
	"re2dlab/world/convert/internal/draft"
	"re2dlab/world/tiled"
)

// The script of a converted scene gives the first sight of it: an orbit, and a sun. Neither is in the map,
// so a script that loads the Tiled map itself decides on both.

// The first orbit looks due north: at any other yaw, billboards that are laid edge to edge come apart.
const (
	orbitPitch, orbitFOV = -42, 40
	// orbitFill is how much of a picture of 16:9 the map may take, across and down.
	orbitFill                   = 0.9
	nearestOrbit, farthestOrbit = 4, 1000
)

// The sun shines from behind the camera's left shoulder, so that it lights billboards and their shadows show.
const (
	sunYaw, sunPitch = 65, -52
	// shadeLevel is the share of its level that the span light keeps. The sun makes up the rest on level
	// ground, which so keeps the colours that it has in Tiled.
	shadeLevel = 0.62
)

// openingScript returns what main.js does once it has loaded the map.
func (c *converter) openingScript() string {
	script := ""
	if !c.hasStart {
		centre, distance := c.overview()
		const orbit = "$.re2dWorld.orbit({ x: %.2f, y: %.2f, h: %.2f, distance: %.1f, yaw: 0, pitch: %d, fov: %d });\n"
		script = fmt.Sprintf(orbit, centre.X, centre.Y, centre.H, distance, orbitPitch, orbitFOV)
	}
	return script + "$.input.controls(\"orbit\");\n" + c.sunScript()
}

// overview returns the nearest orbit that shows all that is placed, in the middle of the picture.
func (c *converter) overview() (centre world.Vec3, distance float64) {
	camera := world.Camera{Pitch: orbitPitch, FOV: orbitFOV}
	lens := camera.Lens(16, 9)
	corners := c.visibleCorners(lens.Up)
	// fit returns where the eye must be, along an axis of the picture and along the view, for the two
	// sides of the frustum to touch the corners. The sides open by slope.
	fit := func(axis world.Vec3, slope float64) (along, forward float64) {
		low, high := math.Inf(1), math.Inf(-1)
		for _, p := range corners {
			low = min(low, p.Dot(axis)+slope*p.Dot(lens.Forward))
			high = max(high, p.Dot(axis)-slope*p.Dot(lens.Forward))
		}
		return (low + high) / 2, (low - high) / 2 / slope
	}
	slope := orbitFill * math.Tan(world.Radians(orbitFOV)/2)
	right, forWidth := fit(lens.Right, slope)
	up, forHeight := fit(lens.Up, slope*9/16)
	eye := lens.Right.Scale(right).Add(lens.Up.Scale(up)).Add(lens.Forward.Scale(min(forWidth, forHeight)))
	// The orbit turns about the point of the ground that is in the middle of the picture.
	distance = (c.lowest - eye.H) / lens.Forward.H
	return eye.Add(lens.Forward.Scale(distance)), min(max(distance, nearestOrbit), farthestOrbit)
}

// visibleCorners lists those of the terrain, the walls and the billboards, which stand along up.
// For a map that has none it lists those of the map.
func (c *converter) visibleCorners(up world.Vec3) (corners []world.Vec3) {
	add := func(bottom, top draft.Plane, points ...draft.Point) {
		for _, p := range points {
			corners = append(corners, world.VecOf(p).At(bottom.At(p)), world.VecOf(p).At(top.At(p)))
		}
	}
	base := c.Map.Rooms[0].Floor // of the outside
	for _, room := range c.Map.Rooms[1:] {
		add(base, room.Floor, room.Polygon...)
	}
	for _, solid := range c.Map.Solids {
		add(solid.Bottom, solid.Top, solid.Polygon...)
	}
	for _, wall := range c.Map.Walls {
		add(wall.Bottom, wall.Top, wall.From, wall.To)
	}
	for _, s := range c.Map.Sprites {
		for _, x := range [...]float64{s.X - s.Size[0]/2, s.X + s.Size[0]/2} {
			foot := world.Vec3{X: x, Y: s.Y, H: *s.H}
			corners = append(corners, foot, foot.Add(up.Scale(s.Size[1])))
		}
	}
	if corners == nil {
		add(base, base, draft.Point{c.plan.west, c.plan.south}, draft.Point{c.plan.east, c.plan.north})
	}
	return corners
}

// isSideView reports whether the map's billboards are the scenery itself, as in a platform game, and
// not things that stand on it. They would then only throw their shadows over each other.
func (c *converter) isSideView() bool {
	billboards := 0.0
	for _, s := range c.Map.Sprites {
		billboards += s.Size[0] * s.Size[1]
	}
	cell := float64(c.m.Grid.X*c.m.Grid.Y) * c.metres * c.metres
	return billboards > 2*cell*float64(len(c.columns))
}

func (c *converter) sunScript() string {
	p := c.m.Properties
	ambient := c.number(p, "ambient", 1, 0, 1)
	if !c.flag(p, "sun", true) || ambient == 0 {
		return ""
	}
	// Span light is the square of its level. The normal response is that of docs/re2d/SHADER_SPEC.md.
	response := 0.25 + 0.75*math.Sin(world.Radians(-sunPitch))
	intensity := ambient * ambient * (1 - shadeLevel*shadeLevel) / response
	lighting := "distanceFade: false"
	if c.isSideView() {
		lighting += ", cutoutShadows: false"
	}
	color := opaque(c.color(p, "ambientColor", tiled.White))
	return fmt.Sprintf(`$.re2dWorld.lighting({ %s }).span(%q).light({ level: %.4g });
$("<light>", { id: %q, type: "sun", yaw: %d, pitch: %d, color: %q, intensity: %.4g });
`, lighting, outside, ambient*shadeLevel, c.id("sun"), sunYaw, sunPitch, color, intensity)
}
