/* Recognises shaders in other languages, and for other stages, by their words.
 * Only one that has failed is looked at, so a wrong guess refuses nothing. The
 * rows with no hint are stages. */
#include "base/text.h"
#include "glsl/module.h"

#define SPIRV_CROSS "and then `spirv-cross a.spv --version 330 --output a.frag`"

#define GLSL_SIGNS "#~version gl_FragColor gl_FragCoord gl_Position out~vec4"

enum { HOLDING_GLSL = 3 }; /* the first rows, whose files may have such signs */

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
    {"a Skia shader", "uniform~shader",
     "no tool converts it; write vec2 and vec4 for float2 and half4, and a "
     "sampler for each `shader`"},
    {"HLSL",
     "cbuffer SV_Target SV_TARGET SV_Position SV_POSITION TEXCOORD0 Texture2D "
     "SamplerState numthreads float2 float3 float4 float4x4 half4 fixed4",
     "convert it with `dxc -spirv -T ps_6_0 a.hlsl -Fo a.spv`, " SPIRV_CROSS},
    {"a compute shader", "local_size_x gl_GlobalInvocationID", NULL},
    {"a geometry shader", "EmitVertex max_vertices", NULL},
    {"a tessellation shader",
     "gl_TessCoord gl_TessLevelOuter gl_TessLevelInner gl_out", NULL},
    {"a ray-tracing or mesh shader",
     "GL_EXT_ray_tracing GL_NV_ray_tracing GL_EXT_mesh_shader "
     "GL_NV_mesh_shader",
     NULL},
};

static bool is_sign(const gf_lexeme *at, const char *signs)
{
    if (at->kind == GF_TOKEN_COMMENT)
        return signs[0] == '/' && gf_text_starts(at->text, signs);
    char pair[64];
    snprintf(pair, sizeof pair, "%s~%s", at->text, at[1].text);
    return gf_words_listed(signs, at->text) || gf_words_listed(signs, pair);
}

static const gf_lexeme *find_sign(const gf_lexeme *at, const char *signs)
{
    while (at->kind != GF_TOKEN_END && !is_sign(at, signs))
        at++;
    return at->kind != GF_TOKEN_END ? at : NULL;
}

/* One file may hold several stages, each behind a macro. */
static bool is_left_out(const gf_glsl_module *module, const gf_lexeme *sign)
{
    const gf_word *word = gf_words_find(&module->text.words, sign->text);
    return module->text.tokens && !gf_text_starts(sign->text, "GL_") &&
           !(word && word->mentioned);
}

static bool explain(const gf_glsl_module *module, const gf_source *source,
                    gf_arena *arena, gf_diags *diags)
{
    const gf_stage stage = module->unit.stage;
    const gf_lexeme *all = gf_glsl_scan(arena, source);
    const bool is_glsl = module->unit.main || find_sign(all, GLSL_SIGNS);
    for (size_t i = 0; i < GF_COUNT(languages); i++) {
        const char *hint = languages[i].hint;
        const bool possible = !hint              ? stage <= GF_STAGE_FRAGMENT
                              : i < HOLDING_GLSL ? !module->unit.main
                                                 : !is_glsl;
        const gf_lexeme *at =
            possible ? find_sign(all, languages[i].signs) : NULL;
        /* GLSL may name its own macros and variables after these. */
        if (!at || (!hint && is_left_out(module, at)) ||
            (at > all &&
             gf_words_listed(
                 "define struct void bool int uint float vec2 vec3 vec4",
                 at[-1].text)))
            continue;
        gf_error(diags, GF_DIAG_SHADER, at->span,
                 "this is %s, not a GLSL %s shader", languages[i].name,
                 gf_stage_names[stage]);
        gf_hint(diags, "%s",
                hint ? hint
                     : "a scene has `vertex`, `geometry`, `fragment` and "
                       "`compute` shaders");
        return true;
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
