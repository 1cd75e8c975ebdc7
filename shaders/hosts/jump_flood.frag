#version 330
// One step of glslViewer's standard flood. A seed holds its own coordinates in
// red and green, and zero is no seed; each pixel ends with the nearest one.
uniform sampler2D u_floodSrc;
uniform int u_floodIndex, u_floodTotal;
uniform vec2 u_resolution;

out vec4 color;

void main()
{
    vec2 here = gl_FragCoord.xy / u_resolution;
    vec2 jump = exp2(float(u_floodTotal - 1 - u_floodIndex)) / u_resolution;
    float nearest = 1e9;
    color = vec4(0.0);
    for (int i = 0; i < 9; i++) {
        vec4 seed =
            textureLod(u_floodSrc, here + jump * vec2(i / 3 - 1, i % 3 - 1), 0.0);
        float gap = distance(seed.xy, here);
        if (seed.xy != vec2(0.0) && gap <= nearest) {
            nearest = gap;
            color = seed;
        }
    }
}
