#version 450
// One step of the bloom's blur: down to half the size, or back up to be added to the level above.
//
// variant extract: EXTRACT
// variant blur:

layout(set = 2, binding = 0) uniform sampler2D source;

layout(set = 3, binding = 0) uniform Step {
    vec2 texel;      // of the target
    float spread;    // of the four samples, in those texels
    float threshold;
} pass;

layout(location = 0) out vec4 result;

vec3 bright(vec2 uv) {
    vec3 color = textureLod(source, uv, 0.0).rgb;
#ifdef EXTRACT
    // One invalid pixel must not spread over the picture.
    color = any(isnan(color)) ? vec3(0.0) : clamp(color, 0.0, 64.0);
    float peak = max(color.r, max(color.g, color.b));
    color *= max(peak - pass.threshold, 0.0) / max(peak, 1e-6);
#endif
    return color;
}

void main() {
    vec2 uv = gl_FragCoord.xy * pass.texel, d = pass.texel * pass.spread;
    result = vec4(0.25 * (bright(uv + d) + bright(uv - d) + bright(uv + vec2(d.x, -d.y)) + bright(uv + vec2(-d.x, d.y))), 1.0);
}
