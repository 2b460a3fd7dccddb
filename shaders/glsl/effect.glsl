// Each file in effects/ takes the place of this one, in a program of its own.

vec3 effect(vec3 color, vec2 uv) { return color; }
