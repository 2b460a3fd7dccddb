package scenetest

// Everything is a small map with one of each thing that a renderer can get wrong: storeys, a
// well, a bridge, slopes, stairs, sky, slanted and thin walls, each blend and each mover.
const Everything = `{
	"start": {"x": 1, "y": 1, "yaw": 55},
	"materials": {
		"brick": {"albedo": "art/brick.png", "normal": "art/brick_n.png", "size": [2, 2]},
		"tech": {"albedo": "art/tech-wall.png", "emissive": "art/tech-wall_e.png", "size": [2, 3]},
		"grate": {"albedo": "art/grate.png", "blend": "masked"},
		"plant": {"albedo": "art/plant.png", "blend": "masked"},
		"smoke": {"albedo": "art/smoke.png", "blend": "translucent"},
		"flash": {"albedo": "art/flash.png", "blend": "additive"},
		"glass": {"color": "#80c0ff", "blend": "translucent", "opacity": 0.3},
		"ochre": {"color": "#c09040"}
	},
	"rooms": [
		{"id": "hall", "polygon": BOX(0,0,10,8), "floor": 0, "ceiling": 4, "wallMaterial": "brick", "light": 0.4},
		{"id": "roof", "polygon": BOX(0,0,10,8), "floor": 4.5, "ceiling": 7, "ceilingMaterial": "sky", "light": 0.7},
		{"id": "pond", "in": "hall", "polygon": BOX(7,6,9,7), "floor": -0.6, "water": {"h": -0.1, "material": "glass"}},
		{"id": "shaft", "in": "hall", "polygon": BOX(0,6.5,1.5,8), "floorMaterial": "ochre"},
		{"id": "gate", "polygon": BOX(10,3,10.25,5), "floor": 0, "ceiling": 2.5, "light": 0.5},
		{"id": "steps", "polygon": BOX(10.25,0,16,8), "ceiling": 4, "wallMaterial": "tech", "light": 0.3,
		 "floor": {"from": 0, "to": 1.2, "along": [[12,0], [15,0]], "steps": 4}, "fog": {"color": "#204060", "density": 0.1}},
		{"id": "nook", "polygon": [[2,0], [3.1,-4.3], [8.7,-5.2], [6.2,-2.4], [5,0]], "floor": {"a": 0.05, "b": -0.15, "c": 0.2},
		 "ceiling": {"a": -0.1, "b": 0, "c": 3.3}, "light": {"level": 0.6, "color": "#ffc080"}}
	],
	"openings": [{"polygon": BOX(7,1,9,3), "between": ["hall", "roof"]}],
	"solids": [
		{"id": "bridge", "polygon": BOX(4,0,6,8), "bottom": 2.2, "top": 2.4, "material": "ochre"},
		{"id": "tower", "polygon": [[1.5,4], [2.6,4.4], [1.9,5.3]], "bottom": 4.5, "top": 8},
		{"id": "raft", "polygon": BOX(7.5,1.5,8.5,2.5), "bottom": 0.5, "top": 0.7}
	],
	"walls": [
		{"id": "pane", "from": [2,5], "to": [3,7], "bottom": 0, "top": 2, "material": "glass"},
		{"id": "fence", "from": [6.5,4.5], "to": [9,5.5], "bottom": 0, "top": 1.5, "material": "grate"},
		{"id": "screen", "from": [1,3], "to": [3.3,2.6], "bottom": 0, "top": 1.2, "material": "ochre"}
	],
	"movers": [
		{"id": "door", "kind": "door", "room": "gate"},
		{"id": "lift", "kind": "lift", "room": "shaft", "to": 2},
		{"id": "platform", "kind": "platform", "solid": "raft", "to": 4.5}
	],
	"lights": [
		{"id": "alarm", "x": 8.6, "y": 4, "h": 2, "color": "#ff4020", "radius": 7},
		{"id": "lamp", "x": 2.5, "y": 1, "h": 2.6, "radius": 6},
		{"id": "glow", "x": 13, "y": 5, "h": 2.5, "radius": 5, "color": "#40ff80", "shadow": false}
	],
	"sprites": [
		{"x": 3.5, "y": 4, "material": "plant"}, {"x": 5, "y": 5, "h": 2.4, "material": "plant", "align": "screen"},
		{"x": 10.4, "y": 2.8, "material": "plant", "scale": 2}, {"x": 2.6, "y": 6, "material": "smoke", "scale": 2},
		{"x": 8, "y": 6.5, "material": "smoke", "scale": 1.5, "align": "screen"}, {"x": 9.8, "y": 5.2, "h": 1, "material": "flash"}
	]
}`
