// A village at dusk, from a Tiled map. I, J, K and L walk a character; 1, 2 and 3 choose which, and 0 lets go.
// The tile in column c and row r covers x from c to c + 1 and y from -r - 1 to -r.

const world = $.re2dWorld.load("art/riverside.tmx");
const CHEST = 0.8;
world.orbit({ x: 18, y: -15, h: CHEST, distance: 33, yaw: 10, pitch: -27, fov: 44 });
world.preset("miniature").post({ saturation: 1, maxBlur: 6 }).lighting({ distanceFade: false });
$.input.controls("orbit");

$("<light#sun>", { type: "sun", yaw: 42, pitch: -33, color: "#ffa470", intensity: 0.8 });

const SPEED = 1.5, STEP = 0.45, RADIUS = 0.25, TALL = 1.5;
/** The first frame of a sheet's row, by the quarter turns from walking away from the camera. */
const ROWS = [12, 8, 0, 4];

class Walker {
  /**
   * @param {string} name
   * @param {number[][]} route columns and rows, walked there and back
   */
  constructor(name, route) {
    this.route = [...route, ...route.slice(1, -1).reverse()].map(([column, row]) => ({ x: column, y: -row }));
    this.next = 1;
    this.heading = 180;
    this.x = this.route[0].x;
    this.y = this.route[0].y;
    this.h = $.world.spanAt(this.x, this.y, 6)?.floor ?? 0;
    this.body = $("<billboard>", { id: name, texture: `art/${name}.png`, filter: "nearest", color: "#e0dce4" }).frameGrid(4, 4).size(1.25, 2).pivot(0.5, 29 / 30);
    this.shade = $("<decal>", { texture: "art/shade.png", size: 1 });
  }

  /**
   * Takes a step unless a wall, a cliff or the river is in the way, and says whether it did.
   * @param {number} dx
   * @param {number} dy
   */
  step(dx, dy) {
    const x = this.x + dx, y = this.y + dy;
    const floor = $.world.spanAt(x, y, this.h + STEP)?.floor;
    if (floor === undefined || floor < this.h - STEP || $.world.blocked(x, y, RADIUS, floor + STEP, floor + TALL)) return false;
    Object.assign(this, { x, y, h: floor });
    return true;
  }

  /**
   * @param {{x: number, y: number}} way of any length
   * @param {number} metres
   */
  walk(way, metres) {
    const length = Math.hypot(way.x, way.y);
    const dx = (way.x / length) * metres, dy = (way.y / length) * metres;
    if (length > 0) this.heading = (Math.atan2(dx, dy) * 180) / Math.PI;
    const moved = length > 0 && (this.step(dx, dy) || this.step(dx, 0) || this.step(0, dy));
    const first = ROWS[Math.round((this.heading - world.camera().yaw) / 90) & 3];
    if (moved) this.body.play(first, first + 3, 7);
    else this.body.frame(first);
    const { x, y, h } = this;
    this.body.at(x, y, h);
    const ground = $.world.raycast({ x, y, h: h + STEP }, { x, y, h: h - STEP });
    if (ground) this.shade.onSurface(ground.surface).atUV(ground.u, ground.v);
  }

  /** @param {number} dt */
  stroll(dt) {
    const way = { x: this.route[this.next].x - this.x, y: this.route[this.next].y - this.y };
    if (Math.hypot(way.x, way.y) < 0.2) this.next = (this.next + 1) % this.route.length;
    this.walk(way, SPEED * dt);
  }
}

const walkers = [
  new Walker("scout", [[18.2, 17], [28, 17], [28, 15.8]]),
  new Walker("witch", [[12.2, 14.2], [12.2, 16.8], [7, 16.8], [7, 15.2], [12, 15.6], [12, 4.6]]),
  new Walker("angler", [[26, 18.4], [26, 21.5], [21.7, 21.5]]),
];
/** @type {Walker | undefined} */
let chosen;

/**
 * The way that the keys ask for, as the camera sees it.
 * @returns {{x: number, y: number}}
 */
function steering() {
  const right = $.input.axis("j", "l"), ahead = $.input.axis("k", "i"), yaw = (world.camera().yaw * Math.PI) / 180;
  return { x: right * Math.cos(yaw) + ahead * Math.sin(yaw), y: ahead * Math.cos(yaw) - right * Math.sin(yaw) };
}

const airy = { align: /** @type {const} */ ("screen"), depthWrite: false };
const fireflies = Array.from({ length: 36 }, () => ({
  x: 11 + 17 * Math.random(), y: -9 - 17 * Math.random(), phase: 100 * Math.random(),
  node: $("<billboard>", { ...airy, texture: "art/firefly.png", blend: "additive", glow: 2.5, size: 0.14 }),
}));
const PUFFS = 6;
const smoke = [{ x: 8.3, y: -10.9 }, { x: 29.3, y: -11.8 }].flatMap((chimney) =>
  Array.from({ length: PUFFS }, (_, i) => ({ ...chimney, phase: i / PUFFS, node: $("<billboard>", { ...airy, texture: "art/smoke.png", blend: "translucent" }) })));

let focused = 0;

/** Keeps what the camera looks at sharp and clear of haze, as the wheel moves in and out. */
function focus() {
  const { distance } = world.orbit();
  if (Math.abs(distance - focused) < 0.01) return;
  focused = distance;
  world.post({ focusDistance: distance, focusRange: distance / 3.6 });
  world.span("outside").fog({ color: "#6c5280", density: 0.012, start: distance - Math.min(distance, 4) });
}

/** @param {number} dt */
function update(dt) {
  focus();
  for (const key of [0, 1, 2, 3]) if ($.input.pressed(String(key))) chosen = walkers[key - 1];
  for (const walker of walkers) {
    if (walker === chosen) walker.walk(steering(), 2 * SPEED * dt);
    else walker.stroll(dt);
  }
  if (chosen) {
    const at = world.orbit(), k = 1 - Math.exp(-4 * dt);
    world.orbit({ x: at.x + k * (chosen.x - at.x), y: at.y + k * (chosen.y - at.y), h: at.h + k * (chosen.h + CHEST - at.h) });
  }
  for (const { x, y, phase, node } of fireflies) {
    const t = phase + $.time();
    node.at(x + Math.sin(0.4 * t), y + Math.cos(0.31 * t), 0.9 + 0.6 * Math.sin(0.53 * t)).opacity(Math.max(0, Math.sin(1.1 * t)));
  }
  for (const { x, y, phase, node } of smoke) {
    const age = (phase + $.time() / 7) % 1;
    node.at(x + 1.6 * age * age, y, 5 + 2.2 * age).size(0.6 + 1.2 * age).opacity(0.45 * Math.sin(Math.PI * Math.sqrt(age)));
  }
}
update(0);
$.update(update);
