#include "glsl/language.h"

#include "base/text.h"
#include "glsl/token.h"

#include <string.h>

bool gf_language_exists(gf_glsl_version version)
{
    char number[16];
    snprintf(number, sizeof number, "%d", version.number);
    return gf_words_listed(
        version.es ? "100 300 310 320"
                   : "110 120 130 140 150 330 400 410 420 430 440 450 460",
        number);
}

int gf_language_target(gf_glsl_version version)
{
    if (version.number <= 330 && !(version.es && version.number > 300))
        return 330;
    /* Older llvmpipe stops at 450, and 460 adds nothing that a scene feeds. */
    return version.es || version.number > 450 ? 450 : version.number;
}

const char *gf_language_extensions(bool es)
{
    if (es)
        return "GL_OES_standard_derivatives GL_EXT_shader_texture_lod "
               "GL_EXT_frag_depth GL_EXT_draw_buffers GL_OES_texture_3D "
               "GL_EXT_shader_io_blocks GL_OES_shader_io_blocks "
               "GL_EXT_shader_non_constant_global_initializers";
    return "GL_ARB_draw_buffers GL_ARB_texture_rectangle "
           "GL_ARB_explicit_attrib_location GL_ARB_uniform_buffer_object "
           "GL_ARB_shader_bit_encoding GL_ARB_fragment_coord_conventions "
           "GL_ARB_shader_texture_lod";
}

bool gf_language_reserves(const char *name)
{
    static const char keywords[] =
        "active asm atomic_uint buffer cast centroid class coherent common "
        "demote double enum extern external filter fixed flat goto half inline "
        "input interface layout long namespace noinline noperspective output "
        "packed partition patch precise public readonly resource restrict "
        "row_major sample shared short sizeof smooth static subroutine superp "
        "template this typedef uint union unsigned using volatile writeonly "
        "dvec2 dvec3 dvec4 fvec2 fvec3 fvec4 hvec2 hvec3 hvec4 uvec2 uvec3 "
        "uvec4 dmat2 dmat3 dmat4 mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 "
        "mat4x2 mat4x3 mat4x4 image1D image2D image3D imageCube imageBuffer "
        /* NVIDIA's compiler also knows these from Cg. */
        "char float2 float3 float4 half2 half3 half4 int2 int3 int4 string";
    return gf_words_listed(keywords, name);
}

const char *gf_language_translate(const char *name)
{
    static const struct {
        const char *old_names, *name;
    } translations[] = {
        {"texture2DLodEXT textureCubeLodEXT", "textureLod"},
        {"texture2DProjLodEXT", "textureProjLod"},
        {"texture2DGradEXT textureCubeGradEXT texture2DGradARB "
         "texture3DGradARB textureCubeGradARB",
         "textureGrad"},
        {"texture2DProjGradEXT texture2DProjGradARB", "textureProjGrad"},
        {"gl_FragDepthEXT", "gl_FragDepth"},
    };
    if (!gf_text_ends(name, "EXT") && !gf_text_ends(name, "ARB"))
        return NULL;
    for (size_t i = 0; i < GF_COUNT(translations); i++) {
        if (gf_words_listed(translations[i].old_names, name))
            return translations[i].name;
    }
    return NULL;
}

static bool describe_shape(const char *shape, bool matrix,
                           gf_glsl_variable *variable)
{
    if (!gf_words_listed(matrix ? "2 3 4 2x2 2x3 2x4 3x2 3x3 3x4 4x2 4x3 4x4"
                                : "2 3 4",
                         shape))
        return false;
    variable->rows = shape[strlen(shape) - 1] - '0';
    variable->columns = matrix ? shape[0] - '0' : 1;
    return true;
}

void gf_language_describe_type(const char *name, gf_glsl_variable *variable)
{
    static const struct {
        const char *single, *vector, *matrix;
    } types[GF_GLSL_OTHER] = {
        [GF_GLSL_FLOAT] = {"float", "vec", "mat"},
        [GF_GLSL_DOUBLE] = {"double", "dvec", "dmat"},
        [GF_GLSL_INT] = {"int", "ivec", NULL},
        [GF_GLSL_UINT] = {"uint", "uvec", NULL},
        [GF_GLSL_BOOL] = {"bool", "bvec", NULL},
        [GF_GLSL_SAMPLER_2D] = {"sampler2D", NULL, NULL},
        [GF_GLSL_SAMPLER_3D] = {"sampler3D", NULL, NULL},
        [GF_GLSL_SAMPLER_CUBE] = {"samplerCube", NULL, NULL},
    };
    variable->rows = variable->columns = 1;
    for (variable->base = 0; variable->base < GF_GLSL_OTHER; variable->base++) {
        const char *vector = types[variable->base].vector;
        const char *matrix = types[variable->base].matrix;
        if (gf_text_equals(name, types[variable->base].single) ||
            (vector && gf_text_starts(name, vector) &&
             describe_shape(name + strlen(vector), false, variable)) ||
            (matrix && gf_text_starts(name, matrix) &&
             describe_shape(name + strlen(matrix), true, variable)))
            return;
    }
}

bool gf_language_is_numeric(const char *type_name)
{
    gf_glsl_variable variable;
    gf_language_describe_type(type_name, &variable);
    return variable.base <= GF_GLSL_BOOL;
}

gf_precedence gf_language_precedence(const gf_token *token)
{
    static const char *const levels[] = {
        ",",         "= += -= *= /= %= <<= >>= &= |= ^=",
        "?",         "||",
        "^^",        "&&",
        "|",         "^",
        "&",         "== !=",
        "< > <= >=", "<< >>",
        "+ -",       "* / %"};
    for (size_t i = GF_COUNT(levels); token->kind == GF_TOKEN_SYMBOL && i > 0;
         i--) {
        if (gf_token_in(token, levels[i - 1]))
            return (gf_precedence)i;
    }
    return GF_PRECEDENCE_NONE;
}
