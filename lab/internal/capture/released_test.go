package capture

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"re2dlab/renderer"
	"re2dlab/world"
	"re2dlab/world/scroll"
)

// The first release wrote everything.re2dcapture, which uses every field, and listed it as
// everything.txt. Users' captures are like it. Never change the two or make them again: add files
// for a new version. The listing names each field, so that a new field of a Go type does not change it.

func released(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/released/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func releasedCapture(t *testing.T) *Capture {
	t.Helper()
	c, err := Decode(released(t, "everything.re2dcapture"))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func wantReleasedContent(t *testing.T, c *Capture) {
	t.Helper()
	got := listCapture(c)
	if want := string(released(t, "everything.txt")); got != want {
		t.Errorf("the capture holds\n%s\nwant\n%s", got, want)
	}
}

func TestAReleasedCaptureOpensWithTheSameContent(t *testing.T) {
	wantReleasedContent(t, releasedCapture(t))
}

func TestAReleasedCaptureCanBeSavedAgain(t *testing.T) {
	data, err := releasedCapture(t).Encode()
	if err != nil {
		t.Fatal(err)
	}
	if !Is(data) {
		t.Error("it does not start as a capture does")
	}
	c, err := Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	wantReleasedContent(t, c)
}

func listCapture(c *Capture) string {
	out := &strings.Builder{}
	fmt.Fprintf(out, "title %q, %dx%d\n", c.Title, c.Width, c.Height)
	for _, camera := range []*world.Camera{&c.Camera, c.Frozen} {
		fmt.Fprintln(out, "camera", camera.X, camera.Y, camera.H, camera.Yaw, camera.Pitch, camera.FOV)
	}
	fmt.Fprintln(out, "view", c.View, "from", c.Options.Low, "to", c.Options.High, "light", c.Options.Light)
	listSettings(out, &c.Settings)
	listState(out, c.State)
	listLayers(out, c.Layers)
	for _, name := range slices.Sorted(maps.Keys(c.Files)) {
		fmt.Fprintf(out, "file %s: %q\n", name, c.Files[name])
	}
	return out.String()
}

func listSettings(out io.Writer, s *renderer.Settings) {
	fmt.Fprintln(out, "noCulling", s.NoCulling, "noCache", s.NoCache)
	l := s.Lighting
	fmt.Fprintln(out, "lighting", l.Mode, "fade", l.DistanceFade, "contrast", l.OrientationContrast)
	fmt.Fprintln(out, "  fog", l.Fog, "dynamic", l.Dynamic, "shadows", l.Shadows)
	fmt.Fprintln(out, "  budgets", l.MaxLights, l.MaxLightsPerSpan, l.MaxShadowedLights)
	p := s.Post
	fmt.Fprintln(out, "post pixelSampling", p.PixelSampling, "blur", p.MaxBlur, p.FocusDistance, p.FocusRange)
	fmt.Fprintln(out, "  bloom", p.Bloom, p.BloomThreshold, "exposure", p.Exposure, "tint", p.Tint, "tone", p.Tone)
	fmt.Fprintln(out, "  saturation", p.Saturation, "contrast", p.Contrast, "gamma", p.Gamma)
	fmt.Fprintln(out, "  underwater", p.Underwater, p.UnderwaterColor, "pixel", p.Pixel, "crt", p.CRT)
	fmt.Fprintln(out, "  flash", p.Flash.Amount, p.Flash.Color, "for", p.Flash.Seconds, "since", p.Flash.Since)
}

func listState(out io.Writer, s *world.State) {
	// Package world tests its own format.
	fmt.Fprintln(out, "world of", len(s.World.Rooms), "rooms and", len(s.World.Surfaces), "surfaces")
	fmt.Fprintln(out, "time", s.Time, "last key", s.LastKey)
	for _, m := range s.Movers {
		fmt.Fprintln(out, "mover at", m.Position, "to", m.Target, "rate", m.Rate)
	}
	for _, l := range s.Lights {
		fmt.Fprintln(out, "light", l.Key, l.ID, "at", l.At, "dies", l.Dies)
		fmt.Fprintln(out, "  radius", l.Radius, "intensity", l.Intensity, l.Color, "shadow", l.Shadow)
		f := l.Flicker
		fmt.Fprintln(out, "  flicker", waveName(f.Wave), f.Min, f.Max, f.Rate, f.Duty, f.Seed)
	}
	for _, sprite := range s.Sprites {
		listSprite(out, &sprite)
	}
	for _, d := range s.Decals {
		fmt.Fprintln(out, "decal", d.Key, d.ID, "on", d.Surface, "at", d.U, d.V, "dies", d.Dies)
		fmt.Fprintln(out, "  size", d.Size, "angle", d.Angle, "material", d.Material, "tint", d.Tint)
	}
	for _, m := range s.Materials {
		fmt.Fprintf(out, "material %s, from %q: pictures %q %q %q\n", m.Name, m.Source, m.Albedo, m.Normal, m.Emissive)
		fmt.Fprintln(out, "  color", m.Color, "glow", m.Glow, m.Strength, "size", m.Size)
		fmt.Fprintln(out, " ", m.Blend, "opacity", m.Opacity, "cutoff", m.Cutoff, "nearest", m.Nearest)
		fmt.Fprintf(out, "  next %q after %v\n", m.Next, m.Seconds)
	}
	for _, id := range slices.Sorted(maps.Keys(s.Rooms)) {
		r := s.Rooms[id]
		fmt.Fprintf(out, "room %d %q\n", id, r.ID)
		fmt.Fprintln(out, "  light", given(r.Light.Level), given(r.Light.Color))
		fmt.Fprintln(out, "  fog", given(r.Fog.Color), given(r.Fog.Density), given(r.Fog.Start))
		if f := r.Light.Flicker; f != nil {
			fmt.Fprintln(out, "  flicker", waveName(f.Wave), given(f.Min), given(f.Max), given(f.Rate), f.Duty, f.Seed)
		}
	}
}

func listSprite(out io.Writer, s *world.Sprite) {
	fmt.Fprintf(out, "sprite %d %q, from %q: character %q, motion %q\n", s.Key, s.ID, s.Source, s.Character, s.Motion)
	fmt.Fprintln(out, "  at", s.At, "raised", s.Raised, "yaw", s.Yaw, "scale", s.Scale)
	fmt.Fprintln(out, "  material", s.Material, "size", s.Size, "pivot", s.Pivot, "since", s.Since, "dies", s.Dies)
	fmt.Fprintln(out, "  tint", s.Tint, "opacity", s.Opacity, "hidden", s.Hidden)
	fmt.Fprintln(out, "  screen", s.Screen, "flip", s.FlipX, s.FlipY, "noDepth", s.NoDepth)
	listFlipbook(out, &s.Flipbook)
}

func listFlipbook(out io.Writer, b *world.Flipbook) {
	fmt.Fprintf(out, "  sheet %q, grid %dx%d, part %v, frame %d\n", b.Sheet, b.Columns, b.Rows, b.Part, b.Frame)
	c := b.Clip
	fmt.Fprintf(out, "  clip %q, %d to %d, fps %v, ", c.Tag, c.From, c.To, c.FPS)
	fmt.Fprintf(out, "once %v, playing %v\n", c.Once, b.Playing)
}

func listLayers(out io.Writer, s *scroll.State) {
	fmt.Fprintln(out, "layers shown", s.Shown, "view", s.View, "anchor", s.Anchor)
	f := s.Fade
	fmt.Fprintln(out, "fade", f.Color, "from", f.From, "to", f.To, "since", f.Since, "for", f.Seconds)
	for slot, scene := range s.Bank {
		if scene != nil {
			text, err := json.Marshal(scene) // package scroll tests its fields
			fmt.Fprintf(out, "scene %d has checksum %#x, error %v\n", slot, crc32.ChecksumIEEE(text), err)
		}
	}
	for _, p := range s.Sprites {
		fmt.Fprintf(out, "layer sprite %d %q in layer %d, order %v\n", p.Key, p.Picture, p.Layer, p.Order)
		fmt.Fprintln(out, "  at", p.At, "anchor", p.Anchor, "pivot", p.Pivot, "scale", p.Scale, "since", p.Since)
		fmt.Fprintln(out, "  flip", p.FlipX, p.FlipY, "tint", p.Tint, "opacity", p.Opacity, "hidden", p.Hidden)
		listFlipbook(out, &p.Flipbook)
	}
}

// given shows a value that may be left out.
func given[T any](v *T) any {
	if v == nil {
		return "-"
	}
	return *v
}

func waveName(w world.Wave) string {
	name, _ := w.MarshalText()
	return string(name)
}
