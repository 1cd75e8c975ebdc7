// Shows `from`. It is a transition for the sake of `fit`.
vec4 transition(vec2 uv)
{
    vec2 distances = abs(gf_fitted(uv, gf_from_size) - 0.5);
    return getFromColor(uv) * step(max(distances.x, distances.y), 0.5);
}
