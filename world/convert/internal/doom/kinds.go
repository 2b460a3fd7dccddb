package doom

// A kind is what a type of thing looks like: a sprite, and the letters of the frames that it loops through.
type kind struct {
	sprite, frames string
	traits         traits
}

type traits uint8

const (
	monster traits = 1 << iota
	hangs
	glows
)

// kinds follows the table of things in the Unofficial Doom Specs.
var kinds = map[int]kind{
	3004: {"POSS", "AB", monster}, 9: {"SPOS", "AB", monster}, 65: {"CPOS", "AB", monster}, 84: {"SSWV", "AB", monster},
	3001: {"TROO", "AB", monster}, 3002: {"SARG", "AB", monster}, 58: {"SARG", "AB", monster},
	3006: {"SKUL", "AB", monster}, 3005: {"HEAD", "A", monster}, 69: {"BOS2", "AB", monster},
	3003: {"BOSS", "AB", monster}, 68: {"BSPI", "AB", monster}, 71: {"PAIN", "A", monster},
	66: {"SKEL", "AB", monster}, 67: {"FATT", "AB", monster}, 64: {"VILE", "AB", monster},
	7: {"SPID", "AB", monster}, 16: {"CYBR", "AB", monster},
	88: {"BBRN", "A", monster}, 72: {"KEEN", "A", monster | hangs},

	// Weapons and ammunition.
	2005: {"CSAW", "A", 0}, 2001: {"SHOT", "A", 0}, 82: {"SGN2", "A", 0}, 2002: {"MGUN", "A", 0},
	2003: {"LAUN", "A", 0}, 2004: {"PLAS", "A", 0}, 2006: {"BFUG", "A", 0},
	2007: {"CLIP", "A", 0}, 2008: {"SHEL", "A", 0}, 2010: {"ROCK", "A", 0}, 2047: {"CELL", "A", 0},
	2048: {"AMMO", "A", 0}, 2049: {"SBOX", "A", 0}, 2046: {"BROK", "A", 0}, 17: {"CELP", "A", 0}, 8: {"BPAK", "A", 0},

	// Health, armour, powers and keys.
	2011: {"STIM", "A", 0}, 2012: {"MEDI", "A", 0}, 2014: {"BON1", "ABCDCB", 0}, 2015: {"BON2", "ABCDCB", 0},
	2018: {"ARM1", "AB", 0}, 2019: {"ARM2", "AB", 0}, 83: {"MEGA", "ABCD", glows}, 2013: {"SOUL", "ABCDCB", glows},
	2022: {"PINV", "ABCD", glows}, 2023: {"PSTR", "A", glows}, 2024: {"PINS", "ABCD", glows},
	2025: {"SUIT", "A", glows}, 2026: {"PMAP", "ABCDCB", glows}, 2045: {"PVIS", "AB", glows},
	5: {"BKEY", "AB", 0}, 13: {"RKEY", "AB", 0}, 6: {"YKEY", "AB", 0},
	40: {"BSKU", "AB", 0}, 38: {"RSKU", "AB", 0}, 39: {"YSKU", "AB", 0},

	// Lamps and fires.
	2028: {"COLU", "A", glows}, 85: {"TLMP", "ABCD", glows}, 86: {"TLP2", "ABCD", glows},
	34: {"CAND", "A", glows}, 35: {"CBRA", "A", glows},
	44: {"TBLU", "ABCD", glows}, 45: {"TGRN", "ABCD", glows}, 46: {"TRED", "ABCD", glows}, 70: {"FCAN", "ABC", glows},
	55: {"SMBT", "ABCD", glows}, 56: {"SMGT", "ABCD", glows}, 57: {"SMRT", "ABCD", glows},
	41: {"CEYE", "ABCB", glows}, 42: {"FSKU", "ABC", glows},

	// Obstacles.
	2035: {"BAR1", "AB", 0}, 48: {"ELEC", "A", 0},
	30: {"COL1", "A", 0}, 31: {"COL2", "A", 0}, 32: {"COL3", "A", 0}, 33: {"COL4", "A", 0},
	36: {"COL5", "AB", 0}, 37: {"COL6", "A", 0}, 47: {"SMIT", "A", 0}, 43: {"TRE1", "A", 0}, 54: {"TRE2", "A", 0},

	// The dead, on poles, on the ceiling and on the floor.
	25: {"POL1", "A", 0}, 26: {"POL6", "AB", 0}, 27: {"POL4", "A", 0},
	28: {"POL2", "A", 0}, 29: {"POL3", "AB", glows}, 24: {"POL5", "A", 0},
	49: {"GOR1", "ABCB", hangs}, 50: {"GOR2", "A", hangs}, 51: {"GOR3", "A", hangs},
	52: {"GOR4", "A", hangs}, 53: {"GOR5", "A", hangs},
	63: {"GOR1", "ABCB", hangs}, 59: {"GOR2", "A", hangs}, 61: {"GOR3", "A", hangs},
	60: {"GOR4", "A", hangs}, 62: {"GOR5", "A", hangs},
	73: {"HDB1", "A", hangs}, 74: {"HDB2", "A", hangs}, 75: {"HDB3", "A", hangs},
	76: {"HDB4", "A", hangs}, 77: {"HDB5", "A", hangs}, 78: {"HDB6", "A", hangs},
	10: {"PLAY", "W", 0}, 12: {"PLAY", "W", 0}, 15: {"PLAY", "N", 0}, 18: {"POSS", "L", 0},
	19: {"SPOS", "L", 0}, 20: {"TROO", "M", 0}, 21: {"SARG", "N", 0}, 22: {"HEAD", "L", 0},
	23: {"SKUL", "K", 0}, 79: {"POB1", "A", 0}, 80: {"POB2", "A", 0}, 81: {"BRS1", "A", 0},
}
