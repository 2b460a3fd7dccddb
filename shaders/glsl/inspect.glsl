// The values behind the debug views. The channels match renderer/channel.go.

const int CHANNEL_DEPTH = 2, CHANNEL_LEVEL = 3, CHANNEL_LIGHT_COUNT = 4, CHANNEL_SHADOW = 5,
    CHANNEL_NORMAL = 6, CHANNEL_EMISSIVE = 7, CHANNEL_ALBEDO = 9, CHANNEL_SPAN_LIGHT = 10,
    CHANNEL_DYNAMIC = 11, CHANNEL_FOG = 12, CHANNEL_SHADED = 13, CHANNEL_UNSHADOWED = 14, CHANNEL_UNMAPPED = 15,
    CHANNEL_TEXEL_DENSITY = 16, CHANNEL_MIP_LEVEL = 17;

int channel() { return int(vLimits.w) >> CHANNEL_SHIFT; }

struct Terms {
    vec3 place, albedo, spanLight, normal, emissive, shaded;
    float clear, alpha;
    Lighting dynamic;
    Footprint at;
    vec3 across, down;  // how the place changes from a pixel to the next
};

// A scalar below zero says that there is no value.
const float NO_VALUE = -1.0;

float depthOf(Terms t) {
    // In a sliver of a triangle a rasteriser lets the place slide along the surface, but not off it.
    vec3 ray = pixelRay();
    float slant = dot(vNormal.xyz, ray);
    if (!has(FLAG_FIGURE | FLAG_BILLBOARD) && abs(slant) > 0.02) {
        return dot(vNormal.xyz, t.place) / slant;
    }
    return length(t.place) / length(ray);
}

// Texels a metre, from the areas that a pixel covers of the picture and of the surface.
float texelDensity(Terms t) {
    vec2 dx = t.at.dx * vAlbedoRect.zw, dy = t.at.dy * vAlbedoRect.zw;
    return sqrt(abs(dx.x * dy.y - dx.y * dy.x) / max(length(cross(t.across, t.down)), 1e-20));
}

vec3 channelOf(Terms t) {
    bool sky = has(FLAG_SKY);
    bool plain = sky || vAlbedoRect.zw == vec2(1.0);
    switch (channel()) {
    case CHANNEL_TINT:
        return vFog.rgb;
    case CHANNEL_DEPTH:
        float depth = depthOf(t);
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
    case CHANNEL_TEXEL_DENSITY:
        return vec3(plain ? NO_VALUE : texelDensity(t), 0.0, 0.0);
    case CHANNEL_MIP_LEVEL:
        return vec3(plain ? NO_VALUE : mipLevel(vAlbedoRect, t.at), 0.0, 0.0);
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
