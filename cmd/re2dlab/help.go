package main

import (
	"runtime"
	"strings"

	"github.com/alecthomas/kong"
)

// examples end the help of each command, and under "" that of the program.
var examples = map[string][]string{
	"": {
		"re2dlab",
		"re2dlab new crypt",
		"re2dlab crypt",
		"re2dlab shot crypt --view all -o views.png",
		"re2dlab build --project crypt --out mygame",
	},
	"open": {
		"re2dlab render_lab --view overdraw",
		"re2dlab freedoom2.wad --map MAP07",
		"re2dlab crypt --agent --headless --fixed-dt 0.02",
	},
	"shot": {
		"re2dlab shot final_acceptance --camera camera_05_shadow -o shadow.png",
		"re2dlab shot crypt --camera 4,1,1.65,0,0 --time 0.5 -o hall.png",
	},
	"compile": {
		"re2dlab compile crypt/map.re2dmap",
		"re2dlab compile crypt/map.re2dmap -o crypt/map.re2dworld",
	},
	"verify": {"re2dlab verify crypt --poses 200 --seed 7"},
	"import": {
		"re2dlab import my.wad --iwad freedoom2.wad --map MAP01 -o my",
		"re2dlab import game.pk3 -o game",
		"re2dlab import town.tmx -o town",
	},
	"golden check":   {"re2dlab golden check crypt"},
	"golden approve": {"re2dlab golden approve crypt hall"},
	"golden diff":    {"re2dlab golden diff before.png after.png"},
	"bench":          {"re2dlab bench crypt --spin -o run.json"},
	"compare":        {"re2dlab compare crypt --eval '$.re2dWorld.post({bloom:0})' -o change.html"},
	"frame": {
		"re2dlab frame crypt --time 2",
		"re2dlab frame crypt --target depth -o depth.exr",
	},
	"report": {
		"re2dlab report run.json -o run.html",
		"re2dlab report after.json --base before.json -o change.html",
	},
	"new": {
		"re2dlab new crypt",
		"re2dlab new station --from final_acceptance",
	},
	"shaders": {"re2dlab shaders glsl"},
	"build": {
		"re2dlab build --project crypt --out mygame",
		"re2dlab build --entry game/main.js --add ../art --out mygame",
		"re2dlab build --project crypt --relink player",
	},
	"completion": {
		"re2dlab completion bash > ~/.local/share/bash-completion/completions/re2dlab",
		"re2dlab completion fish > ~/.config/fish/completions/re2dlab.fish",
	},
}

// describe completes the help.
func describe(app *kong.Kong) error {
	app.Model.Help = "A render lab for 2.5D worlds. SCENE is a folder, a map file or the name of a built-in scene."
	for _, node := range append(app.Model.Leaves(true), app.Model.Node) {
		if lines := examples[node.Path()]; lines != nil {
			text := strings.Join(lines, "\n\t")
			if runtime.GOOS == "windows" {
				text = strings.ReplaceAll(text, "'", `"`) // cmd knows no other quotes
			}
			node.Detail = strings.TrimSpace(node.Detail + "\n\nExamples:\n\n\t" + text)
		}
	}
	return nil
}
