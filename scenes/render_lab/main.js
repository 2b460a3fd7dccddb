// Twenty-two exhibits. N and P go to the next and the previous one; E moves the door of 5, F fires in 17.

$.re2dWorld.load("exhibits.re2dmap").post({ bloom: 0.3, tone: true });
$.input.controls("walk");

const EXHIBITS = [
  "bright room", "dark room", "red room", "corridor", "door", "stairs", "upper floor", "room over room", "bridge", "slope",
  "window", "fog room", "emissive wall", "normal-mapped wall", "16 dynamic lights", "moving light", "muzzle flash",
  "Re2DSprites", "sprites above and below", "transparent surfaces", "spots", "cut-out shadows",
];
let visiting = 0;

/** @param {number} step how many exhibits to go on by */
function visit(step) {
  visiting = (visiting + step + EXHIBITS.length) % EXHIBITS.length;
  const north = visiting % 2 === 0;
  $.re2dWorld.camera({ x: 10 * Math.floor(visiting / 2), y: north ? 2 : -2, h: 1.65, yaw: north ? 0 : 180, pitch: 0 });
  $.window.title(`Render lab: ${visiting + 1}. ${EXHIBITS[visiting]}`);
}

/**
 * A spark that shows where a light is.
 * @param {{x: number, y: number, h: number}} at
 * @param {string} color
 * @param {number} size metres
 */
const spark = (at, color, size) => $("<sprite>", { ...at, material: "bulb", color, size: [size, size], pivot: [0.5, 0.5], align: "screen" });

// 15: a grid of four by four.
const COLORS = ["#ff3030", "#30ff60", "#4060ff", "#ffd020", "#ff30d0", "#20e0ff", "#ff8020"];
for (let i = 0; i < 16; i++) {
  const at = { x: 67.15 + 1.9 * (i % 4), y: 4.6 + 1.55 * Math.floor(i / 4), h: 0.55 };
  const color = COLORS[i % COLORS.length];
  $("<light>", { id: `lights-${i + 1}`, ...at, radius: 1.7, color, intensity: 2.2, shadow: false });
  spark(at, color, 0.25);
}

// 16: a circle on the plan, at a radian a second.
const ORBIT = { x: 70, y: -6.8, h: 1.3, radius: 0.9 };
const ember = spark({ x: ORBIT.x, y: ORBIT.y, h: ORBIT.h }, "#ffffff", 0.4);

/** 17: the offsets are those of the muzzle of a pig whose yaw is 235°. */
function fire() {
  const pig = $("#flash-pig").re2dMotion("gun").re2dMotion("fire");
  const { x, y } = pig.info();
  const muzzle = { x: x - 0.96, y: y - 0.32, h: 0.85 };
  $("<light>", { ...muzzle, y: muzzle.y - 0.3, radius: 6, color: "#ffc878", intensity: 3, life: 0.1 });
  spark(muzzle, "#ffffff", 0.7).life(0.1);
}
Object.assign(globalThis, { fire });

$.update(() => {
  if ($.input.pressed("n")) visit(1);
  if ($.input.pressed("p")) visit(-1);
  if ($.input.pressed("e")) $("#door").toggle();
  if ($.input.pressed("f")) fire();

  const x = ORBIT.x + ORBIT.radius * Math.cos($.time());
  const y = ORBIT.y + ORBIT.radius * Math.sin($.time());
  $("#orbit-lamp").at(x, y);
  ember.at(x, y, ORBIT.h);
});
