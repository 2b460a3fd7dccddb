package world_test

import (
	"math"
	"testing"

	"re2dlab/world"
	"re2dlab/world/internal/maptest"
)

// exact is what rounding may do to a height or a distance kilometres from the origin.
const exact = 1e-7

func TestCellAtAgreesWithSource(t *testing.T) {
	forRandomMaps(t, 0.03, func(t *trial) {
		for range 300 {
			p := t.anywhere()
			cell := t.w.CellAt(p.XY())
			if cell != world.None {
				for _, e := range t.w.Edges[t.w.Cells[cell].Edges.First:t.w.Cells[cell].Edges.End] {
					if e.Line.Side(p.XY()) < -exact {
						t.Fatalf("CellAt(%v) = %d, which does not hold it", p, cell)
					}
				}
			}
			if !t.judge(t.source.Sure(point(p))) {
				continue
			}
			if _, air := t.source.AirAt(point(p), p.H, true); air && cell == world.None || cell != world.None && !t.source.Drawn(point(p)) {
				t.Fatalf("CellAt(%v) = %d, but air is %t", p, cell, air)
			}
		}
	})
}

func TestSpanAtAgreesWithSource(t *testing.T) {
	forRandomMaps(t, 0.03, func(t *trial) {
		for range 1000 {
			p := t.anywhere()
			if !t.judge(t.source.Sure(point(p))) {
				continue
			}
			span := t.s.SpanAt(p)
			want, air := t.source.AirAt(point(p), p.H, false)
			if air != (span != world.None) {
				t.Fatalf("SpanAt(%v) = %d, want air %t %+v", p, span, air, want)
			}
			if !air {
				continue
			}
			floor, ceiling := t.s.SpanHeights(span, p.XY())
			if room := t.w.RoomOf(span).ID; math.Abs(floor-want.Floor) > exact || math.Abs(ceiling-want.Ceiling) > exact || want.Room != "" && room != want.Room {
				t.Fatalf("SpanAt(%v) is %v to %v in %s, want %+v", p, floor, ceiling, room, want)
			}
			if got := t.s.SpanAt(p.XY().At(floor)); got != span {
				t.Fatalf("the floor under %v is in span %d, want %d", p, got, span)
			}
			if t.s.SpanAt(p.XY().At(ceiling)) == span {
				t.Fatalf("span %d holds its ceiling over %v", span, p)
			}
		}
	})
}

func (t *trial) cast(from, to world.Vec3, sight bool) maptest.Stop {
	return t.source.Cast(maptest.Ray{From: point(from), Step: point(to.Sub(from)), H: from.H, Rise: to.H - from.H, Sight: sight})
}

func (t *trial) wantStop(from, to world.Vec3, hit world.Hit, ok bool, want maptest.Stop) {
	t.Helper()
	length, got := to.Sub(from).Len(), math.Inf(1)
	if ok {
		got = hit.Distance
	} else {
		hit.Surface = world.None
	}
	if t.judge(want.Sure) && got > want.Last*length+exact || got < want.First*length-exact {
		t.Fatalf("from %v to %v: met %s at %v after %v, want %v to %v", from, to, describe(t.w, hit.Surface), hit.Point, got, want.First*length, want.Last*length)
	}
}

func TestRaycastAgreesWithSource(t *testing.T) {
	forRandomMaps(t, 0.15, func(t *trial) {
		for range 300 {
			from := t.inAir(false)
			to := from.Add(t.direction().Scale(t.between(0.1, 40)))
			hit, ok := t.s.Raycast(from, to)
			t.wantStop(from, to, hit, ok, t.cast(from, to, false))
		}
	})
}

func TestTraceAgreesWithSource(t *testing.T) {
	forRandomMaps(t, 0.15, func(t *trial) {
		for range 300 {
			from := t.inAir(true)
			to := from.Add(t.direction().Scale(t.between(0.1, 40)))
			hit, ok := t.s.Trace(from, to, true)
			t.wantStop(from, to, hit, ok, t.cast(from, to, true))
		}
	})
}

// The rays that rounding is likeliest to let through run along borders, through corners and
// at the very heights at which surfaces meet.
func TestNoRayEscapes(t *testing.T) {
	forRandomMaps(t, 0, func(t *trial) {
		var o world.Outliner
		for range 1500 {
			from := t.onBorder()
			if t.IntN(2) == 0 {
				from = t.inAir(false)
			}
			if level := from.XY().At(math.Round(from.H*4) / 4); t.IntN(2) == 0 && t.s.SpanAt(level) != world.None {
				from = level
			}
			span := &t.w.Spans[t.s.SpanAt(from)]
			edges := t.w.Cells[span.Cell].Edges
			a, b := t.w.Ends(edges.First + world.EdgeID(t.IntN(int(edges.End-edges.First))))
			dir := [...]world.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {H: 1}, {H: -1}, {X: 1, Y: 1}, {X: -1, Y: 1, H: -1}}[t.IntN(8)]
			switch t.IntN(5) {
			case 0:
				dir = b.Sub(a).At(0)
			case 1:
				dir = a.Sub(from.XY()).At(0)
			case 2, 3:
				near := t.w.SurfacesNear(nil, from, 4)
				if len(near) == 0 {
					continue
				}
				if rings := o.Outline(t.s, near[t.IntN(len(near))]); len(rings) > 0 {
					i := t.IntN(len(rings[0]) - 1)
					dir = rings[0][i].Lerp(rings[0][i+1], float64(t.IntN(2))/2).Sub(from)
				}
			}
			if dir.Len() < 1e-3 {
				continue
			}
			to := from.Add(dir.Unit().Scale(1024))
			if _, ok := t.s.Raycast(from, to); !ok {
				t.Fatalf("Raycast(%#v, %#v) escapes", from, to)
			}
			if _, ok := t.s.Trace(from, to, true); !ok {
				t.Fatalf("Trace(%#v, %#v) escapes", from, to)
			}
		}
	})
}

func TestPointAtInvertsHit(t *testing.T) {
	forRandomMaps(t, 0, func(t *trial) {
		hits := 0
		for range 200 {
			from := t.inAir(true)
			hit, ok := t.s.Trace(from, from.Add(t.direction().Scale(100)), true)
			if !ok {
				continue
			}
			hits++
			if p := hit.Point; t.s.PointAt(hit.Surface, hit.U, hit.V).Sub(p).Len() > exact {
				t.Fatalf("PointAt(%s, %v, %v) = %v, want %v", describe(t.w, hit.Surface), hit.U, hit.V, t.s.PointAt(hit.Surface, hit.U, hit.V), p)
			}
		}
		if hits < 100 {
			t.Errorf("only %d of 200 rays met a surface", hits)
		}
	})
}

func TestSurfaceAtIsNearest(t *testing.T) {
	forRandomMaps(t, 0, func(t *trial) {
		rings := outlines(t.s)
		for range 12 {
			p := t.anywhere()
			hit, ok := t.s.SurfaceAt(p)
			want := math.Inf(1)
			for id, shape := range rings {
				if t.w.Surfaces[id].Material != world.Sky {
					want = min(want, distanceTo(p, shape, t.w.Surfaces[id].Normal))
				}
			}
			if !ok || math.Abs(hit.Distance-want) > world.HeightTolerance || distanceTo(hit.Point, rings[hit.Surface], t.w.Surfaces[hit.Surface].Normal) > world.HeightTolerance {
				t.Fatalf("SurfaceAt(%v) is %s at %v, %v away, want %v", p, describe(t.w, hit.Surface), hit.Point, hit.Distance, want)
			}
			// In the source, too, no ray from the air meets anything but sky nearer than that.
			p = t.inAir(false)
			hit, _ = t.s.SurfaceAt(p)
			for range 8 {
				to := p.Add(t.direction().Scale(hit.Distance * 0.999))
				if _, sky := t.s.Raycast(p, to); !sky && t.cast(p, to, false).Last < 1 && t.cast(p, to, false).Sure {
					t.Fatalf("SurfaceAt(%v) is %v away, but the source has something on the way to %v", p, hit.Distance, to)
				}
			}
		}
	})
}

func TestBlockedAgreesWithSource(t *testing.T) {
	forRandomMaps(t, 0.15, func(t *trial) {
		for range 50 {
			p, radius, height := t.inAir(false), t.between(0.05, 0.7), t.between(0.2, 1.8)
			want, sure := t.source.Blocked(point(p), radius, p.H-height/2, p.H+height/2)
			if got := t.s.Blocked(p.XY(), radius, p.H-height/2, p.H+height/2); t.judge(sure) && got != want {
				t.Fatalf("Blocked(%v, %v, %v, %v) = %t", p.XY(), radius, p.H-height/2, p.H+height/2, got)
			}
		}
	})
}

func TestLightAtAgreesWithSource(t *testing.T) {
	forRandomMaps(t, 0.25, func(t *trial) {
		for range 150 {
			p := t.inAir(false)
			air, _ := t.source.AirAt(point(p), p.H, false)
			least, most, sure := air.Level, air.Level, air.Room != ""
			for _, l := range t.s.Lights {
				power := l.Brightness() * world.Falloff(l.At.Sub(p).Len(), l.Radius)
				if power == 0 {
					continue
				}
				seat, _ := t.s.Seat(l.At)
				sure = sure && seat == l.At && t.source.Sure(point(l.At))
				if _, lit := t.source.AirAt(point(l.At), l.At.H, true); !lit {
					continue
				}
				// A light without shadows may also come round corners.
				stop := t.cast(l.At, p, true)
				if sure = sure && stop.Sure; stop.First > 1 {
					least += power
				}
				if stop.First > 1 || !l.Shadow {
					most += power
				}
			}
			if got := t.s.LightAt(p); t.judge(sure) && (got < least-exact || got > most+exact) {
				t.Fatalf("LightAt(%v) = %v, want %v to %v", p, got, least, most)
			}
		}
	})
}
