#version 330
// One direction of a separable Gaussian blur, with edge pixels repeated.
uniform sampler2D source;
uniform ivec2 direction;
uniform float sigma; // pixels
out vec4 color;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy), last = textureSize(source, 0) - 1;
    int reach = int(ceil(3.0 * sigma));
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = -reach; i <= reach; i++) {
        float weight = exp(-0.5 * float(i * i) / max(sigma * sigma, 1e-6));
        ivec2 at = clamp(pixel + i * direction, ivec2(0), last);
        sum += weight * texelFetch(source, at, 0);
        total += weight;
    }
    color = sum / total;
}
