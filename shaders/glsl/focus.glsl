// Depth of field. The layout matches renderer/focus.go.

struct Focus {
    float distance, range;
    float blur;  // the largest, in pixels
    float near;  // the near plane's distance
};

// The radius of blur at a value of the depth buffer, in pixels: negative before the focus.
// Nothing within half the range of it is blurred, and all is from one and a half times that on.
float blurAt(Focus f, float depth) {
    float off = (f.near / max(depth, 1e-12) - f.distance) / f.range;
    return sign(off) * clamp(abs(off) - 0.5, 0.0, 1.0) * f.blur;
}
