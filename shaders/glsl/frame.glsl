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
    vec4 stops[8];    // of a debug view's ramp, in sRGB: the first colour, and then the step to each next one
    vec4 scale;       // the value at the low end, and 1 over the range; z: 1 if both are logarithms; w: the ramp's steps
    vec4 blank;       // where a view has no value; w: 1 if its colours are sRGB
} frame;

vec3 pixelRay() {
    return frame.rayOrigin.xyz + gl_FragCoord.x * frame.rayRight.xyz + gl_FragCoord.y * frame.rayDown.xyz;
}
