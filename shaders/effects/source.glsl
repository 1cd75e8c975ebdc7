// The picture that an effect works on. Give it with `premultiply: auto`, or
// transparent pixels would tint their neighbours.
uniform sampler2D source;
uniform vec2 u_resolution;

// The level is explicit, since effects sample in branches and at shifted places.
vec4 source_at(vec2 uv)
{
    vec2 shrink = vec2(textureSize(source, 0)) / u_resolution;
    return textureLod(source, uv, log2(max(max(shrink.x, shrink.y), 1.0)));
}
