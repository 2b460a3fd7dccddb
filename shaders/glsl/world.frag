#version 450
#extension GL_GOOGLE_include_directive : require
// Shades surfaces, sprites and decals. See docs/re2d/SHADER_SPEC.md.
//
// LIT has dynamic lights; HARD and SOFT add their shadows. GENERAL draws what has holes or
// blends, CARD gives sprites their depth, and INSPECT writes one of the terms instead of their sum.
//
// variant solid:
// variant solid-nearest: NEAREST
// variant solid-emissive: EMISSIVE
// variant solid-emissive-nearest: EMISSIVE NEAREST
// variant solid-lit: LIT
// variant solid-lit-nearest: LIT NEAREST
// variant solid-lit-emissive: LIT EMISSIVE
// variant solid-lit-emissive-nearest: LIT EMISSIVE NEAREST
// variant solid-lit-bumpy: LIT BUMPY
// variant solid-lit-bumpy-nearest: LIT BUMPY NEAREST
// variant solid-lit-bumpy-emissive: LIT BUMPY EMISSIVE
// variant solid-lit-bumpy-emissive-nearest: LIT BUMPY EMISSIVE NEAREST
// variant solid-hard: HARD
// variant solid-hard-nearest: HARD NEAREST
// variant solid-hard-emissive: HARD EMISSIVE
// variant solid-hard-emissive-nearest: HARD EMISSIVE NEAREST
// variant solid-hard-bumpy: HARD BUMPY
// variant solid-hard-bumpy-nearest: HARD BUMPY NEAREST
// variant solid-hard-bumpy-emissive: HARD BUMPY EMISSIVE
// variant solid-hard-bumpy-emissive-nearest: HARD BUMPY EMISSIVE NEAREST
// variant solid-soft: SOFT
// variant solid-soft-nearest: SOFT NEAREST
// variant solid-soft-emissive: SOFT EMISSIVE
// variant solid-soft-emissive-nearest: SOFT EMISSIVE NEAREST
// variant solid-soft-bumpy: SOFT BUMPY
// variant solid-soft-bumpy-nearest: SOFT BUMPY NEAREST
// variant solid-soft-bumpy-emissive: SOFT BUMPY EMISSIVE
// variant solid-soft-bumpy-emissive-nearest: SOFT BUMPY EMISSIVE NEAREST
// variant solid-loop: HARD LOOP
// variant general-lit: GENERAL LIT
// variant general-hard: GENERAL HARD
// variant general-soft: GENERAL SOFT
// variant general-card-lit: GENERAL CARD LIT
// variant general-card-hard: GENERAL CARD HARD
// variant general-card-soft: GENERAL CARD SOFT
// variant card-lit: CARD LIT
// variant card-hard: CARD HARD
// variant card-soft: CARD SOFT
// variant inspect: INSPECT
// variant inspect-card: INSPECT CARD

#define PASS in
#include "varyings.glsl"
#include "frame.glsl"

layout(set = 2, binding = 0) uniform sampler2D colorAtlas;
layout(set = 2, binding = 1) uniform sampler2D normalAtlas;
layout(set = 2, binding = 2) uniform sampler2DArray shadowMaps;

layout(location = 0) out vec4 result;

#ifdef FLAGGED
bool has(uint flag) { return (uint(vLimits.w) & flag) != 0u; }
#elif defined(NEAREST)
bool has(uint flag) { return (flag & (FLAG_NEAREST | FLAG_BUMPY)) != 0u; }
#else
bool has(uint flag) { return (flag & FLAG_BUMPY) != 0u; }
#endif

#include "atlas.glsl"
#ifdef LOOP
#include "occluders.glsl"
#elif defined(LIGHTS)
#include "shadow.glsl"
#endif
#ifdef LIGHTS
#include "lights.glsl"
#endif
#ifdef CARD
#include "card.glsl"
#endif
#ifdef INSPECT
#include "inspect.glsl"
#endif

void main() {
    Footprint at = Footprint(vUV, dFdx(vUV), dFdy(vUV), vLimits.y, has(FLAG_NEAREST), bvec2(has(FLAG_CLAMP_U), has(FLAG_CLAMP_V)));
    vec4 texel = sampleAtlas(colorAtlas, frame.atlasTexel.xy, vAlbedoRect, at);
    vec3 albedo = texel.rgb * vColor.rgb;
    vec3 place = vPlace;

#ifdef FLAGGED
    if (has(FLAG_MASKED | FLAG_BLENDED)) {
        albedo /= max(texel.a, 1e-4);
    }
    bool hole = has(FLAG_MASKED) && texel.a < vLimits.z;
#endif
#ifdef BUMPY
    vec4 relief = vec4(0.5, 0.5, 1.0, 0.5);
    if (has(FLAG_BUMPY)) {
        relief = sampleAtlas(normalAtlas, frame.atlasTexel.zw, vNormalRect, at);
    }
#endif
#ifdef CARD
    gl_FragDepth = gl_FragCoord.z;
    if (has(FLAG_FIGURE | FLAG_BILLBOARD)) {
        hole = !placeOnCard(relief.a, place) || hole;
    }
#endif
#ifdef INSPECT
    hole = hole && vInspect.x != CHANNEL_OVERDRAW;
#endif
#ifdef FLAGGED
    if (hole) {
        discard;
    }
#endif

    float range = length(place);
    vec3 spanLight = vSpanLight.rgb * ((range + 2.0) / (range + 2.0 + vSpanLight.w * range * range));
    vec3 light = spanLight;
#ifdef LIGHTS
    vec3 normal = vNormal.xyz;
#ifdef BUMPY
    if (has(FLAG_BUMPY)) {
        vec3 n = relief.xyz * 2.0 - 1.0;
        vec3 up = cross(normal, vTangent.xyz) * vTangent.w;
        normal = normalize(vTangent.xyz * n.x + up * n.y + normal * max(n.z, 0.01));
    }
#endif
    Lighting dynamic = gatherLights(place, vNormal.xyz, normal);
    light += dynamic.color;
#endif
    vec3 color = albedo * light;
#ifdef EMISSIVE
    vec4 glowing = sampleAtlas(colorAtlas, frame.atlasTexel.xy, vEmissiveRect, at);
    // A picture that shines with its own alpha must not be multiplied by that twice.
    bool ownAlpha = has(FLAG_MASKED | FLAG_BLENDED) && vEmissiveRect == vAlbedoRect;
    vec3 emissive = vGlow.rgb * glowing.rgb / (ownAlpha ? max(glowing.a, 1e-4) : 1.0);
    color += emissive;
#endif
    float clear = exp(-vFog.w * max(range - vLimits.x, 0.0));
    result = vec4(color * clear + (has(FLAG_ADDITIVE) ? vec3(0.0) : vFog.rgb * (1.0 - clear)), 1.0);

#ifdef INSPECT
    result = inspect(Terms(place, albedo, spanLight, normal, emissive, result.rgb, clear, texel.a * vColor.a, dynamic));
#elif defined(GENERAL)
    if (has(FLAG_BLENDED)) {
        result = vec4(result.rgb, has(FLAG_ADDITIVE) ? 0.0 : 1.0) * ((has(FLAG_MASKED) && has(FLAG_FIGURE | FLAG_BILLBOARD) ? 1.0 : texel.a) * vColor.a);
    }
#endif
}
