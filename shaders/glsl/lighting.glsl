// The dynamic light on a pixel. Only the programs with TERMS work out more than its colour.

struct Lighting {
    vec3 color;
    vec3 unshadowed, unmapped;  // the sum before shadows and normal maps, and after shadows
    float count;                // lights whose radius and cone hold the point
    float offered, reached;     // their falloff, and how much of it the shadows leave
    float anyBits, wholeBits;   // the bits of the probed lights of which some arrives, and all
};

const Lighting NO_LIGHT = Lighting(vec3(0.0), vec3(0.0), vec3(0.0), 0.0, 0.0, 0.0, 0.0, 0.0);
