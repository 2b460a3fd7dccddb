#version 450
// A flat, premultiplied colour.

layout(location = 0) flat in vec4 vColor;
layout(location = 0) out vec4 result;

void main() { result = vColor; }
