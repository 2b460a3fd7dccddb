// Sampling a repeating, mipmapped picture. A rect is the picture's first texel and its size. On a shared
// page its smaller levels stand in a column to its right, each with a wrapped border. A large picture has
// a texture to itself, with real levels, and its first texel is negative. See renderer/internal/atlas.
//
// The level is chosen here, because drivers choose differently.

struct Footprint {
    vec2 uv, dx, dy;
    float lastLevel;
    bool nearest;
    bvec2 clamped;
    vec4 part;  // of the picture, from its least uv to its greatest, that a clamped axis keeps to
};

const vec4 WHOLE_PICTURE = vec4(0.0, 0.0, 1.0, 1.0);

// The first texel and the size of one level.
vec4 levelRect(vec4 rect, int level) {
    ivec2 size = ivec2(rect.zw);
    int above = max(level - 1, 0);
    ivec2 offset = level == 0 ? ivec2(0) : ivec2(size.x + 2, size.y - (size.y >> above) + 3 * above);
    return vec4(rect.x < 0.0 ? vec2(0.0) : rect.xy + vec2(offset), vec2(max(size >> level, 1)));
}

// The logarithm of a float from its bits: exact at powers of two and linear between them.
float roughLog2(float x) { return float(floatBitsToInt(x)) / 8388608.0 - 127.0; }

// Returns where a place lies in a level of some size. A clamped axis keeps to the texels that hold nothing
// from outside the part, so that no frame of a sheet shows its neighbour.
vec2 texelIn(vec4 rect, int level, vec2 size, Footprint at) {
    const float ROUNDING = 1.0 / 256.0;
    vec2 exact = rect.zw * intBitsToFloat((127 - level) << 23);
    vec2 first = ceil(at.part.xy * exact - ROUNDING);
    // The last texel also holds what an odd size leaves over.
    vec2 end = mix(min(floor(at.part.zw * exact + ROUNDING), size - float(level > 0)), size, greaterThanEqual(at.part.zw, vec2(1.0)));
    vec2 kept = min(max(min(at.uv * exact, end - 0.5), first + 0.5), size - 0.5);
    return mix(fract(at.uv) * size, kept, at.clamped);
}

// Returns the last level at which the part is sure to have a texel of its own.
float lastLevelOf(vec4 rect, Footprint at) {
    vec2 share = at.part.zw - at.part.xy;
    vec2 texels = mix(0.5 * share * rect.zw, vec2(max(rect.z, rect.w)), greaterThanEqual(share, vec2(1.0)));
    return clamp(floor(roughLog2(min(texels.x, texels.y) + 0.01)), 0.0, at.lastLevel);
}

// A place is cut to a texel, or to 1/256 of one, before the picture's corner is added. With sides
// that are powers of two, where a picture lies on its page then changes no pixel.
vec2 snapped(vec2 place, bool nearest) { return nearest ? floor(place) + 0.5 : round(place * 256.0) / 256.0; }

vec4 sampleLevel(sampler2D page, vec4 rect, int level, Footprint at) {
    vec4 chosen = levelRect(rect, level);
    vec2 texel = chosen.xy + snapped(texelIn(rect, level, chosen.zw, at), at.nearest);
    bool own = rect.x < 0.0;
    return textureLod(page, texel / (own ? chosen.zw : vec2(textureSize(page, 0))), own ? float(level) : 0.0);
}

float mipLevel(vec4 rect, Footprint at) {
    vec2 dx = at.dx * rect.zw, dy = at.dy * rect.zw;
    float a = roughLog2(dot(dx, dx)), b = roughLog2(dot(dy, dy));
    // The long side alone would blur a floor seen at a glance; the mean alone would let it shimmer.
    return clamp(max(0.25 * (a + b), 0.5 * max(a, b) - 1.25), 0.0, lastLevelOf(rect, at));
}

vec4 samplePicture(sampler2D page, vec4 rect, Footprint at) {
    float level = mipLevel(rect, at);
#ifdef NEAREST
    int nearest = int(level + 0.5);
    vec4 chosen = levelRect(rect, nearest);
    ivec2 texel = ivec2(min(texelIn(rect, nearest, chosen.zw, at), chosen.zw - 0.5));
    return texelFetch(page, ivec2(chosen.xy) + texel, rect.x < 0.0 ? nearest : 0);
#else
    // Two levels are blended only over the middle half of the way between them.
    int next = int(level + 0.25);
    float coarser = clamp(2.0 * (level - float(next)) - 0.5, 0.0, 1.0), weight = 1.0 - coarser;
    if (at.nearest) {
        next = int(level + 0.5), weight = 1.0, coarser = 0.0;
    }
    vec4 sum = vec4(0.0);
    do {
        sum += sampleLevel(page, rect, next++, at) * weight;
        weight = coarser, coarser = 0.0;
    } while (weight > 0.0);
    return sum;
#endif
}
