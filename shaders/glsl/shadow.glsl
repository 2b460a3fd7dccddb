// Whether a light reaches a point, from the planes in its shadow map. Lengths are in radii of the light.

#include "cube.glsl"

// A plane's 16-bit terms are each off by up to 1.5e-5.
const float PLANE_ROUNDING = 1e-4;

// How far the point lies behind what one texel holds, or 0 if that does not shade it. A surface
// does not shade a point in front of it (a concave corner), nor one that it is not itself in
// front of (a convex corner), so there is no acne and no bias to tune.
float behind(ivec3 texel, vec2 slope, vec3 point, vec3 normal) {
    vec4 plane = texelFetch(shadowMaps, texel, 0);
    plane.xyz = plane.xyz * 2.0 - 1.0;
    vec3 ray = vec3(slope, 1.0);
    float depth = -dot(plane.xyz, point) - plane.w;
    bool inFront = plane.w * dot(normal, ray) + (dot(normal, point) + PLANE_ROUNDING) * dot(plane.xyz, ray) > 0.0;
    return depth > PLANE_ROUNDING && inFront ? depth : 0.0;
}

float lightReaches(int layer, vec3 point, vec3 normal, bool soft) {
    vec3 size = abs(point);
    float texelSize = max(size.x, max(size.y, size.z)) / FACE_REACH;
    // Looking just above the surface, as the light sees it, finds the foot of a thin wall rather
    // than the floor before it.
    vec3 above = normal - point * (dot(normal, point) / max(dot(point, point), 1e-12));
    vec3 look = point + above * (0.85 * texelSize * inversesqrt(max(dot(above, above), 0.01)));
    size = abs(look);
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    float sign = (axis == 0 ? look.x : axis == 1 ? look.y : look.z) < 0.0 ? -1.0 : 1.0;
    look = onFace(look, axis, sign);
    point = onFace(point, axis, sign);
    normal = onFace(normal, axis, sign);

    vec2 at = look.xy * (FACE_REACH / max(look.z, 1e-12)) - (soft ? 0.5 : 0.0);
    vec2 first = floor(at), slope = (first + 0.5) / FACE_REACH;
    ivec3 texel = ivec3(ivec2(first + FACE * vec2(float(axis) + 0.5, 1.0 - 0.5 * sign)), layer);
    float depth = behind(texel, slope, point, normal);
    if (!soft) {
        return depth > 0.0 ? 0.0 : 1.0;
    }
    const vec2 next = vec2(1.0 / FACE_REACH, 0.0);
    vec4 depths = vec4(depth,
        behind(texel + ivec3(1, 0, 0), slope + next.xy, point, normal),
        behind(texel + ivec3(0, 1, 0), slope + next.yx, point, normal),
        behind(texel + ivec3(1, 1, 0), slope + next.xx, point, normal));
    bvec4 lit = equal(depths, vec4(0.0));
    vec2 t = at - first, rows = mix(vec4(lit).xz, vec4(lit).yw, t.x);
    // Right behind an occluder the plane test is exact, and no blend may let light under it.
    depths = mix(depths, vec4(1.0), lit);
    float contact = clamp(min(min(depths.x, depths.y), min(depths.z, depths.w)) / texelSize - 1.5, 0.0, 1.0);
    return mix(rows.x, rows.y, t.y) * contact;
}
