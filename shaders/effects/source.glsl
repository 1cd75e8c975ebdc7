// The picture that an effect works on. Colours are mixed premultiplied, or
// transparent pixels would tint their neighbours.
uniform sampler2D source;
uniform bool straight;

vec4 premultiplied(vec4 color)
{
    return straight ? vec4(color.rgb * color.a, color.a) : color;
}

vec4 source_at(vec2 uv)
{
    return premultiplied(textureLod(source, uv, 0.0));
}
