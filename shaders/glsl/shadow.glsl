// Whether a light reaches a point, from the planes in its shadow map. Lengths are in radii of the light.

#include "cube.glsl"

// A plane's 16-bit terms are each off by up to 1.5e-5.
const float PLANE_ROUNDING = 1e-4;

// How far the point lies behind what one texel holds, or 0 if that does not shade it. A surface
// does not shade a point in front of it (a concave corner), nor one that it is not itself in
// front of (a convex corner), so there is no acne and no bias to tune.
float behind(ivec3 texel, vec3 ray, vec3 point, vec3 normal) {
    vec4 plane = texelFetch(shadowMaps, texel, 0);
    plane.xyz = plane.xyz * 2.0 - 1.0;
    float depth = -dot(plane.xyz, point) - plane.w;
    float ahead = plane.w * dot(normal, ray) + (dot(normal, point) + PLANE_ROUNDING) * dot(plane.xyz, ray);
    return depth > PLANE_ROUNDING && ahead * point.z > 0.0 ? depth : 0.0;
}

// facing is the cosine between the normal and the way to the light, and inverse is 1 / the point's distance.
float lightReaches(int layer, vec3 point, float inverse, vec3 normal, float facing, bool soft) {
    vec3 size = abs(point);
    bool xAxis = size.x >= max(size.y, size.z), yAxis = size.y >= size.z;
    point = onFace(point, xAxis, yAxis);
    normal = onFace(normal, xAxis, yAxis);
    float texelSize = abs(point.z) / FACE_REACH;
    // Looking just above the surface, as the light sees it, finds the foot of a thin wall rather
    // than the floor before it.
    vec3 look = point + (normal + point * (facing * inverse)) * (0.85 * texelSize * inversesqrt(max(1.0 - facing * facing, 0.01)));
    vec2 at = look.xy * (FACE_REACH / look.z);
    vec2 middle = vec2(xAxis ? 0.5 * FACE : yAxis ? 1.5 * FACE : 2.5 * FACE, point.z < 0.0 ? 1.5 * FACE : 0.5 * FACE);
    if (!soft) {
        vec2 texel = floor(at);
        return behind(ivec3(texel + middle, layer), vec3((texel + 0.5) / FACE_REACH, 1.0), point, normal) > 0.0 ? 0.0 : 1.0;
    }
    // Away from an edge all four texels hold one plane, and the nearest speaks for the rest.
    vec2 first = floor(at - 0.5), t = at - 0.5 - first;
    vec4 distances = textureGather(shadowMaps, vec3((first + middle + 1.0) / (FACE * vec2(3.0, 2.0)), layer), 3);
    bool edge = distances.xyz != distances.www;
    int tap = edge ? 3 : 0;
    float lit = 0.0, nearest = 1.0;
    do {
        vec2 step = edge ? vec2(tap & 1, tap >> 1) : round(t), weight = abs(1.0 - step - t), texel = first + step;
        float depth = behind(ivec3(texel + middle, layer), vec3((texel + 0.5) / FACE_REACH, 1.0), point, normal);
        lit += depth > 0.0 ? 0.0 : edge ? weight.x * weight.y : 1.0;
        nearest = depth > 0.0 ? min(nearest, depth) : nearest;
    } while (--tap >= 0);
    // Right behind an occluder the plane test is exact, and no blend may let light under it. What is
    // mostly lit is beside the occluder instead.
    return lit * max(clamp(nearest / texelSize - 1.5, 0.0, 1.0), clamp(5.0 * lit - 2.0, 0.0, 1.0));
}
