// The layout of a light's shadow map: three faces across for the axes, and two down for their signs.
// It matches renderer/shadow.go.

const float FACE = 512.0;
// Texels from a face's middle to where the next face takes over. The rest is a margin, so that
// a point's four texels are always in one face.
const float FACE_REACH = 254.0;

// A vector in the space of a face: across, down, and along the face's axis.
vec3 onFace(vec3 v, int axis, float sign) {
    v = axis == 0 ? v.yzx : axis == 1 ? v.zxy : v;
    return vec3(v.x * sign, v.y, v.z * sign);
}
