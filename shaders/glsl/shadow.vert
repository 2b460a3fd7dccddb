#version 450
#extension GL_GOOGLE_include_directive : require
// Projects a surface onto one face of a light's shadow map, and hands on its plane.

#include "slots.glsl"
#include "cube.glsl"

layout(set = 1, binding = 0) uniform Face {
    vec4 light;      // w: 1 / radius
    vec4 lightRest;  // what float32 drops of the light's place
    int axis;
    float sign;
} face;

layout(location = 0) flat out vec4 vPlane;

// Less than the gap that a light keeps from every surface, in metres.
const float NEAR = 0.001;

void main() {
    int s = slotIndex();
    vec3 p = onFace(cornerFrom(cornerOf(s), face.light.xyz, face.lightRest.xyz), face.axis, face.sign);
    vec3 normal = onFace(geometry[slots[s].header + 2u].xyz, face.axis, face.sign);
    gl_Position = vec4(vec2(p.x, -p.y) * (FACE_REACH / (FACE / 2.0)), NEAR, p.z);
    vPlane = vec4(normal * 0.5 + 0.5, -dot(normal, p) * face.light.w);
}
