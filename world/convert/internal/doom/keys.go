package doom

import (
	"fmt"
	"slices"
	"strings"

	"re2dlab/world/convert/internal/wad"
)

// A verdict is what becomes of a UDMF key that a record has no field of its own for.
type verdict int

const (
	notKnown    verdict = iota // neither specification has it
	converted                  // wherever it has an effect
	harmless                   // it changes neither the picture nor the walk
	changesLook                // and is left out
	changesWalk                // likewise
)

// A keyTable gives the verdicts for one kind of record. In a key, * stands for each part of a side and
// P for each plane. A key that ends in … is a prefix.
type keyTable struct {
	exact    map[string]verdict
	prefixes map[string]verdict
}

func newKeyTable(keys map[verdict]string) keyTable {
	t := keyTable{exact: map[string]verdict{}, prefixes: map[string]verdict{"user_": harmless, "lm_": harmless}}
	// Editors leave these behind.
	t.exact["comment"], t.exact["flags"] = harmless, harmless
	for v, list := range keys {
		for pattern := range strings.FieldsSeq(list) {
			for _, key := range expand(pattern) {
				if prefix, found := strings.CutSuffix(key, "…"); found {
					t.prefixes[prefix] = v
				} else {
					t.exact[key] = v
				}
			}
		}
	}
	return t
}

func expand(pattern string) (keys []string) {
	for _, part := range partNames {
		for _, plane := range planeNames {
			keys = append(keys, strings.NewReplacer("*", part, "P", plane).Replace(pattern))
		}
	}
	return keys
}

// verdictOf goes by the key itself or else by its prefix. No two prefixes of a table overlap.
func (t keyTable) verdictOf(key string) verdict {
	if v, listed := t.exact[key]; listed {
		return v
	}
	for prefix, v := range t.prefixes {
		if strings.HasPrefix(key, prefix) {
			return v
		}
	}
	return notKnown
}

var (
	vertexKeys = newKeyTable(map[verdict]string{converted: "zP"})
	lineKeys   = newKeyTable(map[verdict]string{
		converted:   "alpha renderstyle translucent transparent",
		changesLook: "noskywalls drawfullheight",
		harmless: `block… player… monster… anycross impact missilecross repeatspecial firstsideonly passuse
			checkswitchrange walking locknumber arg0str secret dontdraw mapped revealed automapstyle
			health… damagespecial deathspecial zoneboundary`,
	})
	sideKeys = newKeyTable(map[verdict]string{
		converted: `offsetx_* offsety_* scalex_* scaley_* light lightabsolute light_* lightabsolute_* lightfog
			clipmidtex wrapmidtex xscroll yscroll xscroll* yscroll* useowncolors_* uppercolor_* lowercolor_*`,
		changesLook: "nofakecontrast smoothlighting skew_… coloradd_* colorization_*",
		// These only shape a gradient or an added colour, which is itself counted.
		harmless: "nodecals nogradient_* flipgradient_* clampgradient_* useowncoloradd_*",
	})
	sectorKeys = newKeyTable(map[verdict]string{
		converted: `xpanningP ypanningP xscaleP yscaleP rotationP Pplane_… skyP lightP lightPabsolute lightcolor
			fadecolor fogdensity color_P color_walltop color_wallbottom color_sprites Pglowcolor Pglowheight
			xscrollP yscrollP scrollPmode scroll_floor_… scroll_ceil_…`,
		changesLook: "skyP2 noskywalls P_reflect desaturation colormap coloradd_… colorization_P",
		changesWalk: "gravity friction… movefactor waterzone xthrust ythrust",
		// The keys for portals do nothing without the special that makes one, which is itself counted.
		harmless: `alphaP renderstyleP portal_… thrustgroup thrustlocation silent nofallingdamage noattack dropactors
			norespawn soundsequence hidden secret damage… leakiness Pterrain health… hurtmonsters harminair`,
	})
	thingKeys = newKeyTable(map[verdict]string{
		converted:   "pitch arg0str scale scalex scaley alpha renderstyle",
		changesLook: "roll fillcolor",
		harmless: `skill… class… single coop dm ambush friend standing strifeally special countsecret nocount
			conversation gravity health score floatbobphase friendlyseeblocks`,
	})
)

// isDefault reports whether a key that is left out has the value that it would have if it were absent.
func isDefault(key string, value float64) bool {
	const usualFriction, usualMoveFactor = 0.90625, 0.03125
	switch key {
	case "gravity":
		return value == 1
	case "friction", "frictionfactor":
		return value == 0 || value == usualFriction
	case "movefactor":
		return value == 0 || value == usualMoveFactor
	}
	return value == 0
}

func (c *converter) countKeysOf(at func() place, f wad.Fields, table keyTable) {
	for key, value := range f.All() {
		v := table.verdictOf(key)
		if v == converted || v == harmless || isDefault(key, value) {
			continue
		}
		t, where := playOnly, at()
		if v == changesLook {
			t = leftOut
		}
		c.skip(t, where, fmt.Sprintf("%s key %.40s", where.kind, key))
	}
}

// countKeys counts the UDMF keys that are left out.
func (c *converter) countKeys() {
	if !c.level.UDMF {
		return
	}
	for n, v := range c.level.Vertices {
		c.countKeysOf(func() place { return place{"vertex", n, 0} }, v.More, vertexKeys)
	}
	sideAreas := make([]float64, len(c.level.Sides))
	for n := range c.lines {
		l := &c.lines[n]
		c.countKeysOf(l.place, l.More, lineKeys)
		for i, side := range l.sides {
			if side != nil {
				sideAreas[l.Sides[i]] = l.place().area
			}
		}
	}
	for n := range c.level.Sides {
		c.countKeysOf(func() place { return place{"sidedef", n, sideAreas[n]} }, c.level.Sides[n].More, sideKeys)
	}
	for n := range c.sectors {
		s := &c.sectors[n]
		c.countKeysOf(s.place, s.More, sectorKeys)
		for _, plane := range planeNames {
			if s.More.Number(plane+"glowcolor", 0) > 0 && s.More.Number(plane+"glowheight", 0) > 0 {
				c.skip(leftOut, s.place(), "sector key "+plane+"glowcolor")
			}
		}
	}
	for n := range c.level.Things {
		c.countKeysOf(func() place { return thingPlace(n) }, c.level.Things[n].More, thingKeys)
	}
}

// The lumps that stay out. Those that define actors matter through the things that are not shown.
var unreadLumps = []struct {
	name  string
	topic topic
}{
	{"GLDEFS", leftOut}, {"DOOMDEFS", leftOut}, {"MODELDEF", leftOut}, {"VOXELDEF", leftOut},
	{"DECORATE", hiddenThings}, {"ZSCRIPT", hiddenThings}, {"DEHACKED", playOnly}, {"LOADACS", playOnly},
}

// countLumps counts the lumps that are left out. An IWAD's DEHACKED only renames things.
func (c *converter) countLumps() {
	for _, lump := range unreadLumps {
		packs := c.packs
		if lump.name == "DEHACKED" {
			packs = slices.DeleteFunc(slices.Clone(packs), isIWAD)
		}
		for range packs.Lumps(lump.name) {
			c.skip(lump.topic, place{}, "lump "+lump.name)
		}
	}
	if c.level.Scripted {
		c.skip(playOnly, place{}, "ACS scripts")
	}
}
