// `$`, as lab/re2d.d.ts describes it. Nothing here holds the world's state: each call converts
// its arguments and asks Go.

import { makeLayers } from "re2d:layers";

const globals = /** @type {Record<string, any>} */ (/** @type {unknown} */ (globalThis));
/** @type {(op: string, json?: string, stack?: string) => string | null} */
const host = globals.__host;
delete globals.__host;
const { parse, stringify } = JSON;

// QuickJS makes a built-in method at its first use, and loses it for good if memory has run out just then.
for (const type of [Array, Map, Set, String, Promise, Error]) Object.getOwnPropertyDescriptors(type.prototype);

/** @type {(op: string, args?: unknown, stack?: string) => any} */
const ask = (op, args = {}, stack = "") => {
  const answer = host(op, stringify(args), stack) ?? "null";
  if (answer[0] === "!") throw new Error(answer.slice(1));
  return parse(answer);
};

/**
 * For operations that take a path, which is relative to the file that calls.
 * @type {(op: string, args: unknown) => any}
 */
const askFromCaller = (op, args) => ask(op, args, new Error().stack);

/** @param {any} error */
function fail(error) {
  const place = error?.fileName ? `at ${error.fileName}:${error.lineNumber}:${error.columnNumber}\n` : "";
  host("fail", String(error), (error?.stack ?? "") + place);
}

/**
 * Asks an operation that takes a node's properties, after writing out their short forms.
 * @type {(op: string, args: object, props: any) => any}
 */
function askWithProps(op, args, props) {
  if (typeof props?.size === "number") props = { ...props, size: [props.size, props.size] };
  if (typeof props?.flicker === "boolean") props = { ...props, flicker: props.flicker ? {} : { rate: 0 } };
  if (typeof props?.frame === "string") props = { ...props, frame: undefined, frameName: props.frame };
  return (props?.texture || props?.character || props?.sheet ? askFromCaller : ask)(op, { ...args, props });
}

/** @typedef {{tag: string, key: number, id: string}} Ref */

/** A list of lights, sprites, decals and movers. A setter applies to all; a getter reads the first. */
class Nodes {
  /** @type {Ref[]} */
  #refs;

  /** @param {Ref[]} refs */
  constructor(refs) {
    this.#refs = refs;
  }

  get length() {
    return this.#refs.length;
  }

  /** @param {number} index */
  eq(index) {
    const ref = this.#refs.at(index);
    return new Nodes(ref ? [ref] : []);
  }

  *[Symbol.iterator]() {
    for (const ref of this.#refs) yield new Nodes([ref]);
  }

  /** @param {(node: Nodes, index: number) => void} visit */
  each(visit) {
    [...this].forEach((node, index) => visit(node, index));
    return this;
  }

  info() {
    return this.#refs.length ? ask("info", this.#refs[0]) : null;
  }

  exists() {
    return this.#refs.some((ref) => ask("exists", ref));
  }

  toJSON() {
    return [...this].filter((node) => node.exists()).map((node) => node.info());
  }

  remove() {
    for (const ref of this.#refs) ask("remove", ref);
    return this;
  }

  /** @param {Record<string, unknown>} props */
  set(props) {
    for (const ref of this.#refs) askWithProps("set", ref, props);
    return this;
  }

  /** @type {(x: number, y: number, h?: number) => Nodes} */
  at(x, y, h) {
    return this.set({ x: x ?? null, y: y ?? null, h });
  }

  /** @param {number[]} angles yaw and pitch */
  aim(...angles) {
    if (angles.length > 0) return this.set({ yaw: angles[0] ?? null, pitch: angles[1] });
    const info = this.info();
    return info ? { yaw: info.yaw, pitch: info.pitch } : undefined;
  }

  /** @type {(u: number, v: number) => Nodes} */
  atUV(u, v) {
    return this.set({ u: u ?? null, v: v ?? null });
  }

  /** @type {(from?: number | string | object, to?: number, fps?: number) => Nodes} */
  play(from = {}, to = undefined, fps = undefined) {
    return this.set({ play: typeof from === "number" ? { from, to, fps } : from });
  }

  stop() {
    return this.set({ playing: false });
  }

  frameCount() {
    return this.info()?.frameCount;
  }

  /** @type {(fraction?: number, seconds?: number) => Nodes} */
  open(fraction = 1, seconds = undefined) {
    for (const ref of this.#refs) ask("move", { ...ref, fraction, seconds });
    return this;
  }

  /** @param {number} [seconds] */
  close(seconds) {
    return this.open(0, seconds);
  }

  /** @param {number} [seconds] */
  toggle(seconds) {
    return this.each((node) => node.open(node.info().target > 0 ? 0 : 1, seconds));
  }
}

// Methods that read one property without arguments, and set it with one (or several, for a list).
const properties = {
  height: "h", color: "color", tint: "color", radius: "radius", intensity: "intensity", shadow: "shadow",
  flicker: "flicker", life: "life", yaw: "yaw", re2dMotion: "motion", scale: "scale", opacity: "opacity",
  visible: "visible", texture: "texture", material: "material", blend: "blend", glow: "glow", size: "size",
  pivot: "pivot", align: "align", flipX: "flipX", flipY: "flipY", cutoff: "cutoff", filter: "filter",
  depthWrite: "depthWrite", sheet: "sheet", frameGrid: "frameGrid", frame: "frame", frameRect: "frameRect",
  playing: "playing", angle: "angle", onSurface: "surface", cone: "cone",
};
for (const [method, key] of Object.entries(properties)) {
  /** @type {(this: Nodes, ...args: unknown[]) => unknown} */
  const value = function (...args) {
    if (args.length === 0) return this.info()?.[key];
    return this.set({ [key]: args.length > 1 ? args : (args[0] ?? null) });
  };
  Object.defineProperty(Nodes.prototype, method, { value });
}

/** @type {(selector: string | Nodes, props?: Record<string, unknown>) => Nodes} */
function $(selector, props) {
  if (typeof selector === "string" && selector.trimStart().startsWith("<")) {
    const { id, ...rest } = props ?? {};
    return new Nodes([askWithProps("create", { selector, id }, rest)]);
  }
  const nodes = selector instanceof Nodes ? selector : new Nodes(ask("select", { selector }));
  return props === undefined ? nodes : nodes.set(props);
}

/** @type {(() => unknown)[] | null} */
let readies = [];
/** @type {((dt: number) => unknown)[]} */
let updates = [];
/**
 * The functions that have been dropped since the last sweep, each with the length of `updates` at that time.
 * @type {Map<unknown, number>}
 */
const dropped = new Map();
/** The updates of this frame that have not finished. */
const running = new Set();

/** @type {<F>(name: string, fn: F) => F} */
function wantFunction(name, fn) {
  if (typeof fn !== "function") throw new TypeError(`${name} takes a function`);
  return fn;
}

/**
 * Calls a function of the scene's, and reports its failure, whether that comes now or after an await.
 * @type {(call: () => unknown, done?: (failed: boolean) => void) => void}
 */
function attempt(call, done = () => {}) {
  /** @param {unknown} error */
  const failed = (error) => (done(true), fail(error));
  try {
    const result = call();
    if (result instanceof Promise) result.then(() => done(false), failed);
    else done(false);
  } catch (error) {
    failed(error);
  }
}

/** @param {() => unknown} fn */
$.ready = (fn) => {
  if (readies) readies.push(wantFunction("$.ready", fn));
  else attempt(wantFunction("$.ready", fn));
};

/** @param {(dt: number) => unknown} fn */
$.update = (fn) => {
  updates.push(wantFunction("$.update", fn));
  return () => drop(fn);
};

/** @type {() => number} */
$.time = () => ask("time");

/**
 * A function that reads a setting without an argument, and changes what it is given with one.
 * @type {(op: string, wrap?: (value: any) => unknown) => (value?: unknown) => any}
 */
const setting = (op, wrap = (value) => value) => (value) => {
  const now = ask(op, value === undefined ? {} : wrap(value));
  return value === undefined ? now : $.re2dWorld;
};

/** @type {(p: any) => unknown} */
const point = (p) => (p && typeof p === "object" ? { x: p.x, y: p.y, h: p.h } : p);

$.world = {
  /** @type {(x: number, y: number) => unknown} */
  cellAt: (x, y) => ask("cellAt", { x, y, h: 0 }),
  /** @type {(x: number, y: number, h: number) => unknown} */
  spanAt: (x, y, h) => ask("spanAt", { x, y, h }),
  /** @type {(x: number, y: number, h: number) => unknown} */
  lightAt: (x, y, h) => ask("lightAt", { x, y, h }),
  /** @type {(x: number, y: number, h: number) => unknown} */
  surfaceAt: (x, y, h) => ask("surfaceAt", { x, y, h }),
  /** @type {(from: unknown, to: unknown) => unknown} */
  raycast: (from, to) => ask("raycast", { from: point(from), to: point(to) }),
  /** @type {(x: number, y: number, radius: number, bottom: number, top: number) => unknown} */
  blocked: (x, y, radius, bottom, top) => ask("blocked", { x, y, radius, bottom, top }),
};

/** @type {Record<string, any>} */
const re2dWorld = {
  /** @param {string} path */
  load(path) {
    askFromCaller("load", { path });
    return re2dWorld;
  },
  camera: setting("camera"),
  lighting: setting("lighting", (o) => (typeof o?.shadows === "boolean" ? { ...o, shadows: o.shadows ? "quality" : "none" } : o)),
  orbit: setting("orbit"),
  post: setting("post"),
  /** @param {string} name */
  preset: (name) => (ask("preset", { name }), re2dWorld),
  /** @type {(name: string, spec?: unknown) => unknown} */
  material(name, spec) {
    const now = askFromCaller("material", { name, spec });
    return spec === undefined ? now : re2dWorld;
  },
  /** @param {string} room */
  span(room) {
    const info = () => ask("room", { room });
    /** @type {(key: string) => (value?: unknown) => unknown} */
    const part = (key) => (value) => (value === undefined ? info()[key] : (ask("room", { room, [key]: value }), span));
    /** @type {unknown} */
    const span = { info, light: part("light"), fog: part("fog"), toJSON: info };
    info();
    return span;
  },
  debug: {
    view: setting("view", (name) => ({ name })),
    culling: setting("culling", (on) => ({ on })),
    caching: setting("caching", (on) => ({ on })),
    /** @type {(name: string, value?: number) => unknown} */
    parameter(name, value) {
      const now = ask("parameter", { name, value });
      return value === undefined ? now : re2dWorld;
    },
    /** @type {(name: string, value: number) => unknown} */
    plot: (name, value) => (ask("plot", { name, value }), re2dWorld),
    counters: () => ask("counters"),
    renderStats: () => ask("renderStats"),
    visibility: () => ask("visibility"),
    /** @type {(x: number, y: number) => unknown} */
    explain: (x, y) => ask("explain", { x, y }),
    /** @type {(x: number, y: number) => unknown} */
    valueAt: (x, y) => ask("valueAt", { x, y }),
    /** @param {string | number} place */
    whyHidden: (place) => ask("whyHidden", typeof place === "number" ? { cell: place } : { room: place ?? null }),
    /** @type {(light: string | Nodes, x: number, y: number, h: number) => unknown} */
    whyUnlit: (light, x, y, h) => ask("whyUnlit", { x, y, h, ...(light instanceof Nodes ? { key: light.info()?.key } : { id: light }) }),
    freeze: setting("freeze", (on) => ({ on })),
  },
  toJSON: () => ask("worldInfo"),
  info: () => ask("worldInfo"),
};
$.re2dWorld = re2dWorld;

$.layers = makeLayers(ask, askFromCaller);

$.re2dSprite = {
  /** @type {(character: string, props?: object) => Nodes} */
  from: (character, props) => $("<re2dsprite>", { ...props, character: character ?? null }),
};

/** @type {(state: string) => (key: string) => boolean} */
const keyIs = (state) => (key) => ask("key", { key })[state];

$.input = {
  down: keyIs("down"),
  pressed: keyIs("pressed"),
  released: keyIs("released"),
  /** @type {(negative: string, positive: string) => number} */
  axis: (negative, positive) => Number(keyIs("down")(positive)) - Number(keyIs("down")(negative)),
  mouse: () => ask("mouse"),
  text: () => ask("text"),
  /** @param {string} [mode] */
  controls: (mode) => ask("controls", { mode }),
  /** @param {object} [build] */
  walker: (build = {}) => ask("walker", build),
};

$.window = {
  /** @param {string} [title] */
  title: (title) => ask("window", { title }).title,
  size() {
    const { width, height } = ask("window");
    return { width, height };
  },
  /** @param {boolean} [fullscreen] */
  fullscreen: (fullscreen) => ask("window", { fullscreen }).fullscreen,
  /** @param {string} [cursor] */
  cursor: (cursor) => ask("window", { cursor }).cursor,
  /** @type {(event: string, fn: (size: object) => unknown) => () => void} */
  on(event, fn) {
    if (event !== "resize") throw new TypeError(`$.window.on: there is no event ${stringify(event)}, only "resize"`);
    wantFunction("$.window.on", fn);
    let last = $.window.size();
    return $.update(() => {
      const { width, height } = $.window.size();
      if (width === last.width && height === last.height) return;
      last = { width, height };
      return fn({ width, height, w: width, h: height });
    });
  },
};

/** @type {(value: unknown) => string} */
function asJSON(value) {
  return stringify(value, (_, v) => (typeof v === "bigint" || v instanceof Error ? String(v) : v)) ?? "null";
}

/** @type {(level: string) => (...values: unknown[]) => void} */
const logger = (level) => (...values) => {
  const words = values.map((value) => {
    try {
      return value && typeof value === "object" && !(value instanceof Error) ? asJSON(value) : String(value);
    } catch {
      return String(value); // it refers to itself
    }
  });
  ask("log", { level, text: words.join(" ") });
};

globals.$ = $;
globals.console = { log: logger("info"), info: logger("info"), debug: logger("info"), warn: logger("warning"), error: logger("error") };

/** @type {(condition: unknown, message?: string) => void} */
globals.assert = (condition, message) => {
  if (!condition) throw new Error(message ? `assertion failed: ${message}` : "assertion failed");
};

// What Go calls.
Object.defineProperty(globals, "__lab", {
  value: Object.freeze({
    /** @param {string} name */
    start(name) {
      const begin = () => {
        const waiting = readies ?? [];
        readies = null;
        for (const fn of waiting) attempt(fn);
      };
      (name ? import(name) : Promise.resolve()).then(begin).catch(fail);
    },
    /** @param {number} dt */
    update(dt) {
      running.clear();
      sweep();
      // What this frame adds or drops takes effect in the next.
      for (let i = 0, count = updates.length; i < count; i++) {
        const fn = updates[i];
        running.add(fn);
        attempt(() => fn(dt), (failed) => (failed ? drop(fn) : running.delete(fn)));
      }
    },
    dropUnfinished() {
      running.forEach(drop);
      sweep();
    },
    /** @param {unknown} value */
    show(value) {
      if (value instanceof Promise) value.then((result) => host("result", asJSON(result))).catch(fail);
      else host("result", asJSON(value));
    },
  }),
});

/** @param {unknown} fn */
function drop(fn) {
  dropped.set(fn, updates.length);
}

/** Takes out all dropped functions in one pass. One that was given again after its drop stays. */
function sweep() {
  if (dropped.size === 0) return;
  updates = updates.filter((fn, i) => i >= (dropped.get(fn) ?? 0));
  dropped.clear();
}
