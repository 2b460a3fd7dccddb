// The shadow of a sprite or a grate. The layout matches renderer/internal/lightlist.

const int CUTOUT_NEAREST = 16, CUTOUT_REPEATS = 32, CUTOUT_GRADUAL = 64;

// On another sprite a shadow sets in over so many metres, so that two in one place do not stripe each other.
const float GRADUAL_ONSET = 0.3;

struct Cutout {
    vec4 xPlane, yPlane, onsetPlane;  // X, Y and Behind in renderer/internal/shadow
    vec4 terms;   // its spread; its strength, cut-off and flags; its left side in the picture, and its width
    vec4 limits;  // its top at both sides, and its bottom
    vec4 rect;
};

// Returns the share of the next light that a cut-out stops.
float shadeOf(Cutout cutout, Target target) {
    vec4 place = vec4(target.place, 1.0);
    vec4 xPlane = cutout.xPlane, yPlane = cutout.yPlane, onsetPlane = cutout.onsetPlane;
    vec4 terms = cutout.terms, limits = cutout.limits, rect = cutout.rect;
    float behind = dot(onsetPlane, place);
    int bits = int(terms.y), flags = bits >> 16;
    float strength = float(bits & 255) / 255.0, cutoff = float(bits >> 8 & 255) / 255.0;

    float shrink = 1.0 / (1.0 + terms.x * max(behind, 0.0));
    vec2 crossing = vec2(dot(xPlane, place), dot(yPlane, place)) * shrink;
    vec2 ends = mix(limits.xz, limits.yw, crossing.x);
    bool meets = behind > 0.0 && abs(crossing.x - 0.5) <= 0.5 && crossing.y >= ends.x && crossing.y <= ends.y;

    // The picture is blurred over what a pixel covers, or over the soft edge if that is wider.
    vec3 xRate = (xPlane.xyz - onsetPlane.xyz * (crossing.x * terms.x)) * (terms.w * rect.z * shrink);
    vec3 yRate = (yPlane.xyz - onsetPlane.xyz * (crossing.y * terms.x)) * (rect.w * shrink);
    vec2 texelsAcross = vec2(dot(xRate, target.across), dot(yRate, target.across));
    vec2 texelsDown = vec2(dot(xRate, target.down), dot(yRate, target.down));
    float soft = frame.softness * behind;
    float blurSquared = max(0.25 * (dot(texelsAcross, texelsAcross) + dot(texelsDown, texelsDown)),
        soft * soft * dot(xRate, xRate));
    float blurLevel = 0.5 * roughLog2(blurSquared);
    vec2 uv = meets ? vec2(terms.z + terms.w * crossing.x, crossing.y) : vec2(0.0);
    bool nearest = (flags & CUTOUT_NEAREST) != 0 && blurLevel < -1.0, repeats = (flags & CUTOUT_REPEATS) != 0;
    vec4 part = vec4(terms.z + min(terms.w, 0.0), limits.x, terms.z + max(terms.w, 0.0), limits.z);
    Footprint at = Footprint(uv, vec2(0.0), vec2(0.0), float(flags & 15), nearest, bvec2(!repeats), repeats ? WHOLE_PICTURE : part);
    int level = int(clamp(floor(blurLevel), 0.0, lastLevelOf(rect, at)));
    float alpha = sampleLevel(masks, rect, level, at).r;

    // A sharp picture is cut at its cut-off. A blurred one's alpha is the share that it covers.
    float spread = clamp(sqrt(blurSquared), 0.02, 1.0);
    float cover = clamp((alpha - cutoff * (1.0 - spread)) / spread, 0.0, 1.0);
    float onset = (flags & CUTOUT_GRADUAL) != 0 ? min(behind / GRADUAL_ONSET, 1.0) : 1.0;
    return meets ? cover * strength * onset : 0.0;
}
