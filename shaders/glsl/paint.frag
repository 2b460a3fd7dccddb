#version 450
#extension GL_GOOGLE_include_directive : require
// Paints a debug view whose values were drawn to a target of their own.

layout(set = 2, binding = 0) uniform sampler2D values;
layout(set = 2, binding = 1) uniform sampler2D ramp;

#include "frame.glsl"
#include "paint.glsl"

layout(location = 0) out vec4 result;

void main() {
    vec4 value = texelFetch(values, ivec2(gl_FragCoord.xy), 0);
    result = vec4(value.a == 0.0 ? frame.blank.rgb : painted(value.rgb), 1.0);
}
