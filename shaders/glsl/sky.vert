#version 450
#extension GL_GOOGLE_include_directive : require
// Places the corners of sky surfaces, which need nothing else.

#include "lens.glsl"
#include "slots.glsl"

void main() {
    int s = slotIndex();
    gl_Position = project(cornerFrom(cornerOf(s), lens.eye.xyz, lens.eyeRest.xyz), depthScale(slots[s].flags));
}
