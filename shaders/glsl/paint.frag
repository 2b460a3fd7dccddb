#version 450
#extension GL_GOOGLE_include_directive : require
// Turns a debug view's values into colours. The layout matches renderer/channel.go.

#include "srgb.glsl"

layout(set = 2, binding = 0) uniform sampler2D values;

layout(set = 3, binding = 0) uniform Paint {
    vec4 stops[8];  // sRGB
    vec4 blank;     // sRGB, where there is no value
    float low, high;
    int stopCount;  // 0 shows the three values as a colour
    int encoded;    // they are sRGB already
    int logarithmic;
} paint;

layout(location = 0) out vec4 result;

void main() {
    vec4 value = texelFetch(values, ivec2(gl_FragCoord.xy), 0);
    vec3 color = clamp((value.rgb - paint.low) / (paint.high - paint.low), 0.0, 1.0);
    if (paint.logarithmic != 0) {
        color.r = clamp(log(max(value.r, 1e-9) / paint.low) / log(paint.high / paint.low), 0.0, 1.0);
    }
    if (value.a == 0.0 || paint.stopCount > 0 && value.r < 0.0) {
        color = linear(paint.blank.rgb);
    } else if (paint.stopCount > 0) {
        float along = color.r * float(paint.stopCount - 1);
        int i = min(int(along), paint.stopCount - 2);
        color = linear(mix(paint.stops[i].rgb, paint.stops[i + 1].rgb, along - float(i)));
    } else if (paint.encoded != 0) {
        color = linear(color);
    }
    result = vec4(color, 1.0);
}
