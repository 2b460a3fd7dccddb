#version 450
// Dear ImGui's vertices, from window coordinates (y down) to clip space (y up).

layout(set = 1, binding = 0) uniform Window {
    vec2 origin;
    vec2 size;
} window;

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;

layout(location = 0) out vec2 fragmentUV;
layout(location = 1) out vec4 fragmentColor;

void main() {
    vec2 unit = (position - window.origin) / window.size;
    gl_Position = vec4(2.0 * unit.x - 1.0, 1.0 - 2.0 * unit.y, 0.0, 1.0);
    fragmentUV = uv;
    fragmentColor = color;
}
