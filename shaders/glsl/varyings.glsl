// What world.vert hands to world.frag. PASS is "out" in one and "in" in the other.

#if defined(FIGURE) || defined(BILLBOARD)
#define CARD
#endif
#ifdef FIGURE
#define BUMPY
#endif
#if defined(BILLBOARD) && !defined(VIEW)
#define EMISSIVE
#endif
// A probe and a debug view show one of the terms instead of their sum.
#if defined(INSPECT) || defined(VIEW)
#define TERMS
#endif

// The programs for holes, blending and sprites decide by a slot's flags what the others have compiled in or out.
#if defined(GENERAL) || defined(INSPECT)
#define EMISSIVE
#define BUMPY
#endif
#if defined(GENERAL) || defined(MASKED) || defined(CARD) || defined(TERMS)
#define FLAGGED
#endif
// Each kind of lighting includes those before it.
#ifdef INSPECT
#define CUTOUTS
#endif
#ifdef CUTOUTS
#define SHADED
#endif
#if defined(LIT) || defined(SHADED)
#define LIGHTS
#endif

// These match renderer/internal/queue.
const uint FLAG_NEAREST = 1u, FLAG_MASKED = 2u, FLAG_BLENDED = 4u, FLAG_ADDITIVE = 8u, FLAG_CLAMP_U = 16u,
    FLAG_CLAMP_V = 32u, FLAG_BUMPY = 128u, FLAG_BILLBOARD = 256u, FLAG_FIGURE = 512u, FLAG_SKY = 1024u;
// The material shines with its albedo picture. world.vert adds this flag.
const uint FLAG_SAME_PICTURE = 32768u;

// The programs with TERMS have the channel above the flags. See inspect.glsl.
const int CHANNEL_SHIFT = 16, CHANNEL_TINT = 1;

layout(location = 0) PASS vec3 vPlace;            // from the eye
layout(location = 1) PASS vec2 vUV;               // in pictures
layout(location = 2) flat PASS vec4 vAlbedoRect;
layout(location = 3) flat PASS vec4 vColor;       // w: opacity
layout(location = 4) flat PASS vec4 vSpanLight;   // w: how fast it fades
layout(location = 5) flat PASS vec4 vFog;         // w: density
layout(location = 6) flat PASS vec4 vLimits;      // fog start, last mip level, cut-off, flags
#ifdef EMISSIVE
layout(location = 7) flat PASS vec4 vEmissiveRect;
layout(location = 8) flat PASS vec4 vGlow;        // w: owner
#endif
#if defined(LIGHTS) || defined(CARD) || defined(TERMS)
layout(location = 9) flat PASS vec4 vNormal;      // w: span level
#endif
#ifdef LIGHTS
layout(location = 10) flat PASS vec4 vOrigin;     // these three are the slot's Listing
layout(location = 14) flat PASS vec4 vToColumn;
layout(location = 15) flat PASS vec4 vToRow;
#endif
#ifdef BUMPY
layout(location = 11) flat PASS vec4 vNormalRect;
layout(location = 12) flat PASS vec4 vTangent;    // w: -1 where the picture is mirrored, as on a ceiling
#endif
#ifdef CARD
layout(location = 13) flat PASS vec4 vCard;       // its floor's height from the eye, depth range, depth scale, distance
layout(location = 16) flat PASS vec4 vPart;       // of the picture, that is its frame
#endif
