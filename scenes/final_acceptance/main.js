// Pump station 07. E opens and shuts the door, F fires, L sends the lift.
// The script says what happens; all drawing, light and shadow are the renderer's.

$.re2dWorld.load("station.re2dmap").post({ bloom: 0.35, tone: true });
$.input.controls("walk");

/** Where the rifle ends, in metres from the pig's feet. */
const MUZZLE = { right: 0.285, ahead: 0.82, up: 0.85 };
const FLASH_SECONDS = 0.12;
const RECOIL_SECONDS = 0.3;
const RANGE = 40;

/** The north gallery's pig walks between these two values of x, at this many metres a second. */
const BEAT = { west: -3, east: 2, y: 16.75, speed: 0.8 };

let firedAt = -Infinity;

/** The lower pig fires: a flame, a light that dies by itself, and a hole where the bullet lands. */
function fire() {
  const gunner = $("#gunner");
  const { x, y, h, yaw } = gunner.info();
  const east = Math.sin((yaw * Math.PI) / 180);
  const north = Math.cos((yaw * Math.PI) / 180);
  /** @param {number} beyond metres past the muzzle */
  const along = (beyond) => ({
    x: x + north * MUZZLE.right + east * (MUZZLE.ahead + beyond),
    y: y - east * MUZZLE.right + north * (MUZZLE.ahead + beyond),
    h: h + MUZZLE.up,
  });

  firedAt = $.time();
  gunner.re2dMotion("fire");
  $("#muzzle, #flame").remove();
  $("<light>", { id: "muzzle", ...along(0.35), radius: 7, color: "#ffc878", intensity: 3, life: FLASH_SECONDS });
  $("<sprite>", {
    id: "flame", ...along(0.15), texture: "art/flash.png", blend: "additive", glow: 3,
    size: [0.7, 0.7], pivot: [0.5, 0.5], align: "screen", life: FLASH_SECONDS,
  });

  const aim = along(RANGE);
  const hit = $.world.raycast(along(0), { ...aim, x: aim.x + 4 * (Math.random() - 0.5), h: aim.h + 4 * Math.random() });
  if (hit) $("<decal>", { surface: hit.surface, u: hit.u, v: hit.v, texture: "art/bullet-hole.png", size: [0.16, 0.16] });
}
Object.assign(globalThis, { fire });

$.update(() => {
  if ($.input.pressed("e")) $("#red").toggle();
  if ($.input.pressed("l")) $("#lift").toggle();
  if ($.input.pressed("f")) fire();
  if ($.time() - firedAt > RECOIL_SECONDS) $("#gunner").re2dMotion("gun");

  const length = BEAT.east - BEAT.west;
  const walked = ($.time() * BEAT.speed) % (2 * length);
  $("#patrol").at(BEAT.east - Math.abs(length - walked), BEAT.y).yaw(walked < length ? 90 : 270);
});
