// Sampling a repeating, mipmapped picture out of an atlas. A rect is the picture's first texel
// and its size. Its smaller levels stand in a column to its right, each with a wrapped border:
// see renderer/internal/atlas.

struct Footprint {
    vec2 uv, dx, dy;
    float lastLevel;
    bool nearest;
    bvec2 clamped;
};

// The first texel and the size of one level.
vec4 levelRect(vec4 rect, int level) {
    ivec2 size = ivec2(rect.zw);
    int above = max(level - 1, 0);
    ivec2 offset = level == 0 ? ivec2(0) : ivec2(size.x + 2, size.y - (size.y >> above) + 3 * above);
    return vec4(rect.xy + vec2(offset), vec2(max(size >> level, 1)));
}

vec2 texelIn(vec2 size, vec2 uv, bvec2 clamped) {
    return mix(fract(uv) * size, clamp(uv * size, vec2(0.5), size - 0.5), clamped);
}

// The logarithm of a float from its bits: exact at powers of two and linear between them.
float roughLog2(float x) { return float(floatBitsToInt(x)) / 8388608.0 - 127.0; }

// A place is cut to a texel, or to 1/256 of one, before the picture's corner is added. With sides
// that are powers of two, where a picture lies in the atlas then changes no pixel.
vec2 snapped(vec2 place, bool nearest) { return nearest ? floor(place) + 0.5 : round(place * 256.0) / 256.0; }

vec4 sampleAtlas(sampler2D atlas, vec2 texel, vec4 rect, Footprint at) {
    vec2 dx = at.dx * rect.zw, dy = at.dy * rect.zw;
    float a = roughLog2(dot(dx, dx)), b = roughLog2(dot(dy, dy));
    // The long side alone would blur a floor seen at a glance; the mean alone would let it shimmer.
    float level = max(0.25 * (a + b), 0.5 * max(a, b) - 1.25);
    level = clamp(level, 0.0, min(at.lastLevel, floor(roughLog2(max(rect.z, rect.w)))));
#ifdef NEAREST
    vec4 chosen = levelRect(rect, int(level + 0.5));
    return texelFetch(atlas, ivec2(chosen.xy) + ivec2(texelIn(chosen.zw, at.uv, at.clamped)), 0);
#else
    // Two levels are blended only over the middle half of the way between them.
    int next = int(level + 0.25);
    float coarser = clamp(2.0 * (level - float(next)) - 0.5, 0.0, 1.0), weight = 1.0 - coarser;
    if (at.nearest) {
        next = int(level + 0.5), weight = 1.0, coarser = 0.0;
    }
    vec4 sum = vec4(0.0);
    do {
        vec4 chosen = levelRect(rect, next++);
        vec2 inside = texelIn(chosen.zw, at.uv, at.clamped);
        sum += textureLod(atlas, (chosen.xy + snapped(inside, at.nearest)) * texel, 0.0) * weight;
        weight = coarser, coarser = 0.0;
    } while (weight > 0.0);
    return sum;
#endif
}
