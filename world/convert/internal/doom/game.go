package doom

import (
	"fmt"
	"slices"

	"re2dlab/world/convert/internal/pack"
	"re2dlab/world/convert/internal/wad"
)

// A player is the measures of a game's player, in map units.
type player struct{ step, height, eye float64 }

var (
	doomPlayer   = player{step: 24, height: 56, eye: 41}
	hexenPlayer  = player{step: 24, height: 64, eye: 48}
	strifePlayer = player{step: 16, height: 56, eye: 41}
)

// The flats that stand for the sky.
const doomSky, hexenSky, strifeSky = "F_SKY1", "F_SKY", "F_SKY001"

// playerOf goes by the map's namespace, and else by the flat that the packs have for the sky.
func playerOf(l *wad.Level, packs pack.Stack) player {
	switch isDoom := packs.Has(doomSky); {
	case l.Namespace == "hexen", !isDoom && packs.Has(hexenSky):
		return hexenPlayer
	case l.Namespace == "strife", !isDoom && packs.Has(strifeSky):
		return strifePlayer
	}
	return doomPlayer
}

// script returns the calls that make the user walk, with these measures.
func (p player) script() string {
	const width, steepest = 32.0, 45
	const call = "$.input.walker({ step: %v, height: %v, width: %v, slope: %v, eye: %v });\n" +
		"$.input.controls(\"walk\");\n"
	return fmt.Sprintf(call, p.step/metre, p.height/metre, width/metre, steepest, p.eye/metre)
}

// gameNames returns the names by which a pack's filter folders know the game of an IWAD.
// Without one it is Doom II, which most projects are made for.
func gameNames(iwad pack.Stack) []string {
	episodes := iwad.Has("E1M1")
	switch {
	case iwad.Has(hexenSky) && !iwad.Has(doomSky):
		return []string{"hexen", "game-hexen", "game-raven"}
	case iwad.Has(strifeSky) && !iwad.Has(doomSky):
		return []string{"strife", "game-strife"}
	case iwad.Has("MUS_E1M1"):
		return []string{"heretic", "game-heretic", "game-raven"}
	case iwad.Has("FREEDOOM") && episodes:
		return []string{"doom.freedoom.phase1", "game-doom"}
	case iwad.Has("FREEDOOM"):
		return []string{"doom.freedoom.phase2", "game-doom"}
	case episodes:
		return []string{"doom.id.doom1", "doom.doom1", "game-doom"}
	}
	return []string{"doom.id.doom2", "doom.doom2", "game-doom"}
}

func isIWAD(p *pack.Pack) bool { return pack.Stack{p}.HasIWAD() }

// isClassic reports whether a map may have been made for Doom or Boom, which read nothing but WADs.
func isClassic(l *wad.Level, packs pack.Stack) bool {
	onlyWADs := !slices.ContainsFunc(packs, func(p *pack.Pack) bool { return p.WAD == nil })
	return onlyWADs && !l.Hexen && l.Namespace != "zdoomtranslated"
}
