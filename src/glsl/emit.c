#include "glsl/bounds.h"
#include "glsl/map.h"
#include "glsl/rewrite.h"
#include "glsl/values.h"

static size_t count_lines(const gf_text *text)
{
    size_t lines = 0;
    for (size_t i = 0; i < text->length; i++)
        lines += text->bytes[i] == '\n';
    return lines;
}

static void write_header(const gf_rewrite *rewrite, gf_text *text)
{
    const gf_preprocessed *source = &rewrite->shader->text;
    gf_text_format(text, "#version %d compatibility\n", source->target_version);
    for (size_t i = 0; i < source->extensions.count; i++) {
        const gf_extension *extension = &source->extensions.items[i];
        gf_text_format(text, "#extension %s : %s\n", extension->name.word->text,
                       extension->behaviour);
    }
    gf_text_add_optional(text, rewrite->extensions.bytes);
    gf_helpers_write(rewrite->helpers, text);
    gf_text_add_optional(text, rewrite->declarations.bytes);
}

static bool write_tokens(const gf_rewrite *rewrite, gf_text *text,
                         gf_diags *diags)
{
    bool wraps_main = rewrite->entry.length > 0 || rewrite->exit.length > 0;
    for (size_t i = 0; i < rewrite->shader->text.count; i++) {
        const gf_token *token = &rewrite->tokens[i];
        bool is_main = token->declaration && gf_token_is(token, "main") &&
                       token->declaration->kind == GF_DECLARES_FUNCTION;
        if (wraps_main && is_main)
            rewrite->edits[i].instead = GF_AUTHORS_MAIN;
        gf_rewrite_write(rewrite, i, text);
        gf_text_add(text, "\n");
        if (text->length > GF_GLSL_MAX_TEXT_BYTES)
            return GF_FAIL(diags, GF_DIAG_LIMIT, gf_token_site(token),
                           "the shader expands to more than %d MB",
                           GF_GLSL_MAX_TEXT_BYTES >> 20);
    }
    if (wraps_main) {
        gf_text_add(text, "void main() { ");
        gf_text_add_optional(text, rewrite->entry.bytes);
        gf_text_add(text, GF_AUTHORS_MAIN "(); ");
        gf_text_add_optional(text, rewrite->exit.bytes);
        gf_text_add(text, "}\n");
    }
    return true;
}

static bool check_main(const gf_glsl *shader, gf_diags *diags)
{
    if (gf_glsl_defines_function(shader, "main"))
        return true;
    gf_error(diags, GF_DIAG_SHADER, shader->tokens->start,
             "the %s shader has no main()",
             shader->stage == GF_STAGE_VERTEX ? "vertex" : "fragment");
    if (gf_glsl_defines_function(shader, "mainImage") ||
        gf_glsl_defines_function(shader, "transition"))
        gf_hint(diags, "it was written for another host; in a scene, name it "
                       "with `effect:` in place of `fragment:`");
    else
        gf_hint(diags, "a shader starts at `void main() { ... }`; a file of "
                       "functions alone is for #include");
    return false;
}

static void rewrite_phrases(gf_rewrite *rewrite)
{
    gf_rewrite_maths(rewrite);
    gf_rewrite_order(rewrite);
    gf_rewrite_subscripts(rewrite);
    gf_rewrite_counters(rewrite);
    if (rewrite->desc->llvmpipe) {
        gf_rewrite_divisions(rewrite);
        gf_rewrite_tables(rewrite);
    }
}

static bool apply_rewrites(gf_rewrite *rewrite, gf_glsl_program *program,
                           gf_diags *diags)
{
    const gf_glsl_emit_desc *desc = rewrite->desc;
    gf_rewrite_names(rewrite);
    gf_rewrite_fold(rewrite, desc->constants, desc->constant_count);
    gf_values_propagate(rewrite->shader, rewrite->known);
    if (!gf_rewrite_read_phrases(rewrite, diags))
        return false;
    if (desc->rearrange)
        rewrite_phrases(rewrite);
    if (desc->llvmpipe && !gf_rewrite_branches(rewrite, diags))
        return false;
    gf_rewrite_zero(rewrite); /* its returns go outside the loops just added */
    if (rewrite->shader->stage == GF_STAGE_FRAGMENT)
        gf_text_add_optional(&rewrite->exit, desc->epilogue);
    if (desc->llvmpipe)
        program->guarded |= gf_rewrite_guard(rewrite);
    /* Last, since it moves the other edits along. */
    if (desc->rearrange && desc->llvmpipe)
        gf_rewrite_sink(rewrite);
    program->rearranged |= rewrite->rearranged;
    return true;
}

static bool emit_stage(gf_arena *arena, const gf_glsl_emit_desc *desc,
                       const gf_glsl_tokens *shader, gf_glsl_program *program,
                       gf_diags *diags)
{
    gf_arena scratch = {0};
    gf_rewrite rewrite = {
        .desc = desc,
        .shader = shader,
        .tokens = shader->text.tokens,
        .arena = &scratch,
        .edits = GF_NEW_ARRAY(&scratch, gf_edit, shader->text.count),
        .known = GF_NEW_ARRAY(&scratch, gf_scalar, shader->declarations.count),
    };
    bool rewritten = apply_rewrites(&rewrite, program, diags);

    gf_text text = {0};
    write_header(&rewrite, &text);
    program->map->stages[shader->stage].shader = shader;
    program->map->stages[shader->stage].first_line = count_lines(&text) + 1;
    bool written = rewritten && write_tokens(&rewrite, &text, diags);
    program->text[shader->stage] = gf_text_finish(&text, arena);

    gf_text_clear(&rewrite.extensions);
    gf_text_clear(&rewrite.declarations);
    gf_text_clear(&rewrite.entry);
    gf_text_clear(&rewrite.exit);
    gf_arena_clear(&scratch);
    return written;
}

bool gf_glsl_emit(gf_inputs *inputs, const gf_glsl_emit_desc *desc,
                  gf_glsl_program *program, gf_diags *diags)
{
    gf_arena *arena = &inputs->arena;
    *program = (gf_glsl_program){.map = GF_NEW(arena, gf_glsl_map)};
    return check_main(desc->vertex, diags) &&
           check_main(desc->fragment, diags) &&
           emit_stage(arena, desc, desc->vertex->tokens, program, diags) &&
           emit_stage(arena, desc, desc->fragment->tokens, program, diags);
}
