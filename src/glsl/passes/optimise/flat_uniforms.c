/* In a fragment shader, Mesa 22 gathers each component of a uniform lane by
 * lane, at every use. A flat input is loaded once. So the vertex stage, which
 * is emitted later, reads the uniforms and hands them on. No bit changes. */
#include "base/text.h"
#include "glsl/ast/names.h"
#include "glsl/passes/pass.h"

/* Of the 32 that llvmpipe has. The standard vertex shader needs the rest. */
enum { MAX_LOCATIONS = 16 };

static gf_ast *declare(gf_pass_context *context, gf_ast *into, const char *name,
                       const gf_type *type, gf_qualifiers qualifiers)
{
    gf_ast *use =
        gf_pass_variable(context, into, name, type, context->unit->main->token);
    use->symbol->global = true;
    use->symbol->qualifiers = qualifiers;
    return use;
}

static gf_ast *declare_varying(gf_pass_context *context, gf_ast *into,
                               size_t index, gf_storage storage)
{
    return declare(context, into,
                   gf_arena_format(context->unit->arena, "gf_flat%zu", index),
                   context->flat_uniforms->list.items[index].type,
                   (gf_qualifiers){storage, .flat = true, .others = "flat "});
}

static bool can_hand_on(const gf_ast *node)
{
    const gf_symbol *variable = node->symbol;
    return node->kind == GF_AST_DECLARE && !node->count && variable->uses &&
           variable->qualifiers.storage == GF_STORAGE_UNIFORM &&
           !variable->qualifiers.layout.count &&
           gf_type_is_numeric(variable->type) &&
           variable->type->kind != GF_TYPE_BOOL &&
           variable->type->kind != GF_TYPE_DOUBLE;
}

static void receive(gf_pass_context *context)
{
    gf_unit *unit = context->unit;
    gf_flat_uniforms *flat = context->flat_uniforms;
    gf_ast *const blocks[] = {unit->library, unit->root};
    gf_ast *inputs = gf_ast_empty(unit, GF_AST_BLOCK, unit->main->token);
    int locations = 0;
    for (size_t b = 0; b < GF_COUNT(blocks); b++) {
        for (size_t i = 0; i < blocks[b]->count; i++) {
            const gf_symbol *uniform = blocks[b]->child[i]->symbol;
            if (!can_hand_on(blocks[b]->child[i]) ||
                (locations += uniform->type->columns) > MAX_LOCATIONS)
                continue;
            const gf_type *type = uniform->type;
            *GF_PUSH(flat->arena, &flat->list) = (gf_flat_uniform){
                gf_arena_format(flat->arena, "%s",
                                gf_names_for_driver(unit->arena, uniform)),
                gf_type_numeric(type->kind, type->rows, type->columns)};
            gf_symbol *input =
                declare_varying(context, inputs, flat->list.count - 1,
                                GF_STORAGE_IN)
                    ->symbol;
            gf_pass_replace_uses(unit->library, uniform, input);
            gf_pass_replace_uses(unit->root, uniform, input);
        }
    }
    gf_ast_prepend(unit, unit->library, inputs);
}

static gf_symbol *find_uniform(const gf_ast *block, const char *name)
{
    for (size_t i = 0; i < block->count; i++) {
        if (block->child[i]->kind == GF_AST_DECLARE &&
            gf_text_equals(block->child[i]->symbol->name, name))
            return block->child[i]->symbol;
    }
    return NULL;
}

static void send(gf_pass_context *context)
{
    gf_unit *unit = context->unit;
    const gf_token *at = unit->main->token;
    gf_ast *globals = gf_ast_empty(unit, GF_AST_BLOCK, at);
    for (size_t i = 0; i < context->flat_uniforms->list.count; i++) {
        const gf_flat_uniform *wanted = &context->flat_uniforms->list.items[i];
        gf_symbol *uniform = find_uniform(unit->library, wanted->name);
        if (!uniform)
            uniform = declare(context, globals, wanted->name, wanted->type,
                              (gf_qualifiers){.storage = GF_STORAGE_UNIFORM})
                          ->symbol;
        gf_ast_add(unit, gf_ast_body(unit->main->definition),
                   gf_build_assign(
                       unit, at, GF_OP_NONE,
                       declare_varying(context, globals, i, GF_STORAGE_OUT),
                       gf_build_variable(unit, at, uniform)));
    }
    gf_ast_prepend(unit, unit->root, globals);
}

void gf_optimise_flat_uniforms(gf_pass_context *context)
{
    const gf_glsl_emit_desc *desc = context->desc;
    if (context->unit->stage == GF_STAGE_VERTEX)
        send(context);
    else if (desc->quirks.gathers_uniforms && desc->standard_vertex &&
             !desc->instrumentation && !desc->stages[GF_STAGE_GEOMETRY] &&
             context->unit->stage == GF_STAGE_FRAGMENT &&
             (desc->target.pixels >= GF_GLSL_SMALL_PIXELS ||
              gf_option(context->defines, "GF_OPTIMISE_FLAT")))
        receive(context);
}
