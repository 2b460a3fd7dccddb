#version 450
#extension GL_GOOGLE_include_directive : require
// Shades surfaces, sprites and decals. See docs/re2d/SHADER_SPEC.md.
//
// LIT has dynamic lights; SHADED adds shadow edges and cones, and CUTOUTS the shadows of sprites and
// grates. MASKED draws what has holes and GENERAL anything, and CARD gives sprites their depth.
// INSPECT writes any one of the terms instead of their sum. VIEW paints one, and has only the parts that it names.
// OWN writes what a file of views/ makes of the terms.
//
// variants solid [emissive] [nearest]
// variants masked|figure|billboard
// variants solid [bumpy] [emissive] shaded|cutouts [nearest]
// variants masked|figure|billboard|general shaded|cutouts
// variants billboard bumpy shaded|cutouts
// variants general card shaded|cutouts
// variants inspect [card] [own]
// variants view solid|masked|figure|billboard [emissive]
// variants view solid|masked|billboard bumpy
// variants view solid|masked|figure|billboard cutouts
//
// SHARED is for lavapipe: see walk_shared.glsl. Only there is LIT quicker than SHADED.
//
// variants solid [bumpy] [emissive] lit|shaded|cutouts shared [nearest]
// variants masked|figure|billboard|general lit|shaded|cutouts shared
// variants billboard bumpy lit|shaded|cutouts shared
// variants general card lit|shaded|cutouts shared
// variants view solid|masked|figure|billboard cutouts shared

#ifdef SHARED
#extension GL_KHR_shader_subgroup_quad : require
#endif

#define PASS in
#include "varyings.glsl"
#include "frame.glsl"

layout(set = 2, binding = 0) uniform sampler2D albedoPage;
layout(set = 2, binding = 1) uniform sampler2D normalPage;
layout(set = 2, binding = 2) uniform sampler2D emissivePage;
layout(set = 2, binding = 3) uniform sampler2D lightLists;
layout(set = 2, binding = 4) uniform sampler2D masks;
#ifdef VIEW
layout(set = 2, binding = 5) uniform sampler2D ramp;
#endif

layout(location = 0) out vec4 result;
#if defined(FIGURE) || defined(BILLBOARD)
// No pixel is nearer than its card, so a GPU may test the card's depth first.
layout(depth_less) out float gl_FragDepth;
#endif

// The flags that a program knows to be set or clear cost no test.
#if defined(FIGURE)
const uint KNOWN_SET = FLAG_FIGURE | FLAG_MASKED | FLAG_CLAMP_U | FLAG_CLAMP_V;
const uint KNOWN_CLEAR = FLAG_BILLBOARD | FLAG_BLENDED | FLAG_ADDITIVE;
#elif defined(BILLBOARD)
const uint KNOWN_SET = FLAG_BILLBOARD | FLAG_CLAMP_U | FLAG_CLAMP_V;
const uint KNOWN_CLEAR = FLAG_FIGURE | FLAG_BLENDED | FLAG_ADDITIVE;
#elif defined(SOLID)
const uint KNOWN_SET = 0u, KNOWN_CLEAR = ~(FLAG_NEAREST | FLAG_BUMPY | FLAG_SKY);
#elif defined(CARD) || defined(INSPECT)
const uint KNOWN_SET = 0u, KNOWN_CLEAR = 0u;
#else
const uint KNOWN_SET = 0u, KNOWN_CLEAR = FLAG_FIGURE | FLAG_BILLBOARD;
#endif

#ifdef FLAGGED
bool has(uint flag) { return (KNOWN_SET & flag) != 0u || (uint(vLimits.w) & flag & ~KNOWN_CLEAR) != 0u; }
#elif defined(NEAREST)
bool has(uint flag) { return (flag & (FLAG_NEAREST | FLAG_BUMPY)) != 0u; }
#else
bool has(uint flag) { return (flag & FLAG_BUMPY) != 0u; }
#endif

#include "atlas.glsl"
#include "lighting.glsl"
#ifdef LIGHTS
#include "lights.glsl"
#endif
#ifdef CARD
#include "card.glsl"
#endif
#ifdef TERMS
#include "inspect.glsl"
#endif
#ifdef VIEW
#include "paint.glsl"
#endif
#ifdef OWN
#include "pixel.glsl"
#include "view.glsl"
#endif

// Drops a pixel that is a hole. In a quad that shares its lists, a hole must stay to help the others.
void dropEarly(bool hole) {
#ifdef SHARED
    hole = leastInQuad(int(hole)) == 1;
#endif
    if (hole) {
        discard;
    }
}

void main() {
    bvec2 clamped = bvec2(has(FLAG_CLAMP_U), has(FLAG_CLAMP_V));
    Footprint at = Footprint(vUV, dFdx(vUV), dFdy(vUV), vLimits.y, has(FLAG_NEAREST), clamped, WHOLE_PICTURE);
#ifdef CARD
    at.part = vPart;
#endif
#if defined(VIEW) && defined(SOLID)
    vec4 texel = vec4(1.0);
#else
    vec4 texel = samplePicture(albedoPage, vAlbedoRect, at);
#endif
    vec3 albedo = texel.rgb * vColor.rgb;
    vec3 place = vPlace, across = dFdx(vPlace), down = dFdy(vPlace);
    bool hole = false;

#if defined(FLAGGED) && !defined(SOLID)
    if (has(FLAG_MASKED | FLAG_BLENDED)) {
        albedo /= max(texel.a, 1e-4);
    }
    hole = has(FLAG_MASKED) && texel.a < vLimits.z;
    dropEarly(hole);
#endif
    vec4 relief = vec4(0.5, 0.5, 1.0, 0.5);
#ifdef BUMPY
    if (has(FLAG_BUMPY)) {
        relief = samplePicture(normalPage, vNormalRect, at);
    }
#endif
#ifdef CARD
    gl_FragDepth = gl_FragCoord.z;
    if (has(FLAG_FIGURE | FLAG_BILLBOARD) && !placeOnCard(relief.a, place)) {
        hole = true;
    }
#endif

    float range = length(place);
    vec3 spanLight = vSpanLight.rgb * ((range + 2.0) / (range + 2.0 + vSpanLight.w * range * range));
    Lighting dynamic = NO_LIGHT;
#if defined(LIGHTS) || defined(TERMS)
    vec3 normal = vNormal.xyz;
#ifdef BUMPY
    if (has(FLAG_BUMPY)) {
        vec3 n = relief.xyz * 2.0 - 1.0;
        vec3 up = cross(normal, vTangent.xyz) * vTangent.w;
        normal = normalize(vTangent.xyz * n.x + up * n.y + normal * max(n.z, 0.01));
    }
#endif
#endif
#ifdef LIGHTS
    dynamic = gatherLights(Target(place, vNormal.xyz, normal, across, down), hole);
#endif
    vec3 emissive = vec3(0.0);
#ifdef EMISSIVE
    vec4 glowing = samplePicture(emissivePage, vEmissiveRect, at);
    // A picture that shines with its own alpha must not be multiplied by that twice.
    bool ownAlpha = has(FLAG_MASKED | FLAG_BLENDED) && has(FLAG_SAME_PICTURE);
    emissive = vGlow.rgb * glowing.rgb / (ownAlpha ? max(glowing.a, 1e-4) : 1.0);
#endif
    vec3 color = albedo * (spanLight + dynamic.color) + emissive;
    float clear = exp(-vFog.w * max(range - vLimits.x, 0.0));
    result = vec4(color * clear + (has(FLAG_ADDITIVE) ? vec3(0.0) : vFog.rgb * (1.0 - clear)), 1.0);

#ifdef TERMS
    Terms terms = Terms(place, albedo, spanLight, normal, emissive, result.rgb, clear, texel.a * vColor.a, dynamic,
        at, across, down);
#endif
#if defined(OWN)
    Pixel pixel = Pixel(frame.eye.xyz + place, normal, depthOf(terms), vUV, albedo, spanLight + dynamic.color);
    result = vec4(view(pixel), has(FLAG_SKY) ? 0.0 : vGlow.w);
#elif defined(INSPECT)
    result = vec4(channelOf(terms), vGlow.w);
#elif defined(VIEW)
    result = vec4(painted(channelOf(terms)), 1.0);
#elif defined(GENERAL)
    if (has(FLAG_BLENDED)) {
        result = vec4(result.rgb, has(FLAG_ADDITIVE) ? 0.0 : 1.0) * ((has(FLAG_MASKED) && has(FLAG_FIGURE | FLAG_BILLBOARD) ? 1.0 : texel.a) * vColor.a);
    }
#endif
#if defined(CARD) || defined(SHARED) && defined(FLAGGED) && !defined(SOLID)
    if (hole) {
        discard;
    }
#endif
}
