#version 450
// The fill floor: one nearest sample, one distance division and one fog exponential.
// Run files of all versions are measured against this, so it never changes.

layout(set = 2, binding = 0) uniform sampler2D albedo;

layout(location = 0) in vec3 place;
layout(location = 0) out vec4 result;

void main() {
    vec3 color = texture(albedo, place.xy).rgb / (1.0 + 0.05 * place.z);
    result = vec4(mix(vec3(0.15, 0.2, 0.17), color, exp(-0.035 * place.z)), 1.0);
}
