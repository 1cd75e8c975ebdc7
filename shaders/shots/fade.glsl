// The transition between shots that name no other.
vec4 transition(vec2 uv)
{
    return mix(getFromColor(uv), getToColor(uv), progress);
}
