// What both stages of an ISF file may use, besides the inputs of its header.

// Files written on macOS mix int with uint, and return an int as a float.
#extension GL_ARB_gpu_shader5 : enable
#extension GL_ARB_shading_language_420pack : enable

precision highp float;
precision highp int;

uniform int PASSINDEX;
uniform vec2 RENDERSIZE;
uniform float TIME;
uniform float TIMEDELTA;
uniform int FRAMEINDEX;
uniform vec4 DATE;

varying vec2 isf_FragNormCoord;

// The names of version 1.
#define vv_FragNormCoord isf_FragNormCoord
#define vv_vertShaderInit isf_vertShaderInit

// In two steps, so that the image may itself be a macro.
#define GF_SIZE_OF(image) _##image##_imgSize
#define IMG_SIZE(image) GF_SIZE_OF(image)

vec4 IMG_NORM_PIXEL(sampler2D gf_image, vec2 gf_at)
{
    return texture2D(gf_image, gf_at);
}

vec4 IMG_PIXEL(sampler2D gf_image, vec2 gf_at)
{
    return texture2D(gf_image, gf_at / vec2(textureSize(gf_image, 0)));
}

#define IMG_THIS_PIXEL(image) IMG_NORM_PIXEL(image, isf_FragNormCoord)
#define IMG_THIS_NORM_PIXEL(image) IMG_THIS_PIXEL(image)
