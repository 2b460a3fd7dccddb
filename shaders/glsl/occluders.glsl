// The shadow method that lost, for BenchmarkShadows alone: each pixel tests each of a light's
// occluders. Row n of the texture lists those of light n, as a plane and then the planes through
// the light and each edge. The first edge's w is the number of edges, and 0 ends the list.

float lightReaches(int light, vec3 point, float inverse, vec3 normal, float facing, bool soft) {
    for (int at = 0;;) {
        vec4 plane = texelFetch(shadowMaps, ivec3(at, light, 0), 0), edge = texelFetch(shadowMaps, ivec3(at + 1, light, 0), 0);
        if (edge.w == 0.0) {
            return dot(normal, point) < 0.0 ? 1.0 : 0.0;
        }
        int end = at + 1 + int(edge.w);
        bool shades = -dot(plane.xyz, point) - plane.w > 1e-4 && dot(edge.xyz, point) >= 0.0;
        for (at += 2; shades && at < end; at++) {
            shades = dot(texelFetch(shadowMaps, ivec3(at, light, 0), 0).xyz, point) >= 0.0;
        }
        if (shades) {
            return 0.0;
        }
        at = end;
    }
}
