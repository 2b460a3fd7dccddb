#version 450
#extension GL_GOOGLE_include_directive : require
// Places the lines and tints that are drawn over a debug view.

#include "lens.glsl"

// x, y, h and the bits of an sRGB colour with alpha.
layout(std430, set = 0, binding = 0) readonly buffer Points { uvec4 points[]; };

layout(location = 0) flat out vec4 vColor;

// A line on an edge is half a pixel off its surfaces, so it must be well in front of them.
const float ON_TOP = 1.02;

void main() {
    uvec4 point = points[gl_VertexIndex];
    vec4 color = unpackUnorm4x8(point.w);
    gl_Position = project(uintBitsToFloat(point.xyz) - lens.eye.xyz, ON_TOP);
    vColor = vec4(pow(color.rgb, vec3(2.2)) * color.a, color.a);
}
