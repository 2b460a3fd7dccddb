#version 450
#extension GL_GOOGLE_include_directive : require
// Places the corners of surfaces, sprites and decals. See docs/re2d/SHADER_SPEC.md.
//
// variants solid [emissive] [lit]
// variants solid bumpy [emissive] lit
// variants masked|figure|billboard [lit]
// variants billboard bumpy lit
// variants general [card] lit
// variants inspect [card]
// variants inspect figure|billboard

#define PASS out
#include "varyings.glsl"
#include "lens.glsl"
#include "slots.glsl"

struct Material {
    vec4 albedoRect, normalRect, emissiveRect;
    vec4 color;   // w: opacity
    vec4 glow;    // w: cut-off
    vec4 scale;   // pictures per metre; z: last mip level; w: 1 if it shines with its albedo picture
    vec4 scrolled;  // xy: in pictures
};

struct Ambience {
    vec4 light;   // w: how fast it fades
    vec4 fog;     // w: density
    vec4 rest;    // fog start, level
};

layout(std430, set = 0, binding = 2) readonly buffer Materials { Material materials[]; };
layout(std430, set = 0, binding = 3) readonly buffer Ambiences { Ambience ambiences[]; };

vec3 linear(vec3 c) { return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045))); }

void main() {
    int s = slotIndex();
    uint header = slots[s].header, m = slots[s].material, a = slots[s].ambience, flags = slots[s].flags;
    flags |= materials[m].scale.w > 0.0 ? FLAG_SAME_PICTURE : 0u;
    vec4 corner = cornerOf(s);
    vec4 u = geometry[header], v = geometry[header + 1u], normal = geometry[header + 2u];

    vPlace = cornerFrom(corner, lens.eye.xyz, lens.eyeRest.xyz);
    gl_Position = project(vPlace, depthScale(flags));
#if defined(FIGURE) || defined(BILLBOARD)
    // The card stands as near as any of its pixels, which world.frag then moves back. normal.w is 0 for
    // one that must stand at the near plane.
    gl_Position.z = normal.w > 0.0 ? lens.eye.w * normal.w : gl_Position.w * (1.0 - 1e-6);
#endif
    vUV = vec2(dot(u.xyz, corner.xyz) + u.w, dot(v.xyz, corner.xyz) + v.w) * materials[m].scale.xy;
    if ((flags & (FLAG_FIGURE | FLAG_BILLBOARD | FLAG_CLAMP_U)) == 0u) {
        vUV -= materials[m].scrolled.xy;
    }
    vAlbedoRect = materials[m].albedoRect;
    vColor = materials[m].color;
    vSpanLight = ambiences[a].light;
    if ((flags & (FLAG_FIGURE | FLAG_BILLBOARD)) == 0u) {
        vSpanLight.rgb *= 1.0 + lens.right.w * normal.w;
    }
    vFog = ambiences[a].fog;
    vLimits = vec4(ambiences[a].rest.x, materials[m].scale.z, materials[m].glow.w, float(flags));
#ifdef EMISSIVE
    vEmissiveRect = materials[m].emissiveRect;
    vGlow = vec4(materials[m].glow.rgb, slots[s].owner);
#endif
#if defined(LIGHTS) || defined(CARD)
    vNormal = vec4(normal.xyz, ambiences[a].rest.y);
#endif
#ifdef LIGHTS
    vOrigin = slots[s].listing.origin;
    vToColumn = slots[s].listing.toColumn;
    vToRow = slots[s].listing.toRow;
#endif
#ifdef BUMPY
    vNormalRect = materials[m].normalRect;
    vTangent.xyz = normalize(u.xyz - normal.xyz * dot(u.xyz, normal.xyz));
    vTangent.w = dot(cross(normal.xyz, u.xyz), v.xyz) > 0.0 ? -1.0 : 1.0;
#endif
#ifdef FLAGGED
    vec4 tint = unpackUnorm4x8(slots[s].tint);
    vUV.y += slots[s].shift;
    vColor *= vec4(linear(tint.rgb), tint.a);
#ifdef EMISSIVE
    vGlow.rgb *= linear(tint.rgb);
#endif
#endif
#ifdef CARD
    vCard = geometry[header + 3u];
    vPart = (flags & (FLAG_FIGURE | FLAG_BILLBOARD)) != 0u ? geometry[header + 4u] : vec4(0.0, 0.0, 1.0, 1.0);
#endif
#ifdef INSPECT
    // To save varyings, the tint and the channel use what the terms can spare.
    vLimits.w = float(flags | uint(lens.channel) << CHANNEL_SHIFT);
    if (lens.channel == CHANNEL_TINT) {
        vFog = tint;
    }
#endif
}
