// The types of `$`, for editors and tsc. docs/scripting.md is the guide.
// Units are metres, seconds and degrees. X is east, Y north and h up.

/** Makes and finds nodes, and holds the rest of the API. */
declare const $: Re2D.Dollar;
/** Writes to the lab's log. Objects are shown as JSON. */
declare const console: Re2D.Console;
/** The lab's clock, like `Date`. */
declare const performance: { now(): number };
/** Throws unless the condition holds. */
declare function assert(condition: unknown, message?: string): asserts condition;

declare namespace Re2D {
  /** CSS hex: `#rgb` or `#rrggbb`. */
  type Color = string;
  /** Relative to the script that gives it, and inside the scene's folder. */
  type Path = string;
  type Blend = "opaque" | "masked" | "translucent" | "additive";
  type Filter = "linear" | "nearest";
  type Shadows = "none" | "fast" | "quality";
  type Controls = "fly" | "walk" | "orbit" | "off";
  type View =
    | "final" | "cell-id" | "span-id" | "bsp" | "portals" | "depth" | "owner" | "light-level"
    | "dynamic-light-count" | "shadow-mask" | "normal" | "emissive" | "overdraw"
    | "albedo" | "texel-density" | "mip-level";
  type Budget = "maxLights" | "maxLightsPerSpan" | "maxShadowedLights";
  /** A colour in linear light. */
  type RGB = [number, number, number];
  type Creates<Tag extends string> = `<${Tag}>` | `<${Tag}#${string}>`;

  interface Dollar {
    /** Makes a light. One with the id of an older light takes its place, as with every kind of node. */
    (html: Creates<"light">, props?: LightProps & Named): Nodes<LightInfo>;
    /** Makes a flat picture that stands in the world. */
    (html: Creates<"billboard" | "sprite">, props?: SpriteProps & Named): Nodes<SpriteInfo>;
    /** Makes a picture that lies on a surface. The pool holds 512; the oldest gives way. */
    (html: Creates<"decal">, props?: DecalProps & Named): Nodes<DecalInfo>;
    /** Gives one of the map's movers, and throws if there is none with that id. */
    (html: `<${"door" | "lift" | "platform" | "mover"}#${string}>`): Nodes<MoverInfo>;
    /** Finds nodes: `light`, `#id`, `door#red`, `*`, or several of these with commas. */
    (selector: string | Nodes, props?: Props & Named): Nodes;
    /** Calls a function once main.js has run, or at once if it has. */
    ready(fn: () => unknown): void;
    /** Calls a function in every frame until it throws, or until the function returned is called. */
    update(fn: (dt: number) => unknown): () => void;
    /** Seconds on the lab's clock. */
    time(): number;
    world: Queries;
    re2dWorld: World;
    re2dSprite: Sprites;
    layers: Layers;
    input: Input;
    window: Window;
  }

  /** A list of nodes. A setter changes all of them; a getter reads the first, and gives undefined if there is none. */
  interface Nodes<Info = AnyInfo> extends Iterable<Nodes<Info>> {
    readonly length: number;
    /** One node of the list. A negative index counts from the end. */
    eq(index: number): Nodes<Info>;
    each(visit: (node: Nodes<Info>, index: number) => void): this;
    /** Describes the first node, or gives null for an empty list. Throws if the node is gone. */
    info(): Info;
    /** Whether any of the nodes is still in the world. */
    exists(): boolean;
    toJSON(): Info[];
    /** Takes lights, sprites and decals out of the world. */
    remove(): this;
    /** Changes several properties of a node at once, or none if one is wrong. */
    set(props: Props): this;
    /** Moves a light or sprite. A sprite that has never been given a height stands on the lowest floor there. */
    at(x: number, y: number, h?: number): this;
    /** Absolute: of a light, of a character's feet, of a billboard's pivot. */
    height(): number;
    height(h: number): this;
    /** A light's colour, or what multiplies the picture of a sprite or decal. */
    color(): Color;
    color(color: Color): this;
    /** The same as `color`. */
    tint(): Color;
    tint(color: Color): this;
    /** Seconds until a light, sprite or decal is removed; undefined for one that stays. */
    life(): number | undefined;
    life(seconds: number): this;

    /** Light: the distance at which it has faded to nothing. */
    radius(): number;
    radius(metres: number): this;
    /** Light: its strength at its centre. */
    intensity(): number;
    intensity(strength: number): this;
    /** Light: the full angle of a spot, which is soft over its outer fifth. 0, the default, shines all round. */
    cone(): number;
    cone(degrees: number): this;
    /** Spot or sun: the way that its light travels, as for a camera. Without a pitch it keeps its own. */
    aim(): { yaw: number; pitch: number };
    aim(yaw: number, pitch?: number): this;
    /** Light: whether it casts shadows. Sprite: whether its cut-out does. */
    shadow(): boolean;
    shadow(on: boolean): this;
    /** Light: varies its intensity, the same way in every run. `false` steadies it. */
    flicker(): Flicker;
    flicker(flicker: Partial<Flicker> | boolean): this;

    /** The way that a character faces, or a spot or sun shines; 0 is north and 90 east. */
    yaw(): number;
    yaw(degrees: number): this;
    /** Character: plays a motion of its file from the start, unless it is playing already. */
    re2dMotion(): string;
    re2dMotion(name: string): this;
    /** Sprite: multiplies its size. */
    scale(): number;
    scale(factor: number): this;
    /** Sprite: from 0 to 1. */
    opacity(): number;
    opacity(opacity: number): this;
    /** Sprite: whether it is drawn. */
    visible(): boolean;
    visible(on: boolean): this;
    /** Billboard: the point of the picture that stands at its place; (0, 0) is top left. A sheet's own is the default. */
    pivot(): [number, number];
    pivot(u: number, v: number): this;
    /** Billboard: upright and turned to the eye, or parallel to the screen. */
    align(): "yaw" | "screen";
    align(to: "yaw" | "screen"): this;
    /** Billboard: mirrors its picture. */
    flipX(): boolean;
    flipX(on: boolean): this;
    flipY(): boolean;
    flipY(on: boolean): this;
    /** Sprite: off, it hides nothing behind it, and depth of field and picking see past it. */
    depthWrite(): boolean;
    depthWrite(on: boolean): this;

    /** Billboard: takes its picture and frames from Aseprite's or TexturePacker's JSON, and its width from the first frame's shape. */
    sheet(): Path | undefined;
    sheet(path: Path): this;
    /** Billboard: cuts its picture into frames, numbered row by row, and stops at the first. */
    frameGrid(): [number, number];
    frameGrid(columns: number, rows: number): this;
    /** Billboard: the frame that shows. Setting it, by a number or a sheet's name for it, stops the clip. */
    frame(): number;
    frame(frame: number | string): this;
    frameCount(): number;
    /** Billboard: shows any part of its picture; (0, 0) is top left, and (1, 1) bottom right. */
    frameRect(): [number, number, number, number] | undefined;
    frameRect(left: number, top: number, right: number, bottom: number): this;
    /** Billboard: plays a sheet's tag, some frames or all of them. A clip that is playing already goes on. */
    play(clip?: string | Partial<Clip>): this;
    play(from: number, to?: number, fps?: number): this;
    /** Billboard: holds the frame that shows. */
    stop(): this;
    playing(): boolean;

    /** Billboard or decal: its picture, as a file. */
    texture(): Path | undefined;
    texture(path: Path): this;
    /** Billboard or decal: its picture, as the name of a material. */
    material(): string | undefined;
    material(name: string): this;
    /** Billboard (default masked) or decal (default translucent). An additive one glows. */
    blend(): Blend | undefined;
    blend(blend: Blend): this;
    /** Billboard or decal: above 0 it shines by itself this strongly, and takes no light. */
    glow(): number | undefined;
    glow(strength: number): this;
    /** Billboard or decal: a masked one has holes where alpha is below this. Default 0.5. */
    cutoff(): number | undefined;
    cutoff(alpha: number): this;
    /** Billboard or decal: "nearest" keeps pixel art crisp. */
    filter(): Filter | undefined;
    filter(filter: Filter): this;
    /** Billboard or decal: metres. One number makes a square. */
    size(): [number, number];
    size(width: number, height?: number): this;

    /** Decal: the surface that it lies on, from a hit. It moves with that surface. */
    onSurface(): number;
    onSurface(surface: number): this;
    /** Decal: its centre on the surface, from a hit. */
    atUV(u: number, v: number): this;
    /** Decal: turns its picture. */
    angle(): number;
    angle(degrees: number): this;

    /** Mover: goes to a fraction of its travel (default 1) in so many seconds; 0 is at once, and the default is its own speed. */
    open(fraction?: number, seconds?: number): this;
    /** Mover: goes to fraction 0. */
    close(seconds?: number): this;
    /** Mover: closes if it is open or opening, and opens otherwise. */
    toggle(seconds?: number): this;
  }

  interface Named {
    id?: string;
  }
  interface Point {
    x: number;
    y: number;
    h: number;
  }
  interface Flicker {
    /** The least and greatest multiplier of the intensity. Defaults 0.5 and 1. */
    min: number;
    max: number;
    /** New random values, or cycles, a second. Default 8; 0 is steady. */
    rate: number;
    /** `noise` (the default) glides and `stutter` jumps at random; `blink` and `pulse` are regular. */
    wave?: "noise" | "stutter" | "blink" | "pulse";
    /** The share of the time that a stutter or blink spends at `max`. Default 0.5. */
    duty?: number;
    /** Lights with the same seed and rate flicker together. */
    seed: number;
  }
  interface NodeInfo {
    /** `light`, `billboard`, `re2dsprite`, `decal`, `door`, `lift` or `platform`. */
    tag: string;
    /** "" if it has none. */
    id: string;
  }
  interface MadeInfo extends NodeInfo {
    /** Tells it from every other light, sprite and decal. */
    key: number;
    color: Color;
    life?: number;
  }
  interface Look {
    material?: string;
    texture?: Path;
    blend?: Blend;
    glow?: number;
    cutoff?: number;
    filter?: Filter;
    size: [number, number];
  }
  interface LightInfo extends MadeInfo, Point {
    /** A sun comes in through sky and does not fall off. Its place, radius and cone play no part. */
    type: "point" | "sun";
    radius: number;
    /** Above 0 it makes a point light a spot, with this full angle. At most 360. */
    cone: number;
    /** The way that a spot or sun shines: 0 is north, and 90 east. */
    yaw: number;
    /** From -90 to 90; negative shines down. Default 0, and -45 for a light that is made as a sun. */
    pitch: number;
    intensity: number;
    shadow: boolean;
    flicker: Flicker;
    /** The intensity at this moment, flicker included. */
    power: number;
  }
  interface SpriteInfo extends MadeInfo, Point, Look {
    yaw: number;
    scale: number;
    opacity: number;
    visible: boolean;
    /** Whether its cut-out casts shadows. */
    shadow: boolean;
    character?: Path;
    motion?: string;
    pivot: [number, number];
    align: "yaw" | "screen";
    flipX: boolean;
    flipY: boolean;
    /** "" outside the world. */
    room: string;
    depthWrite: boolean;
    /** From here on, of a billboard. */
    sheet?: Path;
    frameGrid?: [number, number];
    frame?: number;
    frameName?: string;
    frameRect?: [number, number, number, number];
    frameCount?: number;
    playing?: boolean;
  }
  interface Clip {
    tag: string;
    /** Without a tag: the first and last frame, either way round. */
    from: number;
    to: number;
    /** Default: the sheet's durations, or else 12. */
    fps: number;
    /** Default true. Otherwise the last frame is held. */
    loop: boolean;
  }
  interface DecalInfo extends MadeInfo, Look {
    surface: number;
    u: number;
    v: number;
    angle: number;
  }
  interface MoverInfo extends NodeInfo {
    kind: "door" | "lift" | "platform";
    /** Where it is, and where it is going: 0 is shut or as written, and 1 the end of its travel. */
    fraction: number;
    target: number;
    moving: boolean;
    /** The time of its whole travel. */
    seconds: number;
  }
  /** What a selector finds has only the fields of its own kind. */
  type AnyInfo = LightInfo & SpriteInfo & DecalInfo & MoverInfo;

  type Settable<Info> = Partial<Omit<Info, "tag" | "id" | "key" | "power" | "room" | "flicker" | "size" | "frame" | "frameCount">>;
  type LightProps = Settable<LightInfo> & { flicker?: Partial<Flicker> | boolean };
  type SpriteProps = Settable<SpriteInfo> & { size?: number | [number, number]; frame?: number | string; play?: string | Partial<Clip> };
  type DecalProps = Settable<DecalInfo> & { size?: number | [number, number] };
  type Props = LightProps & SpriteProps & DecalProps;

  interface Sprites {
    /** Makes a character from a `*.character.json`. */
    from(character: Path, props?: SpriteProps & Named): Nodes<SpriteInfo>;
  }

  /** Exact questions to the geometry as it is now. None reads a pixel. */
  interface Queries {
    /** The number of the cell there. */
    cellAt(x: number, y: number): number | null;
    /** The air at a point. A span holds its floor and not its ceiling. */
    spanAt(x: number, y: number, h: number): Span | null;
    /** The span's level plus the dynamic light that reaches the point, ignoring cut-outs; 0 outside the air. */
    lightAt(x: number, y: number, h: number): number;
    /** The nearest point of any surface but the sky. */
    surfaceAt(x: number, y: number, h: number): Hit | null;
    /** The first surface between two points. */
    raycast(from: Point, to: Point): Hit | null;
    /** Whether a standing cylinder collides. */
    blocked(x: number, y: number, radius: number, bottom: number, top: number): boolean;
  }
  interface Span {
    index: number;
    cell: number;
    room: string;
    /** The heights at the point asked about. */
    floor: number;
    ceiling: number;
    /** At this moment, flicker included. */
    level: number;
  }
  interface Hit extends Point {
    distance: number;
    /** With `u` and `v`, where to put a decal. */
    surface: number;
    u: number;
    v: number;
    room: string;
    kind: "floor" | "ceiling" | "wall" | "pane" | "water";
    /** The id of the room, solid or wall that the surface belongs to. */
    part: string;
    material: string;
    normal: Point;
  }

  /** A setting is read by a call without an argument. A change leaves alone what it does not name. */
  interface World {
    /** Makes a `.re2dmap`, a `.re2dworld` or a Tiled map the world. If it has errors, this throws and the old world stays. */
    load(path: Path): World;
    camera(): Camera;
    camera(camera: Partial<Camera>): World;
    /** The camera, by the point that it looks at. With the "orbit" controls the user turns about that point, and a script may move it in every frame. */
    orbit(): Orbit;
    orbit(orbit: Partial<Orbit>): World;
    /** Replaces all post effects. "miniature" has depth of field at the orbit's distance, bloom and pixel sampling. */
    preset(name: "miniature" | "none"): World;
    lighting(): Lighting;
    lighting(lighting: Partial<Omit<Lighting, "shadows">> & { shadows?: Shadows | boolean }): World;
    /** Effects on the finished picture. */
    post(): Post;
    post(post: Partial<Omit<Post, "flash">> & { flash?: number | Partial<Flash> }): World;
    /** Reads a material, or changes or adds one. */
    material(name: string): Material | null;
    material(name: string, material: Partial<Material>): World;
    /** The light and fog of all spans of a room. */
    span(room: string): Room;
    info(): WorldInfo;
    toJSON(): WorldInfo;
    debug: Debug;
  }
  interface WorldInfo {
    /** "" before a map is loaded. */
    map: string;
    rooms: number;
    cells: number;
    spans: number;
    portals: number;
    surfaces: number;
  }
  interface Camera extends Point {
    /** 0 looks along +Y, and 90 along +X. */
    yaw: number;
    /** From -90 to 90; positive looks up. */
    pitch: number;
    /** Horizontal, from 1 to 170. */
    fov: number;
  }
  interface Orbit extends Camera {
    /** From the point to the eye. */
    distance: number;
  }
  interface Lighting {
    mode: "classic" | "unlit";
    distanceFade: boolean;
    orientationContrast: boolean;
    fog: boolean;
    dynamic: boolean;
    /** `true` sets "quality", and `false` "none". */
    shadows: Shadows;
    /** Whether sprites and masked walls cast shadows. Default true. */
    cutoutShadows: boolean;
    /** Budgets, past which the least important lights are cut. The default and the maximum of each is 4096. */
    maxLights: number;
    maxLightsPerSpan: number;
    maxShadowedLights: number;
  }
  interface Post {
    /** Filters every picture as "nearest". */
    pixelSampling: boolean;
    /** Smooths the edges of the final picture. Default false. */
    antialias: boolean;
    /** Depth of field: the largest radius of blur, in pixels of a picture 720 high. 0 is off. */
    maxBlur: number;
    /** What lies within half of `focusRange` of this depth is sharp. */
    focusDistance: number;
    focusRange: number;
    /** The strength of the glow around what is brighter than `bloomThreshold`. */
    bloom: number;
    bloomThreshold: number;
    exposure: number;
    tint: Color;
    /** Bends highlights toward white instead of clipping them. */
    tone: boolean;
    saturation: number;
    contrast: number;
    gamma: number;
    /** From 0 to 1. */
    underwater: number;
    underwaterColor: Color;
    flash: Flash;
    /** The side of a block, in pixels. */
    pixel: number;
    /** From 0 to 1. */
    crt: number;
  }
  interface Flash {
    /** How far the colour covers the picture, from 0 to 1. Giving it starts a flash. */
    amount: number;
    color: Color;
    /** It fades out over this time; with 0 it stays. */
    seconds: number;
    /** The time at which it began. */
    since: number;
  }
  interface Material {
    albedo: Path;
    normal: Path;
    /** A picture or a colour. */
    emissive: Path | Color;
    emissiveStrength: number;
    /** Multiplies the albedo, or stands in for it. */
    color: Color;
    /** Metres that the picture covers. */
    size: [number, number];
    /** Metres a second that the picture moves, to its right and down. Not for the sky or a masked material. */
    scroll: [number, number];
    blend: Blend;
    opacity: number;
    /** A masked material has holes where alpha is below this. */
    cutoff: number;
    filter: Filter;
    /** Whether a masked thin wall or a billboard of it casts shadows. Default true. */
    shadow: boolean;
    /** Animates it: after `seconds` it shows the pictures of the material with this name, and so on round. */
    next: string;
    seconds: number;
  }
  interface Room {
    light(): SpanLight;
    light(light: number | { level?: number; color?: Color; flicker?: Partial<Flicker> }): Room;
    fog(): Fog;
    fog(fog: Partial<Fog>): Room;
    info(): RoomInfo;
    toJSON(): RoomInfo;
  }
  interface RoomInfo {
    room: string;
    light: SpanLight;
    fog: Fog;
  }
  interface SpanLight {
    /** 0 is dark, and 1 shows pictures as they are. */
    level: number;
    color: Color;
    flicker: Flicker;
  }
  interface Fog {
    color: Color;
    /** Per metre. */
    density: number;
    /** Metres from the eye that stay clear. */
    start: number;
  }

  interface Debug {
    /** What the picture shows. `CELL_ID` is accepted for `cell-id`, and so on. */
    view(): View;
    view(name: View | (string & {})): World;
    /** A float that a file of --shaders declares with `#pragma parameter`. */
    parameter(name: string): number;
    parameter(name: string, value: number): World;
    /** Sets a counter of the script's own, for the charts, runs and traces. It keeps its value until the next call. */
    plot(name: string, value: number): World;
    /** Off, every surface and sprite is drawn. The picture is the same. */
    culling(): boolean;
    culling(on: boolean): World;
    /** Off, every light and shadow is worked out afresh. The picture is the same. */
    caching(): boolean;
    caching(on: boolean): World;
    /** Holds culling at the present camera, so that another place shows what that camera draws. */
    freeze(): boolean;
    freeze(on: boolean): World;
    /** The measurements of the picture drawn last. */
    counters(): Counters;
    renderStats(): RenderStats;
    /** What the camera may see now. */
    visibility(): Visibility;
    /** Why a pixel is as it is. (0, 0) is top left. */
    explain(x: number, y: number): Explanation;
    /** The exact value of the present view at a pixel. */
    valueAt(x: number, y: number): Reading;
    /** Why a room, or a cell by its number, cannot be seen; null if it can. */
    whyHidden(roomOrCell: string | number): Answer | null;
    /** Why a light, given as a node or by its id, does not reach a point; null if it does. */
    whyUnlit(light: string | Nodes<NodeInfo>, x: number, y: number, h: number): Answer | null;
  }
  interface Counters {
    /** The sum of the six times that follow. */
    frame_ms: number;
    visibility_ms: number;
    surface_build_ms: number;
    light_cull_ms: number;
    shadow_ms: number;
    gpu_submit_ms: number;
    gpu_wait_ms: number;
    bsp_nodes_visited: number;
    cells_visible: number;
    cells_rejected: number;
    spans_visible: number;
    surfaces_visible: number;
    surfaces_rejected: number;
    lights_total: number;
    lights_visible: number;
    light_surface_pairs: number;
    shadowed_lights: number;
    draw_calls: number;
    internal_triangles: number;
    re2dsprites_visible: number;
  }
  interface RenderStats {
    visibleCells: number;
    visibleSurfaces: number;
    culledSurfaces: number;
    drawCalls: number;
    dynamicLights: number;
    lightsAfterCull: number;
    shadowedLights: number;
    /** Lights whose reach was worked out afresh. */
    lightsLinked: number;
    /** Lights whose shadows were worked out afresh. */
    shadowUpdates: number;
    /** Always 0: shadows take no draw calls of their own. */
    shadowDrawCalls: number;
    /** By movers. */
    surfacesReshaped: number;
    /** Render passes. */
    passes: number;
    /** While the frame waited. */
    pipelinesBuilt: number;
    /** What the rings of the scrolling layers took from the bank. */
    refreshed: Refreshed;
    /** The lights in view that a budget has cut. */
    dropped: { id: string; budget: Budget }[];
  }
  interface Visibility {
    /** Near to far. */
    cells: number[];
    spans: number[];
    surfaces: number[];
    rooms: string[];
    /** The eye is not in the air, and sees a cutaway. */
    outside: boolean;
  }
  interface Source {
    file: string;
    line: number;
    column: number;
  }
  interface Reading {
    /** The number or id, if the view has one there. */
    value: number | null;
    text: string;
  }
  interface Answer {
    reason:
      | "outside-view" | "behind-wall" | "shut-door" | "clipped-at-opening" | "no-air" | "out-of-radius"
      | "outside-cone" | "no-open-path" | "in-shadow" | "over-budget" | "facing-away" | "light-off" | "outside-world";
    /** The id of the mover, room, solid or wall to blame, or the budget's name; "" if there is none. */
    by: string;
    text: string;
    /** Where sight or light is stopped. */
    at?: Point;
    source?: Source;
  }
  interface Explanation {
    x: number;
    y: number;
    kind: Hit["kind"] | "sky" | "billboard" | "re2dsprite" | "layers" | "nothing";
    /** Such as `a wall of room "hall"`. */
    text: string;
    /** Of the mover, room, solid, wall or sprite. */
    id: string;
    room: string | null;
    cell: number | null;
    span: number | null;
    surface: number | null;
    material: string | null;
    point: Point | null;
    depth: number | null;
    /** Where the map has it. */
    source: Source | null;
    /** The openings that the line of sight passes, from the eye on. */
    portals: Crossing[];
    /** The suns, and the lights whose radius holds the point, the strongest first. */
    lights: LightShare[];
    /** Decals and see-through things over it, from far to near. */
    layers: Layer[];
    /** The steps of the order of lighting. */
    terms: Term[];
    /** In the final picture. */
    color: Color;
  }
  interface Crossing {
    portal: number;
    opening: number;
    /** Rooms. */
    from: string;
    to: string;
    /** The cell that it leads into. */
    cell: number;
    point: Point;
    /** Of the opening, at that point. */
    bottom: number;
    top: number;
  }
  interface LightShare {
    id: string;
    key: number;
    /** The luminance that arrives, before the albedo. */
    contribution: number;
    /** Of all dynamic light there. */
    share: number;
    color: RGB;
    /** The id of what stops it. */
    blockedBy: string | null;
    /** Set when it gives nothing. */
    why: Answer | null;
  }
  interface Layer {
    kind: string;
    text: string;
    id: string;
    material: string;
    blend: Blend;
    depth: number;
  }
  interface Term {
    name: string;
    /** The step's own quantity: a colour, a light or a factor. */
    value: RGB;
    /** What it adds to the colour. All of these sum to the pixel's colour. */
    adds: RGB;
    /** The colour after the step. */
    result: RGB;
  }

  /** Keys go by their place on a US keyboard: `w`, `5`, `space`, `shift`, `up`, `mouseleft`. An unknown name throws. */
  interface Walker {
    /** The highest step that it climbs. Default 0.45 m. */
    step: number;
    /** The headroom that it needs. Default 1.75 m. */
    height: number;
    /** Default 0.6 m. */
    width: number;
    /** The steepest floor that it walks up. Default 50.2 degrees. */
    slope: number;
    /** Above the feet. Default 1.65 m; unless it is given, it changes in proportion to the height. */
    eye: number;
  }

  interface Input {
    down(key: string): boolean;
    /** Whether it went down in this frame. */
    pressed(key: string): boolean;
    /** Whether it came up in this frame. */
    released(key: string): boolean;
    /** -1, 0 or 1, by which of two keys is down. */
    axis(negative: string, positive: string): number;
    mouse(): Mouse;
    /** What was typed since the last frame. */
    text(): string;
    /** Reads or chooses how the lab's own keys move the camera. */
    controls(mode?: Controls): Controls;
    /** Changes the measures that are given of the walker of the "walk" controls, and returns them all. */
    walker(build?: Partial<Walker>): Walker;
  }
  interface Mouse {
    /** In pixels of the picture. */
    x: number;
    y: number;
    /** Since the last frame. */
    dx: number;
    dy: number;
    wheel: number;
  }
  interface Window {
    /** Reads or sets the title. */
    title(title?: string): string;
    /** Of the picture, in pixels. */
    size(): { width: number; height: number };
    /** Reads or sets whether a built program fills the screen. The workbench does not follow it. */
    fullscreen(on?: boolean): boolean;
    /** Reads or sets the pointer's look in a built program. The workbench does not follow it. */
    cursor(look?: "normal" | "hidden"): "normal" | "hidden";
    /** Calls fn, as an update, when the picture's size has changed. Gives a function that stops that. */
    on(event: "resize", fn: (size: { width: number; height: number; w: number; h: number }) => unknown): () => void;
  }

  /** Scrolling layers: docs/layers.md. Lengths are pixels of the art, with y downward. */
  interface Layers {
    /** Puts a Tiled map in a slot of the bank, from 0 (the default) to 15, and shows it if no other scene is shown. */
    load(path: Path, slot?: number): LayerScene;
    /** The same for an empty scene. Its tiles are cut from a picture, and numbered from 1, row by row. */
    create(spec: { tileset: Path; width: number; height: number; tile?: number | [number, number] }, slot?: number): LayerScene;
    /** The scene in a slot, or else the one that is shown. Throws if there is none. */
    scene(slot?: number): LayerScene;
    /** Shows no scene. The HUD and the fade stay. */
    hide(): this;
    /** The middle of the view, clamped to the scene. In a backdrop, what a level camera sees when it looks north. */
    camera(): { x: number; y: number };
    camera(at: { x?: number; y?: number }): this;
    /** How much the picture shows. It takes the whole zoom that comes nearest to the size that was set. */
    view(): { width: number; height: number; zoom: number };
    view(size: { width: number; height: number }): this;
    /** Covers all but the HUD with a colour, going from the present amount to another over some seconds. */
    fade(): { amount: number; color: Color };
    fade(to: { amount: number; color?: Color; seconds?: number }): this;
    /** Makes a sprite over a layer (default 3), with which it moves. It needs a texture or a sheet. */
    sprite(props: FlatSpriteProps & { layer?: number }): FlatSprite;
    /** Makes a sprite over everything. Its place counts from its anchor: [0, 0] is the view's top left, [1, 1] its bottom right. */
    hud(props: FlatSpriteProps & { anchor?: [number, number] }): FlatSprite;
    info(): LayersInfo;
    toJSON(): LayersInfo;
  }
  interface LayersInfo {
    /** Those that hold a scene. */
    slots: number[];
    shown: number | null;
    /** The rest is of the last frame: the totem's tile, and the camera's distance from its middle. */
    totem: { x: number; y: number } | null;
    drift: { x: number; y: number } | null;
    /** The size of each layer's ring, in tiles. */
    rings: [number, number][];
    refreshed: Refreshed;
  }
  /** Summed over the four layers. */
  interface Refreshed {
    columns: number;
    rows: number;
    /** Rings that moved both ways at once. */
    regions: number;
    /** Rings that kept nothing. */
    refills: number;
    /** Tiles that a script changed inside a ring. */
    written: number;
    /** Slots filled, for any of those reasons. */
    tiles: number;
  }
  interface LayerScene {
    /** One of the map's layers by its name or, from 0 to 3, the lowest tiles of one of the scene's. */
    layer(which: number | string): TileLayer;
    /** The map's objects that have a name or a class. */
    objects(): { name: string; class: string; x: number; y: number; width: number; height: number }[];
    /** Shows this scene from its start, unless it is shown already. */
    show(): this;
    /** A scene that wraps repeats without end, and does not clamp the camera. */
    set(props: { wrapX?: boolean; wrapY?: boolean; background?: Color }): this;
    /** Empties its slot. */
    unload(): void;
    info(): LayerSceneInfo;
    toJSON(): LayerSceneInfo;
  }
  interface LayerSceneInfo {
    slot: number;
    file: Path;
    /** Its first column and row, which an infinite map may have below 0, and its size in tiles. */
    x: number;
    y: number;
    width: number;
    height: number;
    tile: [number, number];
    wrapX: boolean;
    wrapY: boolean;
    background: Color;
    /** Of the map's layers, lowest first. */
    names: string[];
  }
  /** Places here are columns and rows. A tile is Tiled's number: 0 is none, and 1 << 31, 30 and 29 flip x, y and the diagonal. */
  interface TileLayer {
    /** Reads a tile, which is 0 outside the scene, or writes one, which throws there. */
    tile(x: number, y: number): number;
    tile(x: number, y: number, tile: number): this;
    /** A region, row by row. */
    read(x: number, y: number, width: number, height: number): number[];
    /** Writes whole rows, or nothing if one tile is wrong. */
    write(x: number, y: number, width: number, tiles: ArrayLike<number>): this;
    fill(x: number, y: number, width: number, height: number, tile: number): this;
    /** Parallax and offset belong to the scene's layer, and so to all of the map's that share it. */
    set(props: { parallax?: number | [number, number]; offset?: [number, number]; visible?: boolean; opacity?: number; tint?: Color }): this;
    info(): TileLayerInfo;
    toJSON(): TileLayerInfo;
  }
  interface TileLayerInfo {
    name: string;
    /** The scene's layer that it is in, from 0 to 3. */
    layer: number;
    /** False for an object layer or an image layer. */
    tiles: boolean;
    parallax: [number, number];
    offset: [number, number];
    visible: boolean;
    opacity: number;
    tint: Color;
  }
  interface FlatSprite {
    /** Changes several properties at once, or none if one is wrong. */
    set(props: FlatSpriteProps & { layer?: number; anchor?: [number, number] }): this;
    at(x: number, y: number): this;
    /** As a billboard's: all frames, a sheet's tag, or a run of frames. */
    play(clip?: string | Partial<Clip>): this;
    play(from: number, to?: number, fps?: number): this;
    stop(): this;
    remove(): void;
    info(): FlatSpriteInfo;
    toJSON(): FlatSpriteInfo;
  }
  interface FlatSpriteProps {
    x?: number;
    y?: number;
    texture?: Path;
    /** An Aseprite or TexturePacker file, in place of a texture. */
    sheet?: Path;
    /** Among the sprites of a layer the higher is in front, and then the newer. */
    order?: number;
    /** The point of its frame that is at x and y: [0, 0], the default, is top left and [1, 1] bottom right. */
    pivot?: [number, number];
    scale?: number;
    flipX?: boolean;
    flipY?: boolean;
    tint?: Color;
    opacity?: number;
    visible?: boolean;
    /** Columns and rows. */
    frameGrid?: [number, number];
    frame?: number | string;
    frameRect?: [number, number, number, number];
    play?: string | Partial<Clip>;
    playing?: boolean;
  }
  interface FlatSpriteInfo extends FlatSpriteProps {
    x: number;
    y: number;
    layer?: number;
    anchor?: [number, number];
    frame: number;
    frameName?: string;
    frameCount: number;
  }
  interface Console {
    log(...values: unknown[]): void;
    info(...values: unknown[]): void;
    debug(...values: unknown[]): void;
    warn(...values: unknown[]): void;
    error(...values: unknown[]): void;
  }
}
