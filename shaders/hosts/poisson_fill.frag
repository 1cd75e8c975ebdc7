#version 330
// One level of glslViewer's standard pyramid, which fills transparent pixels
// smoothly from the opaque ones. Its filters are those for boundary
// interpolation in Farbman, Fattal and Lischinski, "Convolution Pyramids".
uniform sampler2D u_pyramidTex0; // the finer level, or this one on the way up
uniform sampler2D u_pyramidTex1; // the coarser level, on the way up
uniform bool u_pyramidUpscaling;
uniform vec2 u_resolution;

out vec4 color;

const vec3 WIDE = vec3(1.0334, 0.6836, 0.1507); // by distance from the centre
const vec3 NARROW = vec3(0.7753, 0.0312, 0.0);
const float UP_GAIN = 0.027;

vec4 convolve(sampler2D image, vec3 weights, float spacing)
{
    vec4 sum = vec4(0.0);
    for (int y = -2; y <= 2; y++) {
        for (int x = -2; x <= 2; x++) {
            vec2 uv = (gl_FragCoord.xy + spacing * vec2(x, y)) / u_resolution;
            if (min(uv.x, uv.y) > 0.0 && max(uv.x, uv.y) < 1.0)
                sum += weights[abs(x)] * weights[abs(y)] *
                       textureLod(image, uv, 0.0);
        }
    }
    return sum;
}

void main()
{
    vec4 sum = u_pyramidUpscaling
                   ? convolve(u_pyramidTex0, NARROW, 1.0) +
                         UP_GAIN * convolve(u_pyramidTex1, WIDE, 2.0)
                   : convolve(u_pyramidTex0, WIDE, 0.5);
    color = sum.a == 0.0 ? sum : sum / sum.a;
}
