package scenes_test

import (
	"encoding/json"
	"testing"

	"re2dlab/world"
)

const riverside = "hd2d_riverside"

// walker returns where a character is, and the row of its sheet that shows.
func (s take) walker(id string) (at world.Vec3, row int) {
	s.t.Helper()
	var info struct {
		world.Vec3
		Frame int
	}
	s.must(json.Unmarshal([]byte(s.eval("$('#"+id+"').info()")), &info))
	return info.Vec3, info.Frame / 4
}

func TestRiversideWalkersKeepWalkingAndFaceFourWays(t *testing.T) {
	s := start(t, riverside, "")
	walkers := []struct {
		id             string
		climb, highest float64
		last           world.Vec3
		still          int
		rows           [4]bool
	}{{id: "scout", climb: 0.85}, {id: "witch", climb: 2.1}, {id: "angler"}}
	for range 60 {
		for range 5 {
			s.Advance(0.1)
		}
		for i := range walkers {
			w := &walkers[i]
			at, row := s.walker(w.id)
			// A walker that turns round may be where it was, but not twice running.
			if w.still++; at.Sub(w.last).Len() > 0.1 {
				w.still = 0
			}
			if w.still > 1 || at.H < -0.2 {
				t.Fatalf("the %s is stuck, or in the river, at %v", w.id, at)
			}
			w.rows[row], w.highest, w.last = true, max(w.highest, at.H), at
		}
	}
	for _, w := range walkers {
		if w.rows != [4]bool{true, true, true, true} || w.highest != w.climb {
			t.Errorf("the %s has faced %v and climbed to %v, want four ways and %v", w.id, w.rows, w.highest, w.climb)
		}
	}
}

func TestRiversideKeysWalkACharacterAsFarAsTheRailing(t *testing.T) {
	s := start(t, riverside, "")
	s.eval("$.re2dWorld.orbit({yaw: 0})")
	s.press("1")
	s.must(s.Input.SetKey("k", true))
	s.wait(1)
	if at, row := s.walker("scout"); at.Y > -17.4 || at.Y < -17.7 || at.H < 0.7 || row != 0 {
		t.Errorf("the scout is at %v and shows row %d", at, row)
	}
}

func TestRiversideBridgeIsASecondSpanAndShadesTheRiver(t *testing.T) {
	s := start(t, riverside, "village")
	if got := s.eval("[-0.5, 1].map(h => $.world.spanAt(19.5, -17, h).floor)"); got != "[-0.75,0.85]" {
		t.Errorf("the floors at the bridge are %s", got)
	}
	if got := s.eval("[[19.5, -16.1, -0.7], [16.5, -19.5, 0.1]].map(p => $.re2dWorld.debug.whyUnlit('bridge-west-light', ...p)?.reason)"); got != `["in-shadow",null]` {
		t.Errorf("the bridge's lantern, under the bridge and on the bank: %s", got)
	}
	if c := s.count(); c.ShadowedLights < 5 {
		t.Errorf("only %d lights have shadows", c.ShadowedLights)
	}
}
