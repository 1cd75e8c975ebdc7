#include "shader.h"

#include "base/text.h"
#include "glsl/preprocess/preprocess.h"

#include <string.h>

static gf_inputs inputs;
static gf_diags diags;

gf_diags *shader_diags(void)
{
    return &diags;
}

static void add_part(gf_glsl_desc *desc, const char *text)
{
    *GF_PUSH(&inputs.arena, &desc->parts) =
        gf_source_create(&inputs.arena, "a.frag", text, strlen(text));
}

const gf_glsl *shader_try(gf_glsl_desc desc, const char *text)
{
    add_part(&desc, text);
    return gf_glsl_load(&inputs, &desc, &diags);
}

const gf_glsl *shader_load(const char *text)
{
    const gf_glsl *shader =
        shader_try((gf_glsl_desc){.stage = GF_STAGE_FRAGMENT}, text);
    ck_assert_msg(shader, "%s", diags.items[0].message);
    return shader;
}

const gf_diag *shader_error(const char *text)
{
    ck_assert_ptr_null(
        shader_try((gf_glsl_desc){.stage = GF_STAGE_FRAGMENT}, text));
    ck_assert_uint_eq(diags.count, 1);
    return diags.items;
}

gf_glsl_program shader_emit(gf_glsl_emit_desc desc)
{
    gf_glsl_program program;
    ck_assert_msg(gf_glsl_emit(&inputs, &desc, &program, &diags), "%s",
                  diags.items[0].message);
    return program;
}

const char *shader_tokens(gf_glsl_desc desc, const char *text)
{
    add_part(&desc, text);
    gf_preprocessed result;
    ck_assert_msg(gf_preprocess(&inputs, &desc, &result, &diags), "%s",
                  diags.items[0].message);
    gf_text joined = {0};
    for (size_t i = 1; i < result.count; i++)
        gf_text_format(&joined, "%s%s", i > 1 ? " " : "",
                       result.tokens[i].word->text);
    return gf_text_finish(&joined, &inputs.arena);
}

const char *repeated(const char *text, size_t count)
{
    gf_text all = {0};
    for (size_t i = 0; i < count; i++)
        gf_text_add(&all, text);
    return gf_text_finish(&all, test_arena());
}
