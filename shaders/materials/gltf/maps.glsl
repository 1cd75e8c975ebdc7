// The normal, occlusion and emissive maps of a glTF material.
struct Coordinates {
    int set;
    mat3 transform;
};

uniform sampler2D normal_map, occlusion_map, emissive_map;
uniform Coordinates normal_uv, occlusion_uv, emissive_uv;
uniform float normal_scale, occlusion_strength, emissive_strength;
uniform vec3 emissive;

in vec2 v_uv1;
in vec4 v_tangent;

vec3 read_map(sampler2D map, Coordinates uv)
{
    return texture(map, (uv.transform * vec3(uv.set == 1 ? v_uv1 : v_uv, 1.0)).xy).rgb;
}

// What the map makes of `normal`, which has length 1.
vec3 mapped_normal(vec3 normal)
{
    vec3 bent = (2.0 * read_map(normal_map, normal_uv) - 1.0) * vec3(normal_scale, normal_scale, 1.0);
    vec3 across = v_tangent.xyz - normal * dot(normal, v_tangent.xyz);
    across *= inversesqrt(max(dot(across, across), 1e-20));
    vec3 sum = bent.x * across + bent.y * sign(v_tangent.w) * cross(normal, across) + bent.z * normal;
    return sum * inversesqrt(max(dot(sum, sum), 1e-20));
}

float occlusion()
{
    return mix(1.0, read_map(occlusion_map, occlusion_uv).r, occlusion_strength);
}

// glTF's colours are linear; a scene's are as a screen shows them.
vec3 emission()
{
    vec3 linear = max(emissive * emissive_strength * read_map(emissive_map, emissive_uv), 0.0);
    return mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
}
