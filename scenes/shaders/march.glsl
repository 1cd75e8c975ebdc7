// Marches a ray through the spheres, away from the eye and within their cube.
uniform vec4 spheres[16]; // xyz from the cube's centre; w is the radius
uniform vec3 eye, centre, reach;
uniform int steps;
uniform float hit, exit;
in vec3 v_position; // on a far face of the cube

struct Ray {
    vec3 origin, direction; // from the cube's centre
    float enters, leaves;   // distances from the eye
};

Ray ray_through_cube()
{
    vec3 origin = eye - centre, direction = normalize(v_position - eye);
    vec3 to_faces = (-reach - origin * sign(direction)) / max(abs(direction), 1e-8);
    // Starting no earlier than the eye keeps out what lies behind it.
    float enters = max(max(to_faces.x, to_faces.y), max(to_faces.z, 0.0));
    return Ray(origin, direction, enters, min(distance(v_position, eye), exit));
}

float distance_to_spheres(vec3 p)
{
    float nearest = 1e9;
    for (int i = 0; i < 16; i++)
        nearest = min(nearest, distance(p, spheres[i].xyz) - spheres[i].w);
    return nearest;
}

// Returns how far the ray gets before a hit, or -1. Sphere tracing strides by
// the distance to the nearest surface; FIXED_STEPS divides the way evenly.
float march(Ray ray)
{
    float along = ray.enters;
    for (int i = 0; i < steps && along <= ray.leaves; i++) {
        float gap = distance_to_spheres(ray.origin + along * ray.direction);
        if (gap < hit)
            return along;
#ifdef FIXED_STEPS
        along += 2.0 * length(reach) / float(steps);
#else
        // Without a least stride, a ray that grazes one sphere spends all its
        // steps there, and leaves a hole in the sphere behind.
        along += max(gap, 0.12);
#endif
    }
    return -1.0;
}
