// What a file in views/ is told of the nearest opaque thing at a pixel. Users rely on these names.

struct Pixel {
    vec3 point;   // x, y and h in the world, in metres
    vec3 normal;  // in world axes, after the normal map
    float depth;  // metres along the view direction
    vec2 uv;      // in pictures
    vec3 albedo;  // linear
    vec3 light;   // linear: span light and dynamic lights, with their shadows
};
