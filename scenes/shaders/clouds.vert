#version 330
// Makes the four sets of texture coordinates. The sky is a ceiling seen at a
// slant, so each set is multiplied by `nearness` for the fragment to divide out.
uniform float travel;
uniform vec2 u_resolution;
in vec3 a_position;
in vec2 a_uv;
out vec4 first, second; // xy for the perturbation, zw for the cloud
out float nearness, height;

void main()
{
    gl_Position = vec4(a_position, 1.0);
    height = a_uv.y;
    nearness = 0.55 + height;
    vec2 place = vec2((a_uv.x - 0.5) * u_resolution.x / u_resolution.y, 1.3) / nearness;
    vec4 opposed = vec4(1.0, 0.0, -1.0, 0.0) * travel;
    first = (vec4(0.3 * place, 0.5 * place) + opposed) * nearness;
    second = (vec4(0.45 * place.yx + 0.37, 0.8 * place + 0.61) + opposed.yxwz) * nearness;
}
