/**
 * A scene has one sky at a time. This shows that of the last room under sky that the camera was in.
 * @typedef {{ albedo: string, size: [number, number], filter: "linear" | "nearest" }} SkyMaterial
 * @param {{ material: SkyMaterial, rooms: string[] }[]} skies the first is the one that the map has
 */
function changeSkies(skies) {
  const byRoom = new Map(skies.flatMap((sky) => sky.rooms.map((room) => [room, sky])));
  let shown = skies[0];
  $.update(() => {
    const { x, y, h } = $.re2dWorld.camera();
    const sky = byRoom.get($.world.spanAt(x, y, h)?.room ?? "");
    if (sky && sky !== shown) {
      shown = sky;
      $.re2dWorld.material("sky", sky.material);
    }
  });
}
