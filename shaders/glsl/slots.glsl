// How a vertex shader finds its corner. The layouts match renderer/queue.go.

struct Slot {
    uint corners;  // address of the first corner in geometry
    uint header;   // address of the u axis, v axis and normal
    uint material;
    uint ambience;
    float owner;
    uint tint;     // sRGB and opacity
    uint flags;
    float shift;   // added to v, in pictures
    uvec4 lights;  // one bit for each of the frame's lights
};

layout(std430, set = 0, binding = 0) readonly buffer Geometry { vec4 geometry[]; };
layout(std430, set = 0, binding = 1) readonly buffer Slots { Slot slots[]; };

const int CORNER_BITS = 6;

int slotIndex() { return gl_VertexIndex >> CORNER_BITS; }

vec3 cornerOf(int slot) {
    return geometry[slots[slot].corners + uint(gl_VertexIndex & ((1 << CORNER_BITS) - 1))].xyz;
}
