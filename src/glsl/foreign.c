/* Recognises shaders in other languages, and for other stages, by their words.
 * Only one that has failed is looked at, so a wrong guess refuses nothing. The
 * rows with no hint are stages. */
#include "base/text.h"
#include "glsl/module.h"

#define SPIRV_CROSS "and then `spirv-cross a.spv --version 330 --output a.frag`"

static const struct {
    const char *name;
    const char *signs; /* a token, or two joined by '~'; a comment's start */
    const char *hint;
} languages[] = {
    {"a Godot shader",
     "shader_type~spatial shader_type~canvas_item shader_type~particles "
     "shader_type~sky shader_type~fog",
     "no tool converts it; rename fragment() to main(), and declare the inputs "
     "and uniforms that stand for UV, TIME and COLOR"},
    {"an mpv hook", "//!HOOK",
     "no tool converts it; replace HOOKED_tex(HOOKED_pos) with a sampler and a "
     "UV, and call hook() from main()"},
    {"a Unity ShaderLab shader", "SubShader CGPROGRAM HLSLPROGRAM",
     "in Unity's inspector, `Compile and show code` for OpenGLCore gives GLSL"},
    {"a Metal shader", "metal_stdlib namespace~metal",
     "no tool converts Metal to GLSL; port it by hand"},
    {"WGSL",
     "@~fragment @~vertex @~compute @~group @~location @~builtin var~< vec4f "
     "vec3f f32",
     "convert it with `naga a.wgsl a.frag`"},
    {"a ReShade effect", "ReShade technique PixelShader",
     "`reshadefxc --glsl` converts it"},
    {"HLSL",
     "cbuffer SV_Target SV_TARGET SV_Target0 SV_Position SV_POSITION TEXCOORD0 "
     "Texture2D SamplerState numthreads "
     "float4~main float4~frag half4~frag fixed4~frag :~COLOR :~COLOR0",
     "convert it with `dxc -spirv -T ps_6_0 a.hlsl -Fo a.spv`, " SPIRV_CROSS},
    {"a compute shader", "local_size_x gl_GlobalInvocationID", NULL},
    {"a geometry shader", "EmitVertex max_vertices", NULL},
    {"a tessellation shader",
     "gl_TessCoord gl_TessLevelOuter gl_TessLevelInner", NULL},
    {"a ray-tracing or mesh shader",
     "GL_EXT_ray_tracing GL_NV_ray_tracing GL_EXT_mesh_shader "
     "GL_NV_mesh_shader",
     NULL},
};

static bool is_sign(gf_arena *arena, const gf_lexeme *at, const char *signs)
{
    if (at->kind == GF_TOKEN_COMMENT)
        return signs[0] == '/' && gf_text_starts(at->text, signs);
    return gf_words_listed(signs, at->text) ||
           gf_words_listed(
               signs, gf_arena_format(arena, "%s~%s", at->text, at[1].text));
}

static bool explain(const gf_glsl_module *module, const gf_source *source,
                    gf_arena *arena, gf_diags *diags)
{
    const gf_stage stage = module->unit.stage;
    const gf_lexeme *all = gf_glsl_scan(arena, source);
    for (size_t i = 0; i < GF_COUNT(languages); i++) {
        const char *hint = languages[i].hint;
        const bool possible =
            hint ? !module->unit.main : stage <= GF_STAGE_FRAGMENT;
        for (const gf_lexeme *at = all; possible && at->kind != GF_TOKEN_END;
             at++) {
            if (!is_sign(arena, at, languages[i].signs))
                continue;
            /* GLSL may name its own macros and variables after these. */
            if (at > all &&
                gf_words_listed("define struct void int float vec2 vec3 vec4",
                                at[-1].text))
                break;
            gf_error(diags, GF_DIAG_SHADER, at->span,
                     "this is %s, not a GLSL %s shader", languages[i].name,
                     gf_stage_names[stage]);
            gf_hint(diags, "%s",
                    hint ? hint
                         : "a scene has vertex and fragment shaders only");
            return true;
        }
    }
    return false;
}

bool gf_module_explain_foreign(const gf_glsl_module *module, gf_diags *diags)
{
    gf_arena scratch = {0};
    bool explained = false;
    for (size_t i = 0; !explained && i < module->parts.count; i++)
        explained = explain(module, module->parts.items[i], &scratch, diags);
    gf_arena_clear(&scratch);
    return explained;
}

bool gf_glsl_explain_foreign(const gf_glsl *shader, gf_diags *diags)
{
    return gf_module_explain_foreign(shader->module, diags);
}
