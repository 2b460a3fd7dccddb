// The dynamic lights that the CPU has paired with this slot. The layout matches renderer/uniforms.go.

struct Light {
    vec4 place;  // from the eye; w: 1 / radius
    vec4 color;  // w: its layer of the shadow maps, or -1
};

layout(set = 3, binding = 1) uniform Lights { Light lights[128]; };

struct Lighting {
    vec3 color;
    vec3 unshadowed, unmapped;  // the sum before shadows and normal maps, and after shadows
    float count;    // lights paired with the slot whose radius holds the point
    float offered;  // their falloff, and how much of it the shadows leave
    float reached;
    uint litLayers; // a bit for each shadow map that lights the point
};

void addLight(inout Lighting sum, int i, bool wanted, bool shaded, vec3 place, vec3 flatNormal, vec3 normal) {
    Light light = lights[i & 127];
    vec3 away = (place - light.place.xyz) * light.place.w;
    float square = dot(away, away);
#ifdef INSPECT
    wanted = wanted && (vInspect.y < 0 || vInspect.y == i);
    bool soft = vInspect.z != 0;
#elif defined(SOFT)
    const bool soft = true;
#else
    const bool soft = false;
#endif
    if (!wanted || square >= 1.0) {
        return;
    }
    float inverse = inversesqrt(max(square, 1e-12)), falloff = (1.0 - square) * (1.0 - square);
    float facing = -dot(flatNormal, away) * inverse, mapped = max(-dot(normal, away) * inverse, 0.0);
    float response = clamp(4.0 * facing, 0.0, 1.0) * (0.25 + 0.75 * mapped);
    bool sprite = has(FLAG_FIGURE | FLAG_BILLBOARD);
    if (sprite) {
        response = has(FLAG_FIGURE) ? 0.1 + 0.9 * mapped : 1.0;
    }
    float reaches = 1.0;
#ifdef SHADOWS
    if (shaded) {
        reaches = lightReaches(int(light.color.w), away, inverse, sprite ? away * -inverse : flatNormal, sprite ? 1.0 : facing, soft);
    }
#endif
    sum.color += light.color.rgb * (falloff * response * reaches);
#ifdef INSPECT
    facing = max(facing, 0.0);
    vec3 plain = light.color.rgb * falloff * (sprite ? 1.0 : min(4.0 * facing, 1.0) * (0.25 + 0.75 * facing));
    sum.unshadowed += plain;
    sum.unmapped += plain * reaches;
    sum.count += 1.0;
    sum.offered += falloff;
    sum.reached += falloff * reaches;
    sum.litLayers |= light.color.w >= 0.0 && reaches >= 0.5 ? 1u << int(light.color.w) : 0u;
#endif
}

// The loops test last, because a software driver runs the body of any other kind once too often.
void addLights(inout Lighting sum, uvec4 words, bool shaded, vec3 place, vec3 flatNormal, vec3 normal) {
    int first = 0;
    do {
        uint bits = words.x;
        do {
            addLight(sum, first + findLSB(bits), bits != 0u, shaded, place, flatNormal, normal);
            bits &= bits - 1u;
        } while (bits != 0u);
        words = uvec4(words.yzw, 0u);
        first += 32;
    } while (words != uvec4(0u));
}

// A hole takes no light.
Lighting gatherLights(vec3 place, vec3 flatNormal, vec3 normal, bool hole) {
    Lighting sum = Lighting(vec3(0.0), vec3(0.0), vec3(0.0), 0.0, 0.0, 0.0, 0u);
    addLights(sum, hole ? uvec4(0u) : vLights, false, place, flatNormal, normal);
#ifdef SHADOWS
    addLights(sum, hole ? uvec4(0u) : vShaded, true, place, flatNormal, normal);
#endif
    return sum;
}
