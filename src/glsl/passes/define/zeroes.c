/* WebGL zeroes whatever a shader has not set, and shaders rely on it. Other
 * shaders get the same, since an undefined value may differ from run to run. */
#include "glsl/passes/pass.h"

#include "glsl/bounds.h"

#include <limits.h>

/* llvmpipe is slow to compile a constructor of more components than this. */
enum { MAX_CONSTRUCTED = 128 };
enum { MAX_UNROLLED = 32, PER_ITERATION = 16 };

static gf_ast *integer(gf_unit *unit, const gf_token *at, int value)
{
    return gf_build_literal(unit, at, GF_TYPE_INT, value);
}

static bool is_constructible(const gf_type *type)
{
    return type->components <= MAX_CONSTRUCTED && !gf_type_block(type);
}

static gf_ast *clear(gf_pass_context *context, gf_ast *place);

/* An iteration clears several elements, since llvmpipe has a budget of them.
 * The bound is hidden, or Mesa would unroll a short loop and be as slow as with
 * a constructor; the longer one beside it is for our own count. */
static void clear_elements(gf_pass_context *context, gf_ast *array,
                           gf_ast *block)
{
    gf_unit *unit = context->unit;
    const gf_token *at = array->token;
    const int length = array->type->length;
    const size_t size = array->type->element->components;
    const int stride = size < PER_ITERATION ? PER_ITERATION / (int)size : 1;
    gf_ast *counter =
        gf_pass_variable(context, block, "gf_i", GF_SCALAR(INT), at);
    gf_ast_add(unit, counter->symbol->definition, integer(unit, at, 0));
    gf_ast *body = gf_ast_empty(unit, GF_AST_BLOCK, at);
    for (int k = 0; k < stride; k++) {
        gf_ast *element = GF_EXPRESSION(
            unit, at, "$0[min($1 + $2, $3)]", gf_ast_clone(unit, array),
            gf_ast_clone(unit, counter), integer(unit, at, k),
            integer(unit, at, length - 1));
        gf_ast_add(unit, body, clear(context, element));
    }
    gf_ast_add(unit, block,
               GF_STATEMENTS(
                   unit, at,
                   "for (; $0 < $1 && $0 < $2 + gf_no_bits; $0 += $3) $4;",
                   counter, integer(unit, at, length + MAX_UNROLLED * stride),
                   integer(unit, at, length), integer(unit, at, stride), body));
}

static gf_ast *clear(gf_pass_context *context, gf_ast *place)
{
    gf_unit *unit = context->unit;
    const gf_type *type = place->type;
    const gf_token *at = place->token;
    gf_ast *block = gf_ast_empty(unit, GF_AST_BLOCK, at);
    if (type->components == GF_TYPE_MAX_COMPONENTS ||
        unit->symbol_count > GF_GLSL_MAX_TOKENS) {
        gf_unit_fail(unit, at, "this variable is too large to be set to zero")
            ->code = GF_DIAG_LIMIT;
    } else if (is_constructible(type)) {
        gf_ast_add(unit, block,
                   gf_build_assign(unit, at, GF_OP_NONE, place,
                                   gf_build_value(unit, at, type, NULL)));
    } else if (type->record) {
        for (size_t i = 0; i < type->record->members.count; i++)
            gf_ast_add(
                unit, block,
                clear(context,
                      gf_build_field(unit, at, gf_ast_clone(unit, place),
                                     type->record->members.items[i]->name)));
    } else {
        clear_elements(context, place, block);
    }
    return block;
}

/* A long array gets a bit for each element, and an element is zeroed when it is
 * first used. That costs no loop, and nothing for the elements that lie idle.
 */
static bool is_zeroed_lazily(const gf_symbol *variable)
{
    const gf_type *type = variable->type;
    return type->kind == GF_TYPE_ARRAY && !is_constructible(type) &&
           is_constructible(type->element) && type->length > MAX_UNROLLED &&
           variable->subscripts == variable->uses &&
           !variable->qualifiers.storage;
}

static gf_ast *zero_on_first_use(gf_pass_context *context, gf_ast *element)
{
    gf_unit *unit = context->unit;
    const gf_token *at = element->token;
    gf_ast *array = element->child[0];
    element->child[1] =
        GF_EXPRESSION(unit, at,
                      "$0 = int($1), $2[$0] = ($3[$0 >> 5] >> ($0 & 31) & 1) "
                      "!= 0 ? $2[$0] : $4, $3[$0 >> 5] |= 1 << ($0 & 31), $0",
                      gf_pass_variable(context, context->temporaries,
                                       "gf_index", GF_SCALAR(INT), at),
                      element->child[1], gf_ast_clone(unit, array),
                      gf_build_variable(unit, at, array->symbol->shadow),
                      gf_build_value(unit, at, element->type, NULL));
    return element;
}

static gf_ast *zero_variable(gf_pass_context *context, gf_ast *declaration)
{
    gf_unit *unit = context->unit;
    gf_symbol *variable = declaration->symbol;
    const gf_token *at = declaration->token;
    if (is_constructible(variable->type) && !variable->qualifiers.storage)
        return gf_build_declare(unit, variable,
                                gf_build_value(unit, at, variable->type, NULL));
    gf_ast *block = gf_ast_empty(unit, GF_AST_BLOCK, at);
    if (is_zeroed_lazily(variable)) {
        variable->shadow =
            gf_symbol_create(unit, GF_SYMBOL_VARIABLE, "gf_zeroed",
                             gf_type_array(unit->arena, GF_SCALAR(INT),
                                           (variable->type->length + 31) / 32),
                             at);
        variable->shadow->global = variable->global;
        variable->shadow->uses = 1;
        gf_ast_add(unit, block, declaration);
        gf_ast_add(unit, block,
                   zero_variable(context, gf_build_declare(
                                              unit, variable->shadow, NULL)));
        return block;
    }
    gf_ast *clearing = clear(context, gf_build_variable(unit, at, variable));
    gf_ast_add(unit, block, declaration);
    if (variable->global)
        gf_unit_begin_with(unit, clearing);
    else
        gf_ast_add(unit,
                   variable->qualifiers.storage ? context->temporaries : block,
                   clearing);
    return block->count > 1 ? block : declaration;
}

/* The members of an output block with no instance name are not followed. */
static void zero_members(gf_pass_context *context, const gf_symbol *block)
{
    gf_unit *unit = context->unit;
    for (size_t i = 0; i < block->members.count; i++) {
        gf_symbol *member = block->members.items[i];
        if (member->uses && !member->built_in && member->type->components)
            gf_unit_begin_with(
                unit,
                clear(context, gf_build_variable(unit, member->token, member)));
    }
}

static gf_ast *zero(gf_pass_context *context, gf_ast *node)
{
    gf_unit *unit = context->unit;
    const bool emits =
        unit->stage != GF_STAGE_VERTEX && unit->stage != GF_STAGE_FRAGMENT;
    if (node->kind == GF_AST_DECLARE && node->symbol->maybe_unset &&
        !(emits && gf_symbol_is_interface(node->symbol)))
        return zero_variable(context, node);
    if (node->kind == GF_AST_RECORD && !emits &&
        node->symbol->qualifiers.storage == GF_STORAGE_OUT)
        zero_members(context, node->symbol);
    if (node->kind == GF_AST_INDEX && node->child[0]->kind == GF_AST_VARIABLE &&
        node->child[0]->symbol->shadow)
        return zero_on_first_use(context, node);
    /* With no `return` at all it is a mistake, which the driver will report. */
    if (node->kind == GF_AST_FUNCTION && node->symbol->maybe_unset &&
        node->symbol->type->components &&
        gf_ast_body(node)->effects.flags & GF_EFFECT_RETURN) {
        gf_ast *body = gf_ast_body(node);
        gf_ast *result = gf_pass_variable(context, body, "gf_result",
                                          node->symbol->type, node->token);
        gf_ast_add(unit, body,
                   GF_STATEMENTS(unit, node->token, "$0; return $1;",
                                 clear(context, gf_ast_clone(unit, result)),
                                 result));
    }
    return node;
}

/* Zeroes each of gl_FragColor and gl_FragData that the code uses. */
static void zero_built_in_outputs(gf_pass_context *context)
{
    gf_unit *unit = context->unit;
    for (size_t i = 0;
         unit->stage == GF_STAGE_FRAGMENT && i < unit->instances.count; i++) {
        gf_symbol *output = unit->instances.items[i].symbol;
        if (output->qualifiers.storage != GF_STORAGE_OUT || !output->uses)
            continue;
        const unsigned named = gf_ast_subscripts(unit->root, output->name);
        for (int k = 0;
             k == 0 || (k < output->type->length && named != UINT_MAX); k++) {
            gf_ast *place = gf_build_variable(unit, unit->main->token, output);
            if (output->type->length)
                place = gf_build_index(unit, place->token, place,
                                       integer(unit, place->token, k));
            if (named >> k & 1)
                gf_unit_begin_with(unit, clear(context, place));
        }
    }
}

void gf_define_zeroes(gf_pass_context *context)
{
    gf_find_unset(context->unit);
    gf_pass_rewrite(context, zero);
    zero_built_in_outputs(context);
}
