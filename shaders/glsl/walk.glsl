// Each pixel walks the lists of its tile.
//
// The loops test last, because lavapipe runs the body of any other kind once too often. Each has a second
// way out, which is never taken: without one, Mesa 22 goes on changing the sum of a pixel whose list has ended.

Lighting walkTile(int tile, bool hole, Target target) {
    ivec4 lists = listsOf(tile);
    if (hole || lists.x == lists.y) {
        lists.xy = ivec2(IDLE_STEP, 0);
    }
    Lighting sum = NO_LIGHT;
    Passage passage = OPEN;
    int at = lists.x;
    do {
        if (at < 0) {
            sum = NO_LIGHT;
            break;
        }
        takeStep(sum, passage, listTexel(at), listTexel(at + 1), target);
        at += STEP_TEXELS;
    } while (at < lists.y);
#ifdef CUTOUTS
    if (!hole && lists.z < lists.w) {
        passage = OPEN;
        at = lists.z;
        do {
            if (at < 0) {
                sum = NO_LIGHT;
                break;
            }
            Cutout cutout = Cutout(
                listTexel(at), listTexel(at + 1), listTexel(at + 2), listTexel(at + 3), listTexel(at + 4), listTexel(at + 5));
            passage.visible *= 1.0 - shadeOf(cutout, target);
            takeStep(sum, passage, listTexel(at + CUTOUT_TEXELS), listTexel(at + CUTOUT_TEXELS + 1), target);
            at += CUTOUT_TEXELS + STEP_TEXELS;
        } while (at < lists.w);
    }
#endif
    return sum;
}
