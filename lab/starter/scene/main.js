// Open this folder with "re2dlab .", change any file and save it: the picture follows.
// W, A, S and D walk, the right mouse button turns, and E works the door.

$.re2dWorld.load("map.re2dmap").post({ bloom: 0.3, tone: true });
$.input.controls("walk"); // or "fly"

// $("<light#id>") makes a light. $("#id") finds one, or a sprite or a door, the map's too.
$("<light#wisp>").at(4.9, 5).color("#50d8ff").radius(4.5).intensity(1.6).height(1.7);

// This runs in every frame.
$.update(() => {
  if ($.input.pressed("e")) $("#gate").toggle();

  // The wisp circles the pool, and the shadows of the pillars turn with it.
  const angle = $.time() * 0.7;
  $("#wisp").at(4 + 0.9 * Math.cos(angle), 5 + 0.9 * Math.sin(angle));
});
