#version 450
#extension GL_GOOGLE_include_directive : require
// Projects a surface onto one face of a light's shadow map, and hands on its plane.

#include "slots.glsl"
#include "cube.glsl"

layout(set = 1, binding = 0) uniform Light {
    vec4 place;  // w: 1 / radius
    vec4 rest;   // what float32 drops of the place
} light;

layout(location = 0) flat out vec4 vPlane;

// Less than the gap that a light keeps from every surface, in metres.
const float NEAR = 0.001;

void main() {
    int s = slotIndex(), face = gl_VertexIndex >> FACE_SHIFT;
    bool xAxis = face % 3 == 0, yAxis = face % 3 == 1;
    vec3 p = onFace(cornerFrom(cornerOf(s), light.place.xyz, light.rest.xyz), xAxis, yAxis);
    vec3 normal = onFace(geometry[slots[s].header + 2u].xyz, xAxis, yAxis);
    float sign = face < 3 ? 1.0 : -1.0;
    gl_Position = vec4(vec2(p.x, -p.y) * (sign * FACE_REACH / (FACE / 2.0)), NEAR, p.z * sign);
    vPlane = vec4(normal * 0.5 + 0.5, -dot(normal, p) * light.place.w);
}
