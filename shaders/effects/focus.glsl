#include <goldframe/depth.glsl>

struct Lens {
    mat4 projection;
    float focus, aperture, limit;
};
uniform Lens lens;
uniform sampler2D depth;

// The radius of a point's blur in frame heights; negative in front of the focus.
float blur_radius(vec2 uv)
{
    float away = gf_view_distance(texture(depth, uv).r, lens.projection);
    return clamp(lens.aperture * (1.0 - lens.focus / away), -lens.limit, lens.limit);
}
