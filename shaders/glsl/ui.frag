#version 450
// Dear ImGui's colours are sRGB values that it blends as they are, so the
// target is a plain UNORM one and nothing here is in linear light.
//
// With PICTURE the image is a rendered picture: opaque, and in an sRGB format,
// which the sampler has decoded.
//
// variant plain:
// variant picture: PICTURE

layout(set = 2, binding = 0) uniform sampler2D image;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 color;

layout(location = 0) out vec4 result;

// IEC 61966-2-1.
vec3 encodeSRGB(vec3 light) {
    vec3 curve = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055;
    return mix(curve, 12.92 * light, lessThanEqual(light, vec3(0.0031308)));
}

void main() {
    vec4 texel = textureLod(image, uv, 0.0);
#ifdef PICTURE
    texel = vec4(encodeSRGB(texel.rgb), 1.0);
#endif
    result = color * texel;
}
