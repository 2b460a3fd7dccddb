#version 450
// Smooths the stairs that slanted edges make. FIND marks the edges between pixels, in one texel for each
// tile of 4x4. BLEND follows each edge of a pixel to its two ends, and where it steps aside by one pixel
// there, mixes in as much of the neighbour as a straight line through that step would cover.
//
// variant find: FIND
// variant blend: BLEND

layout(set = 2, binding = 0) uniform sampler2D scene;

// How post.frag will show the light. The layout matches renderer/pass_antialias.go.
layout(set = 3, binding = 0) uniform Display {
    vec3 gain;   // the exposure and the tint
    float knee;  // what is brighter bends toward white
} display;

layout(location = 0) out vec4 result;

// A border is the line between two rows, or two columns. A tile holds 7 of each: the 5 that touch its pixels,
// and one more on either side. Bit TILE * border + place is set where there is an edge at that place along it.
//   x, y: the borders between rows, where the picture grows brighter and darker downward
//   z, w: those between columns, where it does so to the right
const int TILE = 4;
const int BORDERS = TILE + 3;

vec3 lightAt(ivec2 pixel) {
    return texelFetch(scene, clamp(pixel, ivec2(0), textureSize(scene, 0) - 1), 0).rgb;
}

#ifdef FIND
// The least contrast of an edge: about 10 of the picture's 255 levels.
const float LEAST_CONTRAST = 0.04;
// An edge has this many times the contrast of the borders beside it. Any other slope is smooth already,
// as those of filtered textures and soft shadows are.
const float SHARPNESS = 2.0;
// SDL_GPU samples no integer textures. With this bit set, the 28 below make an ordinary float.
const uint NORMAL_FLOAT = 1u << 30;
const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);

// A pixel's colour, on a scale whose steps look about equal.
vec3 perceived(ivec2 pixel) {
    return sqrt(clamp(lightAt(pixel) * display.gain, 0.0, 1.0));
}

// The largest change in any channel, negative if the second colour is the darker.
float contrast(vec3 first, vec3 second) {
    vec3 change = second - first;
    float size = max(abs(change.r), max(abs(change.g), abs(change.b)));
    return dot(change, LUMINANCE) < 0.0 ? -size : size;
}

bool rises(float before, float own, float after) {
    return own > max(LEAST_CONTRAST, SHARPNESS * max(before, after));
}

// The rising and the falling edges on those borders of a tile that run in one direction.
uvec2 findEdges(ivec2 corner, ivec2 along) {
    ivec2 across = along.yx;
    uvec2 edges = uvec2(NORMAL_FLOAT);
    for (int place = 0; place < TILE; place++) {
        ivec2 start = corner + place * along - 3 * across;
        float contrasts[BORDERS + 2];
        vec3 last = perceived(start);
        for (int i = 0; i < BORDERS + 2; i++) {
            vec3 next = perceived(start + (i + 1) * across);
            contrasts[i] = contrast(last, next);
            last = next;
        }
        for (int border = 0; border < BORDERS; border++) {
            float before = contrasts[border];
            float own = contrasts[border + 1];
            float after = contrasts[border + 2];
            edges |= uvec2(rises(before, own, after), rises(-before, -own, -after)) << (TILE * border + place);
        }
    }
    return edges;
}

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * TILE;
    result = uintBitsToFloat(uvec4(findEdges(corner, ivec2(1, 0)), findEdges(corner, ivec2(0, 1))));
}
#else
layout(set = 2, binding = 1) uniform sampler2D tiles;

// How many pixels an edge is followed each way.
const int REACH = 32;
const uint WHOLE_BORDER = (1u << TILE) - 1u;
// What each end gives the pixel halfway between them, over the edge's size. On a diagonal, a pixel's two
// edges then sum to a sixth, which is its mean share of the other side.
const float MIDDLE_SHARE = 1.0 / 12.0;
// The last share of the way from the knee to white, which no finite light reaches.
const float NEARLY_WHITE = 1.0 / 256.0;

// An edge beside a pixel.
struct Edge {
    ivec2 tile, along;
    int border, place;
    int outward;  // 1 if it is below the pixel or to its right, or else -1
    bool falls;
};

// Where an edge ends.
struct End {
    int distance;  // the pixels that lie between the pixel and it
    bool inward;   // the edge goes on from there along the pixel's other side
};

uvec4 tileAt(ivec2 tile) {
    return floatBitsToUint(texelFetch(tiles, clamp(tile, ivec2(0), textureSize(tiles, 0) - 1), 0));
}

// Those edges of a tile that run and fall as one does.
uint edgesLike(Edge edge, uvec4 tile) {
    uvec2 parallel = edge.along.x != 0 ? tile.xy : tile.zw;
    return edge.falls ? parallel.y : parallel.x;
}

bool isSet(uint edges, int border, int place) { return (edges >> (TILE * border + place) & 1u) != 0u; }

// The places at which a border has no edge.
uint gapsIn(uint edges, int border) { return ~edges >> (TILE * border) & WHOLE_BORDER; }

// Follows an edge from the pixel's own tile, forward if way is 1 and back if it is -1.
End follow(Edge edge, uvec4 home, int way) {
    uint edges = edgesLike(edge, home);
    uint ahead = WHOLE_BORDER << edge.place;
    uint gaps = gapsIn(edges, edge.border) & (way > 0 ? ahead : ~ahead);
    int passed = 0;
    while (gaps == 0u && passed < REACH / TILE) {
        passed++;
        edges = edgesLike(edge, tileAt(edge.tile + way * passed * edge.along));
        gaps = gapsIn(edges, edge.border);
    }
    int place = way > 0 ? findLSB(gaps) : findMSB(gaps);
    int distance = TILE * passed + way * (place - edge.place) - 1;
    if (gaps == 0u || distance >= REACH) {
        return End(REACH, false);
    }
    return End(distance, isSet(edges, edge.border - edge.outward, place));
}

// The share of the pixel that lies beyond a line from the middle of one end's step to the middle of the edge.
float shareOf(End end, End other) {
    float size = float(end.distance + other.distance + 1);
    float share = end.distance == other.distance ? MIDDLE_SHARE : 0.5 * float(other.distance - end.distance);
    return end.inward ? max(share, 0.0) / size : 0.0;
}

// Light as the picture will show it. Mixed before that, a very bright pixel would turn its neighbours white.
vec3 toShown(vec3 light) {
    vec3 color = clamp(light * display.gain, 0.0, 65000.0);
    vec3 over = max(color - display.knee, 0.0);
    float room = 1.0 - display.knee;
    return min(color, display.knee) + over * room / (over + room);
}

vec3 toLight(vec3 shown) {
    float room = 1.0 - display.knee;
    vec3 over = max(shown - display.knee, 0.0);
    return (min(shown, display.knee) + over * room / max(room - over, NEARLY_WHITE * room)) / display.gain;
}

// Bits 0 to 3 are set if a pixel has an edge above, below, to the left and to the right.
uint sidesOf(uvec4 tile, ivec2 inTile) {
    uint rows = tile.x | tile.y;
    uint columns = tile.z | tile.w;
    uint above = uint(isSet(rows, inTile.y + 1, inTile.x));
    uint below = uint(isSet(rows, inTile.y + 2, inTile.x));
    uint left = uint(isSet(columns, inTile.x + 1, inTile.y));
    uint right = uint(isSet(columns, inTile.x + 2, inTile.y));
    return above | below << 1 | left << 2 | right << 3;
}

Edge edgeAt(ivec2 pixel, uvec4 home, int side) {
    bool upright = side >= 2;
    int after = side & 1;
    ivec2 inTile = (upright ? pixel.yx : pixel) & (TILE - 1);
    Edge edge;
    edge.tile = ivec2(uvec2(pixel) / TILE);
    edge.along = upright ? ivec2(0, 1) : ivec2(1, 0);
    edge.border = inTile.y + 1 + after;
    edge.place = inTile.x;
    edge.outward = 2 * after - 1;
    edge.falls = isSet(upright ? home.w : home.y, edge.border, edge.place);
    return edge;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uvec4 home = tileAt(ivec2(uvec2(pixel) / TILE));
    uint sides = sidesOf(home, pixel & (TILE - 1));
    result = vec4(lightAt(pixel), 1.0);
    if (sides == 0u) {
        return;
    }
    vec3 own = toShown(result.rgb);
    vec3 change = vec3(0.0);
    // Mesa 22 gives wrong sums for a do-while loop whose count differs between pixels.
    while (sides != 0u) {
        Edge edge = edgeAt(pixel, home, findLSB(sides));
        End back = follow(edge, home, -1);
        End forth = follow(edge, home, 1);
        float share = shareOf(back, forth) + shareOf(forth, back);
        change += share * (toShown(lightAt(pixel + edge.outward * edge.along.yx)) - own);
        sides &= sides - 1u;
    }
    // The way there and back rounds, and loses the brightest light, so only what has changed takes it.
    result.rgb = mix(toLight(max(own + change, 0.0)), result.rgb, equal(change, vec3(0.0)));
}
#endif
