#version 450
// Stores the plane of the surface nearest to the light.

layout(location = 0) flat in vec4 vPlane;
layout(location = 0) out vec4 result;

void main() { result = vPlane; }
