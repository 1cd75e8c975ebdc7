/* The first byte chooses the settings. The rest is a shader, and also stands in
 * for the driver's log. What is accepted must print to text that parses to the
 * same tree, and the passes must leave a tree that does so too. */
#include "base/text.h"
#include "glsl/ast/analysis.h"
#include "glsl/module.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds, const char *what, const char *text)
{
    if (!holds) {
        fprintf(stderr, "%s:\n%s", what, text);
        abort();
    }
}

static bool same_type(const gf_type *a, const gf_type *b)
{
    if (a->kind == GF_TYPE_ARRAY && b->kind == GF_TYPE_ARRAY)
        return a->length == b->length && same_type(a->element, b->element);
    return a->record && b->record ? a->components == b->components
                                  : gf_type_equals(a, b);
}

/* Names may differ, so symbols are paired as they are met. */
static bool same_symbol(gf_symbol *a, gf_symbol *b)
{
    if (!a || !b || a->built_in || b->built_in)
        return a && b ? gf_text_equals(a->name, b->name) : a == b;
    a->shadow = a->shadow ? a->shadow : b;
    return a->shadow == b && a->qualifiers.storage == b->qualifiers.storage;
}

static bool same_tree(const gf_ast *a, const gf_ast *b)
{
    bool same = a->kind == b->kind && a->op == b->op && a->count == b->count &&
                same_type(a->type, b->type) &&
                same_symbol(a->symbol, b->symbol);
    if (same && a->kind == GF_AST_SWIZZLE)
        same = gf_text_equals(a->text, b->text);
    if (same && a->kind == GF_AST_LITERAL && a->type->kind)
        same = *a->value.components == *b->value.components;
    for (size_t i = 0; same && i < a->count; i++)
        same = same_tree(a->child[i], b->child[i]);
    return same;
}

static const gf_glsl *load(gf_inputs *inputs, gf_glsl_desc desc,
                           const char *text, size_t size, gf_diags *diags)
{
    const gf_source *source =
        gf_source_create(&inputs->arena, "builtin:fuzz.frag", text, size);
    desc.parts = (gf_sources){&source, 1, 1};
    return gf_glsl_load(inputs, &desc, diags);
}

static const gf_glsl *reload(gf_inputs *inputs, gf_stage stage,
                             const char *text)
{
    gf_diags diags = {0};
    const gf_glsl *again = load(inputs, (gf_glsl_desc){.stage = stage}, text,
                                strlen(text), &diags);
    const bool too_large = !again && diags.items->code == GF_DIAG_LIMIT;
    require(again || too_large, again ? "" : diags.items->message, text);
    if (again && again->module->unit.errors.count)
        require(false, again->module->unit.errors.items->message, text);
    gf_diags_clear(&diags);
    return again;
}

static void check_printing(gf_inputs *inputs, const gf_glsl *shader,
                           const char *text)
{
    const gf_glsl *again = reload(inputs, shader->stage, text);
    if (!again)
        return;
    gf_analyse(&shader->module->unit);
    require(same_tree(shader->module->unit.root, again->module->unit.root),
            "another tree", text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const double values[1024] = {3, -1.5, 1e300};
    static const gf_glsl_constant constants[] = {{"a", values}, {"b", values}};
    if (size == 0)
        return 0;
    gf_inputs inputs = {0};
    gf_diags diags = {0};
    const gf_stage stage = data[0] & 8   ? GF_STAGE_COMPUTE
                           : data[0] & 4 ? GF_STAGE_FRAGMENT
                                         : GF_STAGE_VERTEX;
    gf_glsl_emit_desc desc = {.constants = constants,
                              .constant_count = GF_COUNT(constants),
                              .llvmpipe = data[0] & 2};
    const gf_glsl *shader = desc.stages[stage] =
        load(&inputs, (gf_glsl_desc){.stage = stage, .web = data[0] & 1},
             (const char *)data + 1, size - 1, &diags);
    gf_glsl_program program;
    if (shader && gf_glsl_emit(&inputs, &desc, &program, &diags)) {
        gf_glsl_report(&program, stage, shader->module->parts.items[0]->text,
                       &diags);
        gf_glsl_report_link(&program, shader->module->parts.items[0]->text,
                            &diags);
        reload(&inputs, stage, program.text[stage]);
        desc.as_written = true;
        if (gf_glsl_emit(&inputs, &desc, &program, &diags))
            check_printing(&inputs, shader, program.text[stage]);
    }
    gf_diags_clear(&diags);
    gf_inputs_clear(&inputs);
    return 0;
}
