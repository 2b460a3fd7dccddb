// Each file in views/ takes the place of this one, in programs of its own.

vec3 view(Pixel p) { return p.albedo; }
