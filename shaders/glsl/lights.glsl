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

Lighting gatherLights(vec3 place, vec3 flatNormal, vec3 normal) {
    Lighting sum = Lighting(vec3(0.0), vec3(0.0), vec3(0.0), 0.0, 0.0, 0.0, 0u);
    uvec4 words = vLights;
    for (int word = 0; words != uvec4(0u); word++, words = uvec4(words.yzw, 0u)) {
        for (uint bits = words.x; bits != 0u; bits &= bits - 1u) {
            int i = word * 32 + findLSB(bits);
#ifdef INSPECT
            if (vInspect.y >= 0 && vInspect.y != i) {
                continue;
            }
#endif
            Light light = lights[i & 127];
            vec3 away = (place - light.place.xyz) * light.place.w;
            float square = dot(away, away);
            if (square >= 1.0) {
                continue;
            }
            vec3 toward = away * -inversesqrt(max(square, 1e-12));
            float falloff = (1.0 - square) * (1.0 - square), mapped = max(dot(normal, toward), 0.0);
            float response = clamp(4.0 * dot(flatNormal, toward), 0.0, 1.0) * (0.25 + 0.75 * mapped);
            bool sprite = has(FLAG_FIGURE | FLAG_BILLBOARD);
            if (sprite) {
                response = has(FLAG_FIGURE) ? 0.1 + 0.9 * mapped : 1.0;
            }
            float reaches = 1.0;
#if defined(HARD) || defined(SOFT) || defined(INSPECT)
#ifdef INSPECT
            bool soft = vInspect.z != 0;
#elif defined(SOFT)
            const bool soft = true;
#else
            const bool soft = false;
#endif
            if (light.color.w >= 0.0) {
                reaches = lightReaches(int(light.color.w), away, sprite ? toward : flatNormal, soft);
                sum.litLayers |= reaches >= 0.5 ? 1u << int(light.color.w) : 0u;
            }
#endif
            sum.color += light.color.rgb * (falloff * response * reaches);
            float facing = max(dot(flatNormal, toward), 0.0);
            vec3 plain = light.color.rgb * falloff * (sprite ? 1.0 : min(4.0 * facing, 1.0) * (0.25 + 0.75 * facing));
            sum.unshadowed += plain;
            sum.unmapped += plain * reaches;
            sum.count += 1.0;
            sum.offered += falloff;
            sum.reached += falloff * reaches;
        }
    }
    return sum;
}
