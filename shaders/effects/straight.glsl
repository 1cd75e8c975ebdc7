// For effects that change each colour by a curve, which must not see alpha in it.
#include "source.glsl"
// Give it `white.straight`, which is true in a scene with `alpha`. In any other,
// alpha is free for data, and the colour is what shows.
uniform bool has_alpha;

// What the colour of a texel has been multiplied by.
float coverage_of(vec4 texel) { return has_alpha && texel.a > 0.0 ? texel.a : 1.0; }
