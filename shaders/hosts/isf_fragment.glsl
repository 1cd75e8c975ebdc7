#include "isf.glsl"

#define isf_FragCoord (isf_FragNormCoord * RENDERSIZE)

// A third argument is a mipmap bias, which means nothing without mipmaps.
vec4 IMG_NORM_PIXEL(sampler2D gf_image, vec2 gf_at, float gf_bias)
{
    return IMG_NORM_PIXEL(gf_image, gf_at);
}

vec4 IMG_PIXEL(sampler2D gf_image, vec2 gf_at, float gf_bias)
{
    return IMG_PIXEL(gf_image, gf_at);
}
