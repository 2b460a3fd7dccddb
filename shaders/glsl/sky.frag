#version 450
#extension GL_GOOGLE_include_directive : require
// The sky's colour in the pixel's direction.

#include "frame.glsl"
#include "atlas.glsl"

layout(set = 2, binding = 0) uniform sampler2D albedoPage;
layout(location = 0) out vec4 result;

void main() {
    vec3 ray = pixelRay();
    float level = max(length(ray.xy), 1e-9);
    float compass = atan(ray.x, ray.x == 0.0 && ray.y == 0.0 ? 1.0 : ray.y);
    vec2 uv = vec2(compass * frame.skyTop.w, 0.5 - atan(ray.z, level) * frame.skyBottom.w);
    Footprint at = Footprint(uv, vec2(0.0), vec2(0.0), 0.0, frame.skyNearest != 0, bvec2(false, true), WHOLE_PICTURE);
    vec3 color = sampleLevel(albedoPage, frame.skyRect, int(frame.skyColor.w), at).rgb;
    color = mix(color, uv.y < 0.5 ? frame.skyTop.rgb : frame.skyBottom.rgb, smoothstep(0.42, 0.5, abs(uv.y - 0.5)));
    result = vec4(color * frame.skyColor.rgb, 1.0);
}
