// The layout of a light's shadow map: three faces across for the axes, and two down for their signs.
// It matches renderer/shadow.go.

const float FACE = 384.0;
// Texels from a face's middle to where the next face takes over. The rest is a margin, so that
// a point's four texels are always in one face.
const float FACE_REACH = 189.0;

// A vector in the space of an axis's two faces: across, down, and along the axis.
vec3 onFace(vec3 v, bool xAxis, bool yAxis) { return xAxis ? v.yzx : yAxis ? v.zxy : v; }
