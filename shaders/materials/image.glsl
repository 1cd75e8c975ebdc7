// A material's image, with straight alpha. One whose alpha is opacity arrives
// premultiplied, so that filtering gives transparent pixels no weight.
uniform sampler2D image;
uniform bool image_premultiplied = false;

vec4 image_at(vec2 uv)
{
    vec4 texel = texture(image, uv);
    return image_premultiplied ? vec4(texel.rgb / max(texel.a, 1e-6), texel.a) : texel;
}
