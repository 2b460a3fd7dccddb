// A fox runs round a lake without end. The four layers come from one Tiled map; this script only
// moves sprites and the camera, and reads and writes tiles.

const TILE = 16;
const SPEED = 64; // pixels a second
const LEAP = 185;
const GRAVITY = 520;

const layers = $.layers;
const day = layers.load("art/valley.tmx", 0);
const night = layers.load("art/valley.tmx", 1);
for (const name of night.info().names) night.layer(name).set({ tint: name === "embers" ? "#fff" : name === "sky" ? "#5060e8" : "#7080e8" });

const { width: columns, height: rows } = day.info();
const allEmbers = day.layer("embers").read(0, 0, columns, rows);

const fox = { x: 150, y: 256, fall: 0, embers: 0 };
const runner = layers.sprite({ texture: "art/fox.png", frameGrid: [8, 1], pivot: [0.55, 1], layer: 2 });
const birds = [0, 1, 2, 3, 4].map((i) => layers.sprite({ texture: "art/bird.png", frameGrid: [4, 1], layer: 0 }).play({ fps: 6 + i / 2 }));
const fireflies = Array.from({ length: 40 }, (_, i) => layers.sprite({ texture: "art/firefly.png", frameGrid: [4, 1], layer: 2 + (i % 2) }).play({ fps: 3 + (i % 5) }));
const figures = [10, 0, 0, 0].map((frame, i) => layers.hud({ texture: "art/figures.png", frameGrid: [11, 1], frame, x: 6 + 7 * i + 3 * Math.sign(i), y: 6 }));

/** The y of the ground at an x. A brook is one tile deep. @param {number} x */
function groundAt(x) {
  const row = day.layer("ground").read(Math.floor(x / TILE), 0, 1, rows).findIndex((tile) => tile !== 0);
  return (row < 0 ? rows - 1 : row) * TILE;
}

/** @param {number} dt */
function run(dt) {
  const lap = Math.floor(fox.x / (columns * TILE));
  fox.x += SPEED * dt;
  fox.fall += GRAVITY * dt;
  fox.y += fox.fall * dt;
  const floor = groundAt(fox.x);
  if (fox.y >= floor) {
    const jumps = groundAt(fox.x + 26) < floor || groundAt(fox.x + 6) > floor + TILE;
    [fox.y, fox.fall] = [floor, jumps ? -LEAP : 0];
  }
  runner.at(fox.x, fox.y + 1);
  if (fox.fall === 0) runner.play({ fps: 14 });
  else runner.set({ frame: fox.fall < 0 ? 0 : 1 });

  const embers = layers.scene().layer("embers");
  const [column, row] = [Math.floor((fox.x + 6) / TILE) % columns, Math.floor((fox.y - 8) / TILE)];
  if (embers.tile(column, row) !== 0) {
    embers.tile(column, row, 0);
    fox.embers++;
    [...String(fox.embers % 1000).padStart(3, "0")].forEach((digit, i) => figures[i + 1].set({ frame: Number(digit) }));
  }
  if (Math.floor(fox.x / (columns * TILE)) > lap) embers.write(0, 0, columns, allEmbers);
}

/** @param {number} time */
function drift(time) {
  layers.scene().layer("clouds").set({ offset: [-2 * time, 0] });
  birds.forEach((bird, i) => bird.at(150 + 17 * time - 11 * Math.abs(i - 2), 160 + 6 * (i - 2) + 2 * Math.sin(time + i)));
  fireflies.forEach((fly, i) => fly.at(i * 25.6 + 14 * Math.sin(time * 0.5 + i * i), 252 + 22 * Math.sin(time * 0.3 + i * 1.7)));
}

let cameraY = 214;
/** @type {number | undefined} */
let changeAt;
let outdoors = false;

/** Shows the other scene of the bank. */
function changeScene() {
  (layers.info().shown === 0 ? night : day).show();
  if (outdoors) layers.camera({ x: 232, y: 226 });
}

/** Puts a world in front, of which the far layers become the backdrop. */
function stepOut() {
  $.re2dWorld.load("terrace.re2dmap");
  $.re2dWorld.camera({ x: 0, y: -3.5, h: 1.65, yaw: 8, pitch: 3 });
  for (const scene of [day, night]) for (const name of ["scenery", "ground", "embers", "ferns"]) scene.layer(name).set({ visible: false });
  for (const sprite of [runner, ...figures]) sprite.set({ visible: false });
  layers.camera({ x: 232, y: 226 });
  outdoors = true;
}
Object.assign(globalThis, { changeScene, stepOut });

/** @param {number} dt */
function update(dt) {
  if ($.input.pressed("b") && !outdoors) stepOut();
  if ($.input.pressed("n") && changeAt === undefined) {
    layers.fade({ amount: 1, seconds: 0.4 });
    changeAt = $.time() + 0.4;
  }
  if (changeAt !== undefined && $.time() >= changeAt) {
    changeScene();
    layers.fade({ amount: 0, seconds: 0.4 });
    changeAt = undefined;
  }
  drift($.time());
  if (outdoors) return;
  run(dt);
  cameraY += (fox.y - 42 - cameraY) * Math.min(1, 1.5 * dt);
  layers.camera({ x: fox.x + 50, y: cameraY });
}

update(0);
$.update(update);
