#version 430
// Moves each particle on by one frame.
layout(local_size_x = 64) in;

// A position, and an age as a part of the life.
layout(std430) buffer Particles { vec4 particles[]; };

uniform float u_time, dt, life, spin, drift, current;
uniform int u_frame;

const float TAU = 6.2831853;
const int WARM_UP_STEPS = 24;

// No component depends on its own coordinate, so nothing is squeezed together.
vec3 eddies(vec3 p, float time)
{
    return sin(p.yzx * 2.3 + time * vec3(0.7, 0.5, -0.6)) +
           0.6 * sin(p.zxy * 4.7 + time * vec3(-0.9, 1.1, 0.8) + 1.0);
}

vec3 velocity(vec4 particle, float time)
{
    vec3 p = particle.xyz;
    vec2 outwards = normalize(p.xz);
    vec2 level = drift * outwards + spin * vec2(p.z, -p.x) / (1.0 + particle.w);
    return vec3(level.x, 0.0, level.y) + current * eddies(p, time);
}

// The midpoint rule, from `time`.
vec4 advance(vec4 particle, float time, float seconds)
{
    float rate = 1.0 / life;
    vec4 middle = particle + 0.5 * seconds * vec4(velocity(particle, time), rate);
    return particle + seconds * vec4(velocity(middle, time + 0.5 * seconds), rate);
}

// A particle as it is now, if it left the ring so long ago.
vec4 born(uint index, float age, int steps)
{
    const uint THREADS = 128u;
    float angle = TAU * float(index % THREADS) / float(THREADS);
    vec4 particle = vec4(0.55 * cos(angle), 0.0, 0.55 * sin(angle), 0.0);
    float seconds = age * life / float(steps);
    for (int left = steps; left > 0; left--)
        particle = advance(particle, u_time - float(left) * seconds, seconds);
    return particle;
}

void main()
{
    uint index = gl_GlobalInvocationID.x;
    vec4 particle = advance(particles[index], u_time - dt, dt);
    if (u_frame == 0)
        particle = born(index, (float(index) + 0.5) / float(particles.length()), WARM_UP_STEPS);
    else if (particle.w >= 1.0)
        particle = born(index, fract(particle.w), 1);
    particles[index] = particle;
}
