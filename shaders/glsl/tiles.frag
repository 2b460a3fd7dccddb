#version 450
#extension GL_GOOGLE_include_directive : require
// One texel of a tile or a sprite. Layers blend as Tiled and paint programs do, in encoded colours;
// the HUD goes straight onto the picture, in linear light.
//
// variant canvas: CANVAS
// variant picture: PICTURE
// variant values: VALUES

#include "srgb.glsl"

layout(set = 2, binding = 0) uniform sampler2D art;

layout(location = 0) in vec2 vTexel;
layout(location = 1) flat in vec4 vRect;
layout(location = 2) flat in vec4 vTint;
layout(location = 3) flat in vec4 vValue;
layout(location = 4) flat in vec2 vIdentity;
layout(location = 0) out vec4 result;

// Settles a pixel whose middle lies on the border of two texels the same way on every GPU.
const float TIE = 1.0 / 256.0;

// What a run's value means. These match renderer/scrollvalues.go.
const float SHADED = 1.0, COLOR = 2.0, NUMBERED = 3.0, COUNTED = 4.0;
// Not 0, which is where nothing is drawn, and yet no surface or sprite of a world.
const float NO_OWNER = 1e-20;

void main() {
    vec4 texel = texelFetch(art, ivec2(vRect.xy + mod(floor(vTexel + TIE) + 0.5, vRect.zw)), 0);
#if defined(CANVAS)
    result = vec4(texel.rgb * texel.a, texel.a) * vTint;
#else
    vec3 color = linear(texel.rgb * vTint.rgb / vTint.a);
    float alpha = texel.a * vTint.a;
#if defined(PICTURE)
    result = vec4(color * alpha, alpha);
#else
    if (alpha < 0.5 && vValue.w != COUNTED) {
        discard;
    }
    result = vec4(vValue.w == SHADED ? vValue.rgb * (0.65 + 0.35 * vIdentity.y)
        : vValue.w == COLOR ? color
        : vValue.w == NUMBERED ? vec3(vValue.rg, vIdentity.x)
        : vValue.rgb, NO_OWNER);
#endif
#endif
}
