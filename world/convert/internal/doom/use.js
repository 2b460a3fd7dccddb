/**
 * E works the door, lift or switch in front of the camera, or else the lift under it.
 * A lift comes back by itself.
 * @param {[number, number, number, number, string[]][]} lines the two ends of each, and its movers
 */
function workMovers(lines) {
  const reach = 2.5; // metres
  const liftWaits = 3; // seconds
  /** @type {Map<string, number>} when each lift that is away starts back */
  const returns = new Map();

  function inFront() {
    const { x, y, h, yaw } = $.re2dWorld.camera();
    const dx = Math.sin((yaw * Math.PI) / 180);
    const dy = Math.cos((yaw * Math.PI) / 180);
    const wall = $.world.raycast({ x, y, h }, { x: x + dx * reach, y: y + dy * reach, h });
    let nearest = (wall?.kind === "wall" ? wall.distance : reach) + 0.01;
    const under = $.world.spanAt(x, y, h)?.room.replace("sector", "lift");
    let found = under?.startsWith("lift") && $(`#${under}`).length ? [under] : [];
    for (const [x0, y0, x1, y1, movers] of lines) {
      const across = dx * (y1 - y0) - dy * (x1 - x0);
      const distance = ((x0 - x) * (y1 - y0) - (y0 - y) * (x1 - x0)) / across;
      const along = ((x0 - x) * dy - (y0 - y) * dx) / across;
      if (distance >= 0 && distance < nearest && along >= 0 && along <= 1) [nearest, found] = [distance, movers];
    }
    return found;
  }

  $.update(() => {
    for (const id of $.input.pressed("e") ? inFront() : []) {
      const mover = $(`mover#${id}`).toggle();
      if (id.startsWith("lift") && !returns.delete(id)) returns.set(id, $.time() + Number(mover.info()?.seconds) + liftWaits);
    }
    for (const [id, time] of returns) {
      if ($.time() >= time && returns.delete(id)) $(`mover#${id}`).toggle();
    }
  });
}
