#version 450
#extension GL_GOOGLE_include_directive : require
// Finishes the picture. The layout matches renderer/pass_post.go.
//
// Lavapipe runs a branch whether it is taken or not, so what is off is compiled out. CURVES is contrast and
// gamma, and FILTERS all from the water on.
//
// variants plain [focus] [bloom] [curves] [filters]

#include "focus.glsl"

layout(set = 2, binding = 0) uniform sampler2D scene;
layout(set = 2, binding = 1) uniform sampler2D bloom;
layout(set = 2, binding = 2) uniform sampler2D blurred;
layout(set = 2, binding = 3) uniform sampler2D depths;

layout(set = 3, binding = 0) uniform Post {
    Focus focus;
    vec4 tint;   // times the exposure; w: saturation
    vec4 water;  // w: amount
    vec4 flash;  // w: amount
    vec2 size;
    float bloom, tone, contrast, gamma, pixel, crt, wave;
    float curveScale;  // keeps mid grey where it is under contrast
} post;

layout(location = 0) out vec4 result;

const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);
// The tone curve leaves all below this alone, and bends the rest toward white.
const float KNEE = 0.6;
// The light that water scatters into the view: enough to lift black, and little enough to keep a dim room readable.
const float HAZE = 0.012;

vec3 graded(vec2 at) {
    vec2 uv = at / post.size;
    vec3 color = texelFetch(scene, ivec2(min(at, post.size - 0.5)), 0).rgb;
#ifdef FILTERS
    // Only ripples fall between pixels; a filter elsewhere would blur by its own rounding.
    if (post.water.w > 0.0) {
        color = textureLod(scene, uv, 0.0).rgb;
    }
#endif
#ifdef FOCUS
    vec4 soft = textureLod(blurred, at / vec2(2 * textureSize(blurred, 0)), 0.0);
    float own = abs(blurAt(post.focus, texelFetch(depths, ivec2(clamp(at, vec2(0.0), post.size - 0.5)), 0).r));
    color = mix(color, soft.rgb, max(smoothstep(0.25, 1.5, own), soft.a));
#endif
#ifdef BLOOM
    color += textureLod(bloom, uv, 0.0).rgb * post.bloom;
#endif
    color = clamp(color, 0.0, 65000.0) * post.tint.rgb;
    vec3 over = max(color - KNEE, 0.0) * post.tone;
    color += over * (1.0 - KNEE) / (over + 1.0 - KNEE) - over;
    color = max(mix(vec3(dot(color, LUMINANCE)), color, post.tint.w), 0.0);
#ifdef CURVES
    color = pow(max(color, 1e-9), vec3(post.contrast / post.gamma)) * post.curveScale;
#endif
    return min(color, 1.0);
}

#ifdef FILTERS
vec3 filtered() {
    vec2 at = (floor(gl_FragCoord.xy / post.pixel) + 0.5) * post.pixel;
    vec2 centred = gl_FragCoord.xy / post.size * 2.0 - 1.0;
    if (post.water.w > 0.0) {
        at += sin(at.yx / post.size.y * 18.0 + post.wave * vec2(1.0, 2.0)) * post.size.y * 0.004 * post.water.w;
    }
    vec3 color = graded(at);
    color = mix(color, (color + HAZE) * post.water.rgb, post.water.w);
    if (post.flash.w > 0.0) {
        // Mixed as the eye sees it: in linear light a tenth of red would drown every dark room.
        color = mix(sqrt(color), sqrt(post.flash.rgb), post.flash.w);
        color *= color;
    }
    if (post.crt > 0.0) {
        float rows = max(post.pixel, 3.0);
        float line = mod(gl_FragCoord.y, rows) > rows * 2.0 / 3.0 ? 0.45 : 1.2;
        vec3 mask = mix(vec3(0.8), vec3(1.35), equal(ivec3(int(gl_FragCoord.x) % 3), ivec3(0, 1, 2)));
        float corners = 1.0 - 0.3 * dot(centred * centred, centred * centred);
        color *= mix(vec3(1.0), mask * line * corners, post.crt);
    }
    return color;
}
#endif

void main() {
#ifdef FILTERS
    result = vec4(filtered(), 1.0);
#else
    result = vec4(graded(gl_FragCoord.xy), 1.0);
#endif
}
