package riverside

import "strings"

// A walker's sheet has a row for each way that it faces (south, west, east, north) and a column
// for each step. It stands still in the first.
const (
	walkerWidth, walkerHeight = 20, 30
	steps                     = 4
)

// Heads and bodies from the front, the left and the back: hair in h, skin in s, the coat in c, a
// scarf in a. Capitals are lighter; j, z and d are the shadows of hair, skin and coat.
var figures = [3]string{`
....jhhhhhhj....
...hhHHHHhhhh...
..hhHHHHHHhhhh..
..hhhHHhhhhhhj..
..hhhhhhhjhhhj..
..jhhzhhzzzhhj..
..jhzessssezhj..
..jhsesssseshj..
...jrssssssrj...
....zssssssz....
....aaAAAAaa....
....CaaaaaaC....
....CCcaaccd....
....cCccaccd....
....cccccccd....
....bbbyybbb....
....cCcccccd....
...dcCccccddd...`, `
.....jhhhhhj....
...hhHHHHhhhh...
..hhHHHHHhhhhj..
..hhhHHhhhhhhj..
..hhhhhhhhhhhj..
...hzhhzhhhhjj..
...zseszhhhhjj..
...ssesshzhjjj..
...sssrsszjjj...
....zssszjj.....
.....aAAaaa.....
.....aaaaaaAa...
.....CCcccd.aa..
.....Cccccd.....
.....cccccd.....
.....ybbbbb.....
.....Cccccd.....
....cCccccdd....`, `
....jhhhhhhj....
...hhHHHHhhhh...
..hhHHHHHHhhhh..
..hhhHHHhhhhhj..
..hhhhhhhhhhhj..
..jhhhhhhhhhjj..
..jhhhjhhjhhjj..
..jjhjjhhjjhjj..
...jjjjjjjjjj...
....jjzzzzjj....
....aaAAAAaa....
....CaaaaAaC....
....CCcccAad....
....cCccccad....
....cccccccd....
....bbbbbbbb....
....cCcccccd....
...dcCccccddd...`}

// A costume colours a figure, and may put a hat in t on it.
type costume struct {
	hair, coat, felt ramp
	scarf            [2]uint32
	hat              string
}

var costumes = map[string]costume{
	"scout": {hair: ramp{0x7a3a26, 0xb4602e, 0xe0924a}, coat: ramp{0x27407a, 0x3a62ac, 0x5c8cd0},
		scarf: [2]uint32{0xc03438, 0xf0605a}},
	"witch": {hair: ramp{0x8c88b0, 0xc8c4dc, 0xf4f0f8}, coat: ramp{0x40265e, 0x66388c, 0x9058b4},
		scarf: [2]uint32{0xd09a30, 0xf8d468}, felt: ramp{0x301e4c, 0x553080, 0x7a4aa6}, hat: `
.........ttT....
.......Ttt......
......TTttu.....
.....TTtttu.....
....TTtttttu....
....aAAAaaaa....
.TTTTtttttttttu.
..uuuuuuuuuuuu..`},
	"angler": {hair: ramp{0x2a2230, 0x463440, 0x6a5058}, coat: ramp{0x8c5a24, 0xcc9230, 0xf0c050},
		scarf: [2]uint32{0x2c7a68, 0x50b090}, felt: ramp{0x9a7440, 0xd4b068, 0xf2dc98}, hat: `



.....TTTttt.....
....TTTttttu....
....aAAAaaaa....
TTTTTtTttttttttu
.uutututututuuu.`},
}

func rows(text string) []string { return strings.Split(text, "\n")[1:] }

func (o costume) colors() map[byte]uint32 {
	colors := map[byte]uint32{
		'j': o.hair[0], 'h': o.hair[1], 'H': o.hair[2],
		'd': o.coat[0], 'c': o.coat[1], 'C': o.coat[2], 'a': o.scarf[0], 'A': o.scarf[1],
		's': 0xf8d0a8, 'z': 0xd89c7c, 'r': 0xf4ac98, 'e': 0x2a2038, 'b': wood[1], 'y': 0xf0cc60,
	}
	for i, rgb := range o.felt {
		colors["utT"[i]] = rgb
	}
	return colors
}

// pose draws one step of one of the figures.
func (o costume) pose(figure, step int) canvas {
	c, colors := newCanvas(walkerWidth, walkerHeight), o.colors()
	swing := [steps]int{0, 1, 0, -1}[step]
	top := 6 + swing*swing
	leg := func(x, lift int) {
		c.box(x, 23, 3, 4-lift, 0x3c3850)
		c.box(x, 27-lift, 3, 2, wood[2])
	}
	arm := func(x, length int, sleeve byte) {
		c.box(x, top+11, 2, length, colors[sleeve])
		c.box(x, top+11+length, 2, 2, colors['s'])
	}
	if figure == 1 {
		leg(9+2*swing, swing*swing)
		leg(8-2*swing, 0)
	} else {
		leg(6, 2*max(swing, 0))
		leg(11, 2*max(-swing, 0))
	}
	c.letters(2, top, rows(figures[figure]), colors)
	if figure == 1 {
		arm(9+2*swing, 4-swing*swing, 'd')
	} else {
		arm(4, 3+swing, 'C')
		arm(14, 3-swing, 'd')
	}
	c.letters(2, top-4, rows(o.hat), colors)
	return c.outlined(0x241c30)
}

func (o costume) sheet() canvas {
	sheet := newCanvas(steps*walkerWidth, 4*walkerHeight)
	for row, figure := range [4]int{0, 1, 1, 2} {
		for step := range steps {
			pose := o.pose(figure, step)
			for i := range walkerWidth * walkerHeight {
				x, y := i%walkerWidth, i/walkerWidth
				from := x
				if row == 2 {
					from = walkerWidth - 1 - x
				}
				sheet.SetNRGBA(step*walkerWidth+x, row*walkerHeight+y, pose.NRGBAAt(from, y))
			}
		}
	}
	return sheet
}
