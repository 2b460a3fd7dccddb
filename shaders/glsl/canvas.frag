#version 450
#extension GL_GOOGLE_include_directive : require
// Shows the canvas of the scrolling layers, each of its pixels as a square of whole ones.

#include "srgb.glsl"

layout(set = 2, binding = 0) uniform sampler2D canvas;
layout(set = 3, binding = 0) uniform Canvas { float shrink; };  // 1 / zoom
layout(location = 0) out vec4 result;

void main() { result = vec4(linear(texelFetch(canvas, ivec2(gl_FragCoord.xy * shrink), 0).rgb), 1.0); }
