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

vec2 texelIn(vec4 rect, vec2 uv, bvec2 clamped) {
    return rect.xy + mix(fract(uv) * rect.zw, clamp(uv * rect.zw, vec2(0.5), rect.zw - 0.5), clamped);
}

vec4 sampleLevel(sampler2D atlas, vec2 texel, vec4 rect, int level, vec2 uv, bvec2 clamped) {
    return textureLod(atlas, texelIn(levelRect(rect, level), uv, clamped) * texel, 0.0);
}

// The logarithm of a float from its bits: exact at powers of two and linear between them.
float roughLog2(float x) { return float(floatBitsToInt(x)) / 8388608.0 - 127.0; }

vec4 sampleAtlas(sampler2D atlas, vec2 texel, vec4 rect, Footprint at) {
    vec2 dx = at.dx * rect.zw, dy = at.dy * rect.zw;
    float a = roughLog2(dot(dx, dx)), b = roughLog2(dot(dy, dy));
    // The long side alone would blur a floor seen at a glance; the mean alone would let it shimmer.
    float level = max(0.25 * (a + b), 0.5 * max(a, b) - 1.25);
    level = clamp(level, 0.0, min(at.lastLevel, floor(roughLog2(max(rect.z, rect.w)))));
    if (at.nearest) {
        // Cut to a texel first, so that the picture's place in the atlas plays no part in the rounding.
        vec4 chosen = levelRect(rect, int(level + 0.5));
        return texelFetch(atlas, ivec2(chosen.xy) + ivec2(texelIn(vec4(0.0, 0.0, chosen.zw), at.uv, at.clamped)), 0);
    }
    int finer = int(level);
    return mix(sampleLevel(atlas, texel, rect, finer, at.uv, at.clamped),
               sampleLevel(atlas, texel, rect, finer + 1, at.uv, at.clamped), level - float(finer));
}
