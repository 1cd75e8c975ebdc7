#include "glsl/preprocess/language.h"

#include "base/text.h"
#include "glsl/preprocess/token.h"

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

bool gf_language_is_keyword(const char *word)
{
    return gf_words_listed(
        "attribute break const continue discard do else for if in inout out "
        "return struct uniform varying while",
        word);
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
        "case default switch invariant main fvec2 fvec3 fvec4 hvec2 hvec3 "
        "hvec4 "
        "sampler3DRect samplerExternalOES textureQueryLOD "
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
