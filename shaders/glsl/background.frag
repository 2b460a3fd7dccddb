#version 450
#extension GL_GOOGLE_include_directive : require
// Clears a part of the picture.

#include "frame.glsl"

layout(location = 0) out vec4 result;

void main() { result = frame.background; }
