#version 430
// Shares each particle's light among the four nearest pixels, in 4096ths.
layout(local_size_x = 64) in;

layout(std430) readonly buffer Particles { vec4 particles[]; };
layout(r32ui) uniform uimage2D weight, age;

uniform mat4 view_projection;
uniform vec2 u_resolution;

void main()
{
    vec4 particle = particles[gl_GlobalInvocationID.x];
    vec4 clip = view_projection * vec4(particle.xyz, 1.0);
    vec2 place = (0.5 + 0.5 * clip.xy / clip.w) * u_resolution - 0.5;
    float light = 4096.0 * smoothstep(0.0, 0.03, particle.w) * (1.0 - smoothstep(0.5, 1.0, particle.w));
    for (int corner = 0; corner < 4; corner++) {
        ivec2 pixel = ivec2(floor(place)) + ivec2(corner & 1, corner >> 1);
        vec2 share = 1.0 - abs(place - vec2(pixel));
        float amount = light * share.x * share.y;
        if (pixel == clamp(pixel, ivec2(0), imageSize(weight) - 1)) {
            imageAtomicAdd(weight, pixel, uint(amount));
            imageAtomicAdd(age, pixel, uint(amount * particle.w));
        }
    }
}
