#version 450
#extension GL_GOOGLE_include_directive : require
// Blurs what is out of focus, at half the picture's size. SHRINK gives colours with their radii of
// blur. SPREAD gathers the discs that cover each texel, and how much of it those in front cover.
//
// variant shrink: SHRINK
// variant spread:

#include "focus.glsl"

layout(set = 2, binding = 0) uniform sampler2D source;
#ifdef SHRINK
layout(set = 2, binding = 1) uniform sampler2D depths;
#endif

layout(set = 3, binding = 0) uniform Lens { Focus focus; };

layout(location = 0) out vec4 result;

#ifdef SHRINK
void main() {
    ivec2 last = textureSize(source, 0) - 1;
    vec4 sum = vec4(0.0);
    float widest = 0.0;
    for (int i = 0; i < 4; i++) {
        ivec2 at = min(ivec2(gl_FragCoord.xy) * 2 + ivec2(i & 1, i >> 1), last);
        float blur = blurAt(focus, texelFetch(depths, at, 0).r);
        // What is sharp keeps its colour to itself, or a character would have a halo.
        sum += vec4(clamp(texelFetch(source, at, 0).rgb, 0.0, 64.0), 1.0) * (abs(blur) + 1e-3);
        widest = abs(blur) > abs(widest) ? blur : widest;
    }
    result = vec4(sum.rgb / sum.a, 0.5 * widest);
}
#else
const float GOLDEN_ANGLE = 2.39996323;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy), last = textureSize(source, 0) - 1;
    vec4 own = texelFetch(source, at, 0);
    float reach = 0.5 * focus.blur + 0.5, taps = clamp(ceil(3.0 * reach * reach), 8.0, 96.0);
    vec4 sum = vec4(own.rgb, 1.0) * 1e-5;
    float cover = 0.0;
    vec2 turn = vec2(1.0, 0.0);
    for (float i = 0.0; i < taps; i++) {
        float away = reach * sqrt(i / taps);
        vec4 tap = texelFetch(source, clamp(at + ivec2(round(turn * away)), ivec2(0), last), 0);
        turn = mat2(cos(GOLDEN_ANGLE), sin(GOLDEN_ANGLE), -sin(GOLDEN_ANGLE), cos(GOLDEN_ANGLE)) * turn;
        // What is behind spreads no farther than this texel's own blur; a sharp texel only
        // borrows from its neighbours, for the pixels beside it.
        float radius = tap.a > own.a ? min(abs(tap.a), max(abs(own.a), 1.0)) : abs(tap.a);
        float weight = clamp(radius + 1.0 - away, 0.0, 1.0) * min(2.0 * abs(tap.a), 1.0) / ((radius + 0.5) * (radius + 0.5));
        sum += vec4(tap.rgb, 1.0) * weight;
        cover += tap.a < min(own.a, 0.0) ? weight : 0.0;
    }
    result = vec4(sum.rgb / sum.a, min(2.0 * cover * reach * reach / taps, 1.0));
}
#endif
