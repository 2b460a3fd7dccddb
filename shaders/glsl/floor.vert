#version 450
// The fill floor's one triangle over the whole target, near enough to pass the depth test.

layout(location = 0) out vec3 place; // texture coordinates and distance

void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0;
    place = vec3(corner, 2.0 + 8.0 * corner.y);
    gl_Position = vec4(corner * 2.0 - 1.0, 0.5, 1.0);
}
