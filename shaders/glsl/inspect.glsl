// The values behind the debug views. The channels match renderer/channel.go.

const int CHANNEL_DEPTH = 2, CHANNEL_LEVEL = 3, CHANNEL_LIGHT_COUNT = 4, CHANNEL_SHADOW = 5,
    CHANNEL_NORMAL = 6, CHANNEL_EMISSIVE = 7, CHANNEL_ALBEDO = 9, CHANNEL_SPAN_LIGHT = 10,
    CHANNEL_DYNAMIC = 11, CHANNEL_FOG = 12, CHANNEL_SHADED = 13, CHANNEL_UNSHADOWED = 14, CHANNEL_UNMAPPED = 15;

int channel() { return int(vLimits.w) >> CHANNEL_SHIFT; }

struct Terms {
    vec3 place, albedo, spanLight, normal, emissive, shaded;
    float clear, alpha;
    Lighting dynamic;
};

// A scalar below zero says that there is no value.
const float NO_VALUE = -1.0;

vec3 channelOf(Terms t) {
    bool sky = has(FLAG_SKY);
    switch (channel()) {
    case CHANNEL_TINT:
        return vFog.rgb;
    case CHANNEL_DEPTH:
        // In a sliver of a triangle a rasteriser lets the place slide along the surface, but not off it.
        vec3 ray = pixelRay();
        float slant = dot(vNormal.xyz, ray), depth = length(t.place) / length(ray);
        if (!has(FLAG_FIGURE | FLAG_BILLBOARD) && abs(slant) > 0.02) {
            depth = dot(vNormal.xyz, t.place) / slant;
        }
        return vec3(sky ? NO_VALUE : depth, depth, 0.0);
    case CHANNEL_LEVEL:
        return vec3(sky ? NO_VALUE : vNormal.w, 0.0, 0.0);
    case CHANNEL_LIGHT_COUNT:
        return vec3(sky ? NO_VALUE : t.dynamic.count, 0.0, 0.0);
    case CHANNEL_SHADOW:
        return vec3(t.dynamic.offered > 0.0 ? t.dynamic.reached / t.dynamic.offered : NO_VALUE,
            t.dynamic.anyBits, t.dynamic.wholeBits);
#ifdef INSPECT
    case CHANNEL_FOG:
        return sky ? vec3(1.0, 1.0, 0.0) : vec3(t.clear, t.alpha, 0.0);
#endif
    }
#ifdef VIEW
    return sky ? vec3(0.0) : channel() == CHANNEL_NORMAL ? t.normal : t.emissive;
#else
    return sky ? vec3(0.0)
        : channel() == CHANNEL_NORMAL ? t.normal
        : channel() == CHANNEL_EMISSIVE ? t.emissive
        : channel() == CHANNEL_ALBEDO ? t.albedo
        : channel() == CHANNEL_SPAN_LIGHT ? t.spanLight
        : channel() == CHANNEL_DYNAMIC ? t.dynamic.color
        : channel() == CHANNEL_UNSHADOWED ? t.dynamic.unshadowed
        : channel() == CHANNEL_UNMAPPED ? t.dynamic.unmapped
        : t.shaded;
#endif
}
