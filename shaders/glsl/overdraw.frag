#version 450
// Counts a fragment, even one that is a hole.

layout(location = 0) out vec4 result;

void main() { result = vec4(1.0, 0.0, 0.0, 1.0); }
