/* Tracing. After each assignment, the watched invocations append the new
 * value to a buffer, a scalar or a vector at a time. */
#include "glsl/passes/instrument/sites.h"

#include <string.h>

enum { MAX_PARTS = 16 }; /* of an array; a longer one is cut short */

static gf_ast *event(gf_pass_context *context, const gf_token *at, gf_ast *bits)
{
    const size_t site = context->desc->instrumentation->sites.count - 1;
    return GF_EXPRESSION(
        context->unit, at, "gf_trace($0, $1)",
        gf_build_literal(context->unit, at, GF_TYPE_UINT, (double)site), bits);
}

static gf_ast *mark(gf_pass_context *context, gf_site_kind kind,
                    const gf_token *at)
{
    gf_site_add(context, kind, at);
    return event(context, at,
                 gf_quote_expression(context->unit, at, "uvec4(0)", NULL, 0));
}

static void record(gf_pass_context *context, const gf_ast *value,
                   const char *name, const gf_token *at, gf_ast *into)
{
    gf_unit *unit = context->unit;
    gf_arena *arena = context->desc->instrumentation->arena;
    const gf_type *type = value->type;
    if (gf_type_is_flat(type)) {
        const bool floats = type->kind >= GF_TYPE_FLOAT;
        gf_ast *four = gf_pad_to_four(unit, gf_ast_clone(unit, value),
                                      floats ? GF_TYPE_FLOAT : GF_TYPE_UINT);
        gf_site_add(context, GF_SITE_ASSIGNMENT, at)->operands[0] =
            gf_site_describe(context, type, name);
        gf_ast_add(
            unit, into,
            event(context, at,
                  floats ? GF_EXPRESSION(unit, at, "floatBitsToUint($0)", four)
                         : four));
        return;
    }
    for (size_t i = 0; type->components && i < gf_part_count(type) &&
                       (type->record || i < MAX_PARTS);
         i++)
        record(context, gf_part_of(unit, value, i),
               type->record
                   ? gf_arena_format(arena, "%s.%s", name,
                                     type->record->members.items[i]->name)
                   : gf_arena_format(arena, "%s[%zu]", name, i),
               at, into);
}

/* A built-in function, too, may write to its arguments. */
static gf_ast *trace_writes(gf_pass_context *context, gf_ast *node)
{
    gf_unit *unit = context->unit;
    gf_ast *steps = gf_ast_empty(unit, GF_AST_SEQUENCE, node->token),
           *records = gf_ast_empty(unit, GF_AST_BLOCK, node->token);
    for (size_t i = 0; i < node->count; i++) {
        if (!gf_ast_writes(node, i) || !node->child[i]->type->components)
            continue;
        const char *name = gf_site_text(context, node->child[i]);
        gf_pass_save_subscripts(context, node->child[i], steps);
        record(context, node->child[i], name, node->token, records);
    }
    if (!records->count)
        return node;
    return gf_pass_end_sequence(context, steps,
                                gf_pass_follow(context, node, records, steps));
}

static gf_ast *trace_loop(gf_pass_context *context, gf_ast *loop)
{
    gf_unit *unit = context->unit;
    gf_ast *block = gf_ast_empty(unit, GF_AST_BLOCK, loop->token);
    gf_ast_add(unit, block, mark(context, GF_SITE_LOOP_START, loop->token));
    gf_ast_prepend(unit, gf_ast_body(loop),
                   mark(context, GF_SITE_ITERATION, loop->token));
    gf_ast_add(unit, block, loop);
    gf_ast_add(unit, block, mark(context, GF_SITE_LOOP_END, loop->token));
    return block;
}

/* A return is shown as an assignment, and then ends the loops around it. */
static gf_ast *trace_return(gf_pass_context *context, gf_ast *node)
{
    gf_ast *block = gf_ast_empty(context->unit, GF_AST_BLOCK, node->token);
    if (node->count && node->child[0]->type->components) {
        node->child[0] = gf_pass_save(context, node->child[0], block);
        record(context, node->child[0], "return", node->token, block);
    }
    for (const gf_ast *loop = gf_loop_around(node); loop;
         loop = gf_loop_around(loop))
        gf_ast_add(context->unit, block,
                   mark(context, GF_SITE_LOOP_END, loop->token));
    gf_ast_add(context->unit, block, node);
    return block;
}

static gf_ast *trace(gf_pass_context *context, gf_ast *node)
{
    gf_unit *unit = context->unit;
    if (gf_ast_is_loop(node))
        return trace_loop(context, node);
    if (node->kind == GF_AST_RETURN)
        return trace_return(context, node);
    if (node->kind < GF_AST_DECLARE)
        return node->effects.writes ? trace_writes(context, node) : node;
    if (node->kind != GF_AST_DECLARE || !node->count || node->symbol->global)
        return node;
    gf_ast *block = gf_ast_empty(unit, GF_AST_BLOCK, node->token);
    gf_ast_add(unit, block, node);
    record(context, gf_build_variable(unit, node->token, node->symbol),
           gf_arena_format(context->desc->instrumentation->arena, "%s",
                           node->symbol->name),
           node->token, block);
    return block;
}

/* A trace reads back what has been assigned. */
static void allow_reading(gf_unit *unit, gf_symbol *symbol)
{
    const char *others = symbol->qualifiers.others;
    const char *word = others ? strstr(others, "writeonly ") : NULL;
    if (word)
        symbol->qualifiers.others =
            gf_arena_format(unit->arena, "%.*s%s", (int)(word - others), others,
                            word + strlen("writeonly "));
    for (size_t i = 0; i < symbol->members.count; i++)
        allow_reading(unit, symbol->members.items[i]);
    if (symbol->kind == GF_SYMBOL_VARIABLE) {
        const gf_type *type = symbol->type;
        while (type->kind == GF_TYPE_ARRAY)
            type = type->element;
        if (type->record && type->record->kind == GF_SYMBOL_BLOCK)
            allow_reading(unit, type->record);
    }
}

void gf_instrument_trace(gf_pass_context *context)
{
    gf_unit *unit = context->unit;
    for (size_t i = 0; i < unit->root->count; i++) {
        gf_symbol *global = unit->root->child[i]->symbol;
        if (global->qualifiers.storage == GF_STORAGE_BUFFER)
            allow_reading(unit, global);
    }
    gf_pass_rewrite(context, trace);
    const gf_token *at = unit->main->token;
    gf_ast_prepend(
        unit, gf_ast_body(unit->main->definition),
        unit->stage == GF_STAGE_FRAGMENT
            ? gf_quote_statements(unit, at, "gf_start_pixel_trace();", NULL, 0)
            : GF_STATEMENTS(unit, at, "gf_start_trace($0);",
                            gf_invocation_id(unit, at)));
    context->desc->instrumentation->needed = true;
}
