#version 450
#extension GL_GOOGLE_include_directive : require
// The sky's colour in the pixel's direction.

#include "frame.glsl"
#include "atlas.glsl"

layout(set = 2, binding = 0) uniform sampler2D colorAtlas;
layout(location = 0) out vec4 result;

void main() {
    vec3 ray = pixelRay();
    float level = max(length(ray.xy), 1e-9);
    float compass = atan(ray.x, ray.x == 0.0 && ray.y == 0.0 ? 1.0 : ray.y);
    vec2 uv = vec2(compass * frame.skyTop.w, 0.5 - atan(ray.z, level) * frame.skyBottom.w);
    vec4 chosen = levelRect(frame.skyRect, int(frame.skyColor.w));
    vec2 texel = texelIn(chosen.zw, uv, bvec2(false, true));
    vec3 color = textureLod(colorAtlas, (chosen.xy + snapped(texel, frame.skyNearest != 0)) * frame.atlasTexel.xy, 0.0).rgb;
    color = mix(color, uv.y < 0.5 ? frame.skyTop.rgb : frame.skyBottom.rgb, smoothstep(0.42, 0.5, abs(uv.y - 0.5)));
    result = vec4(color * frame.skyColor.rgb, 1.0);
}
