// What a fragment shader knows of the frame. The layout matches renderer/uniforms.go.
//
// Nothing here may decide whether much of a shader runs: lavapipe would then compile that shader
// again for every draw. Such switches come through a vertex shader.

layout(set = 3, binding = 0) uniform Frame {
    vec4 rayOrigin;   // the ray through pixel corner (0, 0), at depth 1; w: the near plane's distance
    vec4 rayRight;    // its change per pixel
    vec4 rayDown;
    vec4 skyRect;
    vec4 skyColor;    // w: mip level
    vec4 skyTop;      // w: pictures per radian across
    vec4 skyBottom;   // w: pictures per radian down
    vec4 background;
    int skyNearest;
    float softness;   // the width of a shadow's edge for each metre from its caster
    vec4 scale;       // of a debug view: its low end and 1 over its range; z: 1 if in logarithms; w: 1 with a ramp
    vec4 blank;       // where it has no value; w: 1 if its values are sRGB
    vec4 eye;
} frame;

vec3 pixelRay() {
    return frame.rayOrigin.xyz + gl_FragCoord.x * frame.rayRight.xyz + gl_FragCoord.y * frame.rayDown.xyz;
}
