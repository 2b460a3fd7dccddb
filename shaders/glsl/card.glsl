// Where a pixel of a sprite is.

// How much nearer a pixel may be drawn to keep it out of the sprite's own floor. It matches renderer/internal/visible.
const float MOST_LIFT = 0.3;

// Sets the pixel's depth and place, given its baked depth from 0 (far) to 1. It returns false
// for one that is behind the near plane.
bool placeOnCard(float baked, out vec3 place) {
    // From the ray rather than from the corners, so that cards in one plane get one depth.
    vec3 ray = pixelRay();
    float depth = (vCard.w - (baked - 0.5) * vCard.y) / -dot(ray, vNormal.xyz);
    place = ray * depth;
    float drawn = depth;
    if (vCard.x < 0.0 && place.z < vCard.x) {
        drawn = max(vCard.x / ray.z, depth - MOST_LIFT / length(ray));
        place.z = vCard.x;
    }
    gl_FragDepth = clamp(frame.rayOrigin.w * vCard.z / drawn, 0.0, 1.0);
    return drawn > frame.rayOrigin.w;
}
