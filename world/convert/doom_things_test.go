package convert_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"re2dlab/world"
	"re2dlab/world/convert"
)

func TestMonsterShowsItsEightSides(t *testing.T) {
	m, _ := twoRooms(room(0, 128), room(16, 128))
	m.Things = append(m.Things, thing{X: 200, Y: 50, Angle: 135, Type: 3001})
	inEachFormat(t, m, func(l level) {
		sprite := &l.Sprites[0]
		if sprite.At != at(200, 50, 16) || sprite.Source.String() != "test.wad MAP01: thing 1" {
			l.Errorf("the sprite is %+v", sprite)
		}
		c, problems := world.DecodeCharacter(sprite.Character, l.Files[sprite.Character])
		if len(problems) > 0 {
			l.Fatal(problems)
		}
		sheet := l.picture("characters/TROO-AB.png")
		// The texel left of the anchor, as the viewer walks counter-clockwise from the front. The last three are mirrored.
		for side, want := range []int{101, 102, 103, 104, 105, 4, 3, 2} {
			sin, cos := math.Sincos(world.Radians(135 + 45*float64(side)))
			frame := c.FrameOf(sprite, 0, world.Vec3{X: cos, Y: sin})
			if got := index(sheet, frame*c.Frame[0]+c.Frame[0]/2-1, c.Frame[1]/2); got != want {
				l.Errorf("side %d shows %d, want %d", side+1, got, want)
			}
		}
	})
}

func TestWhichThingsAppearAndWhere(t *testing.T) {
	m, _ := twoRooms(room(8, 128), room(0, 0))
	m.Things = append(m.Things,
		thing{X: 10, Y: 10, Type: 2035}, thing{X: 20, Y: 10, Type: 50}, thing{X: 30, Y: 10, Type: 3001}, thing{X: 40, Y: 10, Type: 2035, Absent: true},
		thing{X: 50, Y: 10, Type: 14}, thing{X: 9000, Y: 10, Type: 2035}, thing{X: 60, Y: 10, Type: 2001}, thing{X: 70, Y: 10, Type: 1})
	for _, written := range []lumps{m.Doom("MAP01"), m.Hexen("MAP01"), m.UDMF("MAP01", "zdoom")} {
		scene, s := load(t, iwad(written), "test.wad", convert.Options{NoMonsters: true})
		l := level{t, scene, s}
		if len(l.Sprites) != 2 || l.Sprites[0].At != at(10, 10, 8) || l.Sprites[1].At != at(20, 10, 108) || l.World.Start.X*32 != 70 {
			t.Fatalf("the sprites are %+v, and the start %+v", l.Sprites, l.World.Start)
		}
		barrel := l.Materials[l.Sprites[0].Material]
		if next := l.Materials[l.Material(barrel.Next)]; index(l.picture(barrel.Albedo), 0, 0) != 220 || index(l.picture(next.Albedo), 0, 0) != 221 || barrel.Size != at(4, 8, 0).XY() {
			t.Errorf("the barrel is %+v, and then %+v", barrel, next)
		}
		for _, what := range []string{"skipped monsters", "skipped things of other skills and modes", "markers", "skipped things without pictures"} {
			l.count(what, 1)
		}
		l.warns("thing 6: warning: skipped thing outside the map", `thing 7: warning: sprite "SHOTA" cannot be shown`, "thing 8: warning: second player 1 start")
	}
}

func TestLightThings(t *testing.T) {
	m, _ := twoRooms(room(16, 128), room(0, 128))
	m.Sectors[0].Light = 51
	light := func(kind, angle int, more string) thing {
		return thing{X: 32, Y: 64, Height: 48, Angle: angle, Type: kind, Args: [5]int{255, 128, 0, 80, 20}, More: more}
	}
	m.Things = append(m.Things, light(9800, 0, ""), light(9811, 70, ""), light(9803, 0, ""), light(9830, 0, "dormant = true;"),
		light(9820, 0, ""))
	l := loadWAD(t, m.UDMF("MAP01", "zdoom"))
	l.warns("thing 5: warning: skipped subtractive light")
	if len(l.Lights) != 4 {
		t.Fatalf("%d lights, want 4", len(l.Lights))
	}
	steady, pulsing, bySector, dormant := l.Lights[0], l.Lights[1], l.Lights[2], l.Lights[3]
	if steady.ID != "light-1" || steady.At != at(32, 64, 64) || steady.Radius != 5 || steady.Color != (world.Color{R: 255, G: 128}) || steady.Intensity != 1 {
		t.Errorf("the steady light is %+v", steady)
	}
	if f := pulsing.Flicker; f.Wave != world.Pulse || f.Rate != 0.5 || f.Min != 0.25 {
		t.Errorf("the pulsing light has %+v", f)
	}
	if !near(bySector.Radius, 1) || dormant.Intensity != 0 || steady.IsSpot() {
		t.Errorf("radius by sector %v, dormant intensity %v, cone %v", bySector.Radius, dormant.Intensity, steady.Cone)
	}
	if binary := loadWAD(t, m.Hexen("MAP01")).Lights[0]; binary.At != steady.At || binary.Radius != steady.Radius || binary.Color != steady.Color {
		t.Errorf("in the Hexen format it is %+v", binary)
	}
}

func TestSpotThings(t *testing.T) {
	m, _ := twoRooms(room(16, 128), room(0, 128))
	spot := func(kind, angle, outer int, more string) thing {
		args := [5]int{0xff8000, 8, outer, 80}
		return thing{X: 32, Y: 64, Height: 48, Angle: angle, Type: kind, Args: args, More: more}
	}
	m.Things = append(m.Things,
		spot(9840, 0, 32, ""),
		spot(9850, 90, 20, `pitch = 30; arg0str = "0080ff";`),
		spot(9870, 180, 200, "pitch = 300;"),
		spot(9840, 0, 32, "pitch = 135;"),
		spot(9840, 0, 0, ""))
	l := loadWAD(t, m.UDMF("MAP01", "zdoom"))
	l.warns("thing 5: warning: skipped spot light whose outer angle is 0")
	var got []string
	for _, s := range l.Lights {
		text := fmt.Sprintf("%v radius %v cone %v yaw %v pitch %v", s.Color, s.Radius, s.Cone, s.Yaw, s.Pitch)
		got = append(got, text)
	}
	want := []string{
		"#ff8000 radius 5 cone 64 yaw 90 pitch 0",
		"#0080ff radius 5 cone 40 yaw 0 pitch -30",
		"#ff8000 radius 5 cone 360 yaw 270 pitch 60",
		"#ff8000 radius 5 cone 64 yaw 270 pitch -45",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the spots are\n%q, want\n%q", got, want)
	}
}
