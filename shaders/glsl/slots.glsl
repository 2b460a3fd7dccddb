// How a vertex shader finds its corner. The layouts match renderer/internal/queue.

// Where the lists of lights are: see renderer/internal/lightlist.
struct Listing {
    vec4 origin;    // from the eye; w: the texel of the first tile
    vec4 toColumn;  // w: the number of columns
    vec4 toRow;     // w: and of rows
};

struct Slot {
    uint corners;  // address of the first corner in geometry
    uint header;   // address of the u axis, v axis and normal
    uint material;
    uint ambience;
    float owner;
    uint tint;     // sRGB and opacity
    uint flags;
    float shift;   // added to v, in pictures
    Listing listing;
};

layout(std430, set = 0, binding = 0) readonly buffer Geometry { vec4 geometry[]; };
layout(std430, set = 0, binding = 1) readonly buffer Slots { Slot slots[]; };

// An index is a slot and a corner.
const int CORNER_BITS = 6;

int slotIndex() { return lens.firstSlot + (gl_VertexIndex >> CORNER_BITS); }

vec4 cornerOf(int slot) {
    return geometry[slots[slot].corners + uint(gl_VertexIndex & ((1 << CORNER_BITS) - 1))];
}

// A corner as seen from a point, which is given as float32 and what that drops of it. The corner's
// w holds the same for its x and y, in 12 bits each: see renderer/internal/queue.
vec3 cornerFrom(vec4 corner, vec3 point, vec3 pointRest) {
    int bits = int(corner.w);
    precise vec3 d = (corner.xyz - point) + (vec3(ivec2(bits >> 12, bits & 4095) - 2048, 0.0) / 2097152.0 - pointRest);
    return d;
}

// These match renderer/internal/queue.
const uint FLAG_ON_TOP = 64u, FLAG_CULLED = 2048u;

// What settles a tie in depth: enough to beat the rasteriser's snapping on a wall seen at
// 85 degrees, and 2.4 mm at 10 m.
float depthScale(uint flags) {
    return (flags & FLAG_CULLED) != 0u ? 1.0 - 1.0 / 4096.0 : (flags & FLAG_ON_TOP) != 0u ? 1.0 + 1.0 / 4096.0 : 1.0;
}
