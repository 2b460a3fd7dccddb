#version 450
#extension GL_GOOGLE_include_directive : require
// Runs a file of effects/ over the high-range scene. The layout matches renderer/pass_effect.go.

layout(set = 2, binding = 0) uniform sampler2D effectColors;
layout(set = 2, binding = 1) uniform sampler2D effectDepths;
layout(set = 3, binding = 0) uniform Effect {
    vec2 size;
    float near, time;
} effectFrame;

layout(location = 0) out vec4 effectResult;

// Users rely on these four. uv runs from (0, 0) at the top left to (1, 1).

vec3 sceneColor(vec2 uv) { return textureLod(effectColors, uv, 0.0).rgb; }

// Metres along the view direction, and a million where nothing is drawn.
float sceneDepth(vec2 uv) { return min(effectFrame.near / max(textureLod(effectDepths, uv, 0.0).r, 1e-12), 1e6); }

vec2 sceneSize() { return effectFrame.size; }

float sceneTime() { return effectFrame.time; }

#include "effect.glsl"

void main() {
    vec3 color = texelFetch(effectColors, ivec2(gl_FragCoord.xy), 0).rgb;
    effectResult = vec4(effect(color, gl_FragCoord.xy / effectFrame.size), 1.0);
}
