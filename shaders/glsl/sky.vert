#version 450
#extension GL_GOOGLE_include_directive : require
// Places the corners of sky surfaces, which need nothing else.

#include "slots.glsl"
#include "lens.glsl"

void main() { gl_Position = project(fromEye(cornerOf(slotIndex())), 1.0); }
