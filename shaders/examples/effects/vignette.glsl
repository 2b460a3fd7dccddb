// An example effect, which does nothing until its slider is moved or a script calls
// $.re2dWorld.debug.parameter("vignette", 0.8). Every file here costs a pass, so delete it before you measure.
//
// color is the scene's, in linear light, and uv runs from (0, 0) at the top left to (1, 1). An effect may
// call sceneColor(uv), sceneDepth(uv), sceneSize() and sceneTime(): see effect.frag.

#pragma parameter vignette "Darkness of the corners" 0 0 1 0.05

vec3 effect(vec3 color, vec2 uv) {
    return color * (1.0 - vignette * smoothstep(0.2, 0.75, distance(uv, vec2(0.5))));
}
