// The dynamic light on a pixel, from the list of its tile. The layouts match renderer/internal/lightlist.

const int LIST_WIDTH_BITS = 10;
const int STEP_TEXELS = 2, CUTOUT_TEXELS = 6;
// The texels of an entry that does nothing, and of its step.
const int IDLE_ENTRY = 0, IDLE_STEP = 6;

// A step is a light, or bears on the next light: it is a side of a shadow volume, or a spot's cone.
const int KIND_LIGHT = 0, KIND_SIDE = 1, KIND_LAST_SIDE = 2, KIND_CONE = 3;

// The width of a hard edge, in metres.
const float LEAST_WIDTH = 2e-5;

vec4 listTexel(int at) {
    return texelFetch(lightLists, ivec2(at & ((1 << LIST_WIDTH_BITS) - 1), at >> LIST_WIDTH_BITS), 0);
}

// The point that is lit.
struct Target {
    vec3 place;  // from the origin of its lists
    vec3 flatNormal, normal;
    vec3 across, down;  // the steps to the next pixels
};

// What the steps so far leave of the next light.
struct Passage {
    float outside;  // of the volume in hand: 0 in its shadow, and 1 or more past its soft edge
    float visible;
    float cone;
};

const Passage OPEN = Passage(0.0, 1.0, 1.0);

// How much of a light something takes, from the cosines of the light with its flat and its mapped normal.
float response(float facing, float mapped) {
    if (has(FLAG_FIGURE)) {
        return 0.1 + 0.9 * max(mapped, 0.0);
    }
    if (has(FLAG_BILLBOARD)) {
        return 0.3 + 0.7 * clamp(0.5 + 0.6 * mapped, 0.0, 1.0);
    }
    return clamp(4.0 * facing, 0.0, 1.0) * (0.25 + 0.75 * max(mapped, 0.0));
}

#ifdef TERMS
void addTerms(inout Lighting sum, vec4 light, float share, float visible, float facing) {
    vec3 plain = light.rgb * share * (has(FLAG_FIGURE) ? 1.0 : response(facing, facing));
    sum.unshadowed += plain;
    sum.unmapped += plain * visible;
    sum.count += 1.0;
    sum.offered += share;
    sum.reached += share * visible;
    sum.anyBits += visible > 0.0 ? light.w : 0.0;
    sum.wholeBits += visible >= 1.0 ? light.w : 0.0;
}
#endif

void addLight(inout Lighting sum, Passage passage, vec4 place, vec4 color, Target target) {
    vec3 toLight = place.xyz - target.place;
    float square = dot(toLight, toLight), inverse = inversesqrt(square + 1e-12);
    float left = max(1.0 - square * place.w, 0.0), share = left * left * passage.cone;
    float facing = dot(target.flatNormal, toLight) * inverse, mapped = dot(target.normal, toLight) * inverse;
    sum.color += color.rgb * (share * passage.visible * response(facing, mapped));
#ifdef TERMS
    if (share > 0.0) {
        addTerms(sum, color, share, passage.visible, facing);
    }
#endif
}

// Returns how far through its soft edge a point lies outside one side of a volume.
float outsideOf(vec4 plane, vec4 width, vec3 place) {
    return dot(plane, vec4(place, 1.0)) / max(dot(width, vec4(place, 1.0)), LEAST_WIDTH);
}

// apex.w is the cosine of the rim, and aim.w how fast the light rises from there.
float coneShare(vec4 apex, vec4 aim, vec3 place) {
    vec3 toLight = apex.xyz - place;
    float cosine = -dot(aim.xyz, toLight) * inversesqrt(dot(toLight, toLight) + 1e-12);
    return smoothstep(0.0, 1.0, (cosine - apex.w) * aim.w);
}

void takeStep(inout Lighting sum, inout Passage passage, vec4 first, vec4 second, Target target) {
    int kind = floatBitsToInt(second.w) & 3;
#ifndef SHADED
    addLight(sum, OPEN, first, second, target);
#elif defined(SHARED)
    // Lavapipe runs every branch anyway, and selects more cheaply than it branches.
    bool isLight = kind == KIND_LIGHT;
    addLight(sum, Passage(0.0, passage.visible, isLight ? passage.cone : 0.0), first, second, target);
    float outside = max(passage.outside, outsideOf(first, second, target.place));
    passage.outside = kind == KIND_SIDE ? outside : 0.0;
    passage.visible = kind == KIND_LAST_SIDE ? min(passage.visible, outside) : isLight ? 1.0 : passage.visible;
    float cone = coneShare(first, second, target.place);
    passage.cone = kind == KIND_CONE ? cone : 1.0;
#else
    if (kind == KIND_LIGHT) {
        addLight(sum, passage, first, second, target);
        passage = OPEN;
    } else if (kind == KIND_CONE) {
        passage.cone = coneShare(first, second, target.place);
    } else {
        float outside = max(passage.outside, outsideOf(first, second, target.place));
        passage.outside = kind == KIND_SIDE ? outside : 0.0;
        passage.visible = kind == KIND_SIDE ? passage.visible : min(passage.visible, outside);
    }
#endif
}

#ifdef CUTOUTS
#include "cutouts.glsl"
#endif

// Returns the first and the end texel of the two lists of a tile.
ivec4 listsOf(int tile) { return ivec4(listTexel(int(vOrigin.w) + tile)) + int(vOrigin.w); }

#ifdef SHARED
#include "walk_shared.glsl"
#else
#include "walk.glsl"
#endif

int tileAt(vec3 place) {
    vec2 counts = vec2(vToColumn.w, vToRow.w);
    vec2 tile = clamp(floor(vec2(dot(vToColumn.xyz, place), dot(vToRow.xyz, place))), vec2(0.0), counts - 1.0);
    return int(tile.y * counts.x + tile.x);
}

// A hole takes no light.
Lighting gatherLights(Target target, bool hole) {
    target.place -= vOrigin.xyz;
    return walkTile(tileAt(target.place), hole, target);
}
