// An example view: contour lines of height. See it with --shaders DIR --view heights.
//
// A Pixel has point, normal, depth, uv, albedo and light: see pixel.glsl. The result is in linear light.

#pragma parameter contour "Metres between the lines" 0.5 0.1 4 0.1

vec3 view(Pixel p) {
    float steps = p.point.z / contour;
    float pixels = abs(fract(steps + 0.25) - 0.5) / max(fwidth(steps), 1e-6);
    vec3 ground = vec3(0.05 + 0.3 * (0.5 + 0.5 * p.normal.z));
    return mix(vec3(1.0, 0.6, 0.1), ground, clamp(pixels, 0.0, 1.0));
}
