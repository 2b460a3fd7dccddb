// Turns a debug view's value into a colour, by the frame's scale. The includer declares the texture "ramp".
// This selects and never branches: see frame.glsl.

// It matches renderer/ramp.go.
const float LAST_OF_RAMP = 2047.0;

// Decodes sRGB to within a tenth of a step of 8 bits, without a power.
vec3 roughlyLinear(vec3 c) {
    vec3 t = (c + 0.055) / 1.055;
    vec3 curved = t * t * (0.0825375 + 1.0476482 * sqrt(t) - 0.1308852 * t);
    return mix(c / 12.92, curved, greaterThan(c, vec3(0.04045)));
}

vec3 painted(vec3 value) {
    bool hasRamp = frame.scale.w > 0.0;
    bool missing = hasRamp && value.r < 0.0;
    value.r = mix(value.r, log2(max(value.r, 1e-9)), frame.scale.z > 0.0);
    vec3 shares = clamp((value - frame.scale.x) * frame.scale.y, 0.0, 1.0);
    vec3 color = mix(shares, roughlyLinear(shares), bvec3(frame.blank.w > 0.0));
    color = mix(color, texelFetch(ramp, ivec2(shares.r * LAST_OF_RAMP + 0.5, 0), 0).rgb, bvec3(hasRamp));
    return mix(color, frame.blank.rgb, bvec3(missing));
}
