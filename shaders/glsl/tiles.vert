#version 450
// Places the tiles and pictures of scrolling layers, six corners each. The layouts match renderer/scroll.go.

// Quads from "first" on, up to the next run's.
struct Run {
    int first;
    int start;     // its ring in slots, or its first piece
    ivec2 ring;    // the ring's size; 0 for pieces
    ivec2 head;    // the slot of its top left tile
    ivec2 count;   // of tiles
    vec2 at;       // where that tile has its cell
    vec4 tint;     // premultiplied
    vec4 value;    // for a debug view
};

struct Glyph {
    vec4 rect;     // its first texel in the atlas, and its size
    vec4 boxes[2]; // its corner and size in a cell: as it is, and with the diagonal flip
};

struct Piece {
    vec2 corner, texel, right, down, texelRight, texelDown;
    vec4 rect, tint;
};

layout(std430, set = 0, binding = 0) readonly buffer Runs { Run runs[]; };
layout(std430, set = 0, binding = 1) readonly buffer Slots { uint slots[]; };
layout(std430, set = 0, binding = 2) readonly buffer Glyphs { Glyph glyphs[]; };
layout(std430, set = 0, binding = 3) readonly buffer Pieces { Piece pieces[]; };

layout(set = 1, binding = 0) uniform View {
    vec2 scale;      // from pixels of the art to clip space
    vec2 cell;
    ivec2 backward;  // the order of tiles, each way
    int runCount;
} view;

layout(location = 0) out vec2 vTexel;
layout(location = 1) flat out vec4 vRect;
layout(location = 2) flat out vec4 vTint;
layout(location = 3) flat out vec4 vValue;
layout(location = 4) flat out vec2 vIdentity;  // the quad's number plus 1, and a shade that tells it from its neighbours

const uint FLIP_X = 1u << 31, FLIP_Y = 1u << 30, FLIP_DIAGONAL = 1u << 29;

void main() {
    int quad = gl_VertexIndex / 6, index = gl_VertexIndex % 6, low = 0;
    vec2 corner = vec2((0x32 >> index) & 1, (0x2c >> index) & 1);
    for (int stride = 256; stride > 0; stride >>= 1) {
        if (low + stride < view.runCount && runs[low + stride].first <= quad) {
            low += stride;
        }
    }
    Run run = runs[low];
    int n = quad - run.first;
    vec2 place;
    vValue = run.value;
    if (run.ring.x == 0) {
        Piece piece = pieces[run.start + n];
        place = piece.corner + corner.x * piece.right + corner.y * piece.down;
        vTexel = piece.texel + corner.x * piece.texelRight + corner.y * piece.texelDown;
        vRect = piece.rect;
        vTint = run.tint * piece.tint;
        vIdentity = vec2(quad + 1, fract(piece.rect.z * 0.618 + piece.rect.w * 0.382));
    } else {
        ivec2 tile = ivec2(n % run.count.x, n / run.count.x);
        tile += view.backward * (run.count - 1 - 2 * tile);
        ivec2 slot = (run.head + tile) % run.ring;
        uint word = slots[run.start + slot.y * run.ring.x + slot.x];
        int number = int(word & (FLIP_DIAGONAL - 1u));
        bool diagonal = (word & FLIP_DIAGONAL) != 0u;
        Glyph glyph = glyphs[max(number - 1, 0)];
        vec4 box = diagonal ? glyph.boxes[1] : glyph.boxes[0];
        // An empty slot has no area.
        place = run.at + vec2(tile) * view.cell + box.xy + (number == 0 ? vec2(0.0) : corner * box.zw);
        vec2 share = mix(corner, 1.0 - corner, bvec2(word & FLIP_X, word & FLIP_Y));
        vTexel = (diagonal ? share.yx : share) * glyph.rect.zw;
        vRect = glyph.rect;
        vTint = run.tint;
        vIdentity = vec2(quad + 1, fract(float(number) * 0.618));
    }
    gl_Position = vec4((place * view.scale - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
