// The camera, for a vertex shader. The layout matches renderer/uniforms.go.

layout(set = 1, binding = 0) uniform Lens {
    vec4 eye;      // w: the near plane's distance
    vec4 eyeRest;  // what float32 drops of the eye
    vec4 right;    // over the picture's half width; w: strength of orientation contrast
    vec4 up;       // over its half height
    vec4 forward;
    int channel;   // of a debug view
    int firstSlot; // in the buffer of slots
} lens;

// Batches with different programs share edges, so all must round alike.
invariant gl_Position;

// Depth is near / view depth. nearer scales it without moving the point on the screen.
vec4 project(vec3 d, float nearer) {
    return vec4(dot(d, lens.right.xyz), dot(d, lens.up.xyz), lens.eye.w * nearer, dot(d, lens.forward.xyz));
}
