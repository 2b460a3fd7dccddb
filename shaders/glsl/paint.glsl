// Turns a debug view's value into a colour, by the frame's scale. It selects and never branches: see frame.glsl.

#include "srgb.glsl"

vec3 rampAt(float share) {
    float along = share * frame.scale.w;
    vec3 color = frame.stops[0].rgb;
    for (int i = 1; i < 8; i++) {
        color += frame.stops[i].rgb * clamp(along - float(i - 1), 0.0, 1.0);
    }
    return color;
}

vec3 painted(vec3 value) {
    bool hasRamp = frame.scale.w > 0.0;
    bool missing = hasRamp && value.r < 0.0;
    value.r = mix(value.r, log2(max(value.r, 1e-9)), frame.scale.z > 0.0);
    vec3 shares = clamp((value - frame.scale.x) * frame.scale.y, 0.0, 1.0);
    vec3 color = mix(shares, rampAt(shares.r), bvec3(hasRamp));
    color = mix(color, linear(color), bvec3(frame.blank.w > 0.0));
    return mix(color, frame.blank.rgb, bvec3(missing));
}
