// The four pixels of a quad walk the lists together: each reads a quarter, and hands it to the others.
// On lavapipe reading costs twice what the arithmetic does. The sums are those of walk.glsl, which
// also says why the loops look as they do.

const int NO_TILE = 1 << 30;

int leastInQuad(int x) {
    x = min(x, subgroupQuadSwapHorizontal(x));
    return min(x, subgroupQuadSwapVertical(x));
}

// All pixels of the quad must call this with one tile.
Lighting walkTogether(int tile, Target target) {
    ivec4 lists = tile == NO_TILE ? ivec4(0) : listsOf(tile);
    if (lists.z == lists.w) {
        lists.zw = ivec2(IDLE_ENTRY, 0);
    }
    int own = STEP_TEXELS * int(gl_SubgroupInvocationID & 3u);
    Lighting sum = NO_LIGHT;
    Passage passage = OPEN;
    int at = lists.x;
    do {
        if (at < 0) {
            sum = NO_LIGHT;
            break;
        }
        int step = at + own < lists.y ? at + own : IDLE_STEP;
        vec4 first = listTexel(step), second = listTexel(step + 1);
        takeStep(sum, passage, subgroupQuadBroadcast(first, 0), subgroupQuadBroadcast(second, 0), target);
        takeStep(sum, passage, subgroupQuadBroadcast(first, 1), subgroupQuadBroadcast(second, 1), target);
        takeStep(sum, passage, subgroupQuadBroadcast(first, 2), subgroupQuadBroadcast(second, 2), target);
        takeStep(sum, passage, subgroupQuadBroadcast(first, 3), subgroupQuadBroadcast(second, 3), target);
        at += 4 * STEP_TEXELS;
    } while (at < lists.y);
#ifdef CUTOUTS
    passage = OPEN;
    at = lists.z;
    do {
        if (at < 0) {
            sum = NO_LIGHT;
            break;
        }
        vec4 first = listTexel(at + own), second = listTexel(at + own + 1);
        Cutout cutout = Cutout(
            subgroupQuadBroadcast(first, 0), subgroupQuadBroadcast(second, 0),
            subgroupQuadBroadcast(first, 1), subgroupQuadBroadcast(second, 1),
            subgroupQuadBroadcast(first, 2), subgroupQuadBroadcast(second, 2));
        passage.visible *= 1.0 - shadeOf(cutout, target);
        takeStep(sum, passage, subgroupQuadBroadcast(first, 3), subgroupQuadBroadcast(second, 3), target);
        at += CUTOUT_TEXELS + STEP_TEXELS;
    } while (at < lists.w);
#endif
    return sum;
}

// A quad on a border walks each of its tiles in turn.
Lighting walkTile(int tile, bool hole, Target target) {
    int waiting = hole || gl_HelperInvocation ? NO_TILE : tile, next = leastInQuad(waiting);
    Lighting sum = NO_LIGHT;
    do {
        if (next < 0) {
            sum = NO_LIGHT;
            break;
        }
        Lighting walked = walkTogether(next, target);
        if (waiting == next) {
            sum = walked;
            waiting = NO_TILE;
        }
        next = leastInQuad(waiting);
    } while (next != NO_TILE);
    return sum;
}
