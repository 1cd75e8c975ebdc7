#pragma once

// The distance along the view for a value from a depth image or gl_FragCoord.z.
// Bind `projection` to matrix.projection; it may be orthographic.
float gf_view_distance(float depth, mat4 projection)
{
    float z = depth * 2.0 - 1.0;
    return (projection[3][2] - z * projection[3][3]) /
           (projection[2][2] - z * projection[2][3]);
}
