// What a gl-transition may use. transition_main.glsl follows the author's text.
precision highp float;

uniform sampler2D from, to;
uniform float progress, ratio;
uniform vec2 gf_from_size, gf_to_size;
uniform int gf_fit; // cover, contain or stretch

varying vec2 gf_transition_uv;

vec2 gf_fitted(vec2 uv, vec2 image_size)
{
    float image_ratio = image_size.x / image_size.y;
    if (gf_fit == 2 || abs(image_ratio - ratio) < 1e-5)
        return uv;
    vec2 scale = vec2(ratio / image_ratio, image_ratio / ratio);
    return 0.5 + (uv - 0.5) * (gf_fit == 0 ? min(scale, 1.0) : max(scale, 1.0));
}

vec4 getFromColor(vec2 uv)
{
    return texture2D(from, gf_fitted(uv, gf_from_size));
}

vec4 getToColor(vec2 uv)
{
    return texture2D(to, gf_fitted(uv, gf_to_size));
}
