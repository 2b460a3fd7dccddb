// `$.layers`, as lab/re2d.d.ts describes it. Like the prelude, it only converts and asks Go.

/** @typedef {(op: string, args?: unknown) => any} Ask */

/** @type {(value: unknown) => unknown} */
const both = (value) => (typeof value === "number" ? [value, value] : value);

/**
 * @param {Ask} ask
 * @param {Ask} askFromCaller for operations that take a path
 */
export function makeLayers(ask, askFromCaller) {
  /** @type {(op: string, props: any, wrap?: (props: unknown) => unknown) => any} */
  function askWithProps(op, props, wrap = (/** @type {unknown} */ same) => same) {
    if (typeof props?.frame === "string") props = { ...props, frame: undefined, frameName: props.frame };
    return (props?.texture || props?.sheet ? askFromCaller : ask)(op, wrap(props ?? {}));
  }

  /** @param {number} key */
  function sprite(key) {
    const info = () => ask("layers.spriteInfo", { key });
    /** @type {(props: unknown) => unknown} */
    const set = (props) => (askWithProps("layers.set", props, (props) => ({ key, props })), self);
    /** @type {unknown} */
    const self = {
      info,
      toJSON: info,
      set,
      /** @type {(x: number, y: number) => unknown} */
      at: (x, y) => set({ x: x ?? null, y: y ?? null }),
      /** @type {(from?: number | string | object, to?: number, fps?: number) => unknown} */
      play: (from = {}, to = undefined, fps = undefined) => set({ play: typeof from === "number" ? { from, to, fps } : from }),
      stop: () => set({ playing: false }),
      remove: () => void ask("layers.remove", { key }),
    };
    return self;
  }

  /** @type {(slot: number, which: number | string) => unknown} */
  function layer(slot, which) {
    const ref = typeof which === "string" ? { slot, name: which } : { slot, layer: which ?? null };
    const info = () => ask("layers.layer", ref);
    /** @type {(x: number, y: number, width: number, height: number) => number[]} */
    const read = (x, y, width, height) => ask("layers.read", { ...ref, x, y, width, height });
    /** @type {(x: number, y: number, width: number, height: number, tiles: number[]) => unknown} */
    const put = (x, y, width, height, tiles) => (ask("layers.write", { ...ref, x, y, width, height, tiles }), self);
    /** @type {unknown} */
    const self = {
      info,
      toJSON: info,
      /** @param {any} props */
      set: (props) => (ask("layers.layer", { ...ref, set: { ...props, parallax: both(props?.parallax) } }), self),
      /** @type {(...args: number[]) => unknown} */
      tile: (x, y, ...tile) => (tile.length ? put(x, y, 1, 1, tile) : read(x, y, 1, 1)[0]),
      read,
      /** @type {(x: number, y: number, width: number, tiles: ArrayLike<number>) => unknown} */
      write(x, y, width, tiles) {
        if (tiles?.length % width !== 0) throw new RangeError(`write takes whole rows, and ${tiles?.length} tiles are not rows of ${width}`);
        return put(x, y, width, tiles.length / width, Array.from(tiles));
      },
      /** @type {(x: number, y: number, width: number, height: number, tile: number) => unknown} */
      fill: (x, y, width, height, tile) => put(x, y, width, height, [tile]),
    };
    info();
    return self;
  }

  /** @param {number} slot */
  function scene(slot) {
    const info = () => ask("layers.scene", { slot });
    /** @type {unknown} */
    const self = {
      info,
      toJSON: info,
      /** @param {unknown} props */
      set: (props) => (ask("layers.scene", { slot, set: props ?? {} }), self),
      /** @param {number | string} which */
      layer: (which) => layer(slot, which),
      objects: () => ask("layers.objects", { slot }),
      show: () => (ask("layers.show", { slot }), self),
      unload: () => void ask("layers.unload", { slot }),
    };
    info();
    return self;
  }

  /** @type {(op: string) => (value?: unknown) => unknown} */
  const setting = (op) => (value) => (value === undefined ? ask(op) : (ask(op, value), layers));
  const info = () => ask("layers.info");

  /** @type {Record<string, any>} */
  const layers = {
    /** @type {(path: string, slot?: number) => unknown} */
    load: (path, slot = 0) => (askFromCaller("layers.load", { path, slot }), scene(slot)),
    /** @type {(spec: any, slot?: number) => unknown} */
    create: (spec, slot = 0) => (askFromCaller("layers.create", { ...spec, tile: both(spec?.tile ?? 16), slot }), scene(slot)),
    /** @param {number} [slot] */
    scene: (slot = info().shown ?? 0) => scene(slot),
    hide: () => (ask("layers.show"), layers),
    camera: setting("layers.camera"),
    view: setting("layers.view"),
    fade: setting("layers.fade"),
    /** @param {unknown} props */
    sprite: (props) => sprite(askWithProps("layers.sprite", props)),
    /** @param {unknown} props */
    hud: (props) => sprite(askWithProps("layers.hud", props)),
    info,
    toJSON: info,
  };
  return layers;
}
