#include "glsl/passes/define/flat_samplers.h"

#include "base/text.h"

#include <string.h>

#define ROW "vec2($1, 0.5)"
#define FRACTION(point) "(" point ") / vec2(textureSize($0, 0))"

/* A sampler1D reads the middle row. */
static const struct {
    const char *shape, *functions;
    size_t arguments;
    const char *replacement;
} calls[] = {
    {"1D", "texture texture1D", 2, "texture($0, " ROW ")"},
    {"1D", "texture texture1D", 3, "texture($0, " ROW ", $2)"},
    {"1D", "textureLod texture1DLod", 3, "textureLod($0, " ROW ", $2)"},
    {"1D", "textureGrad", 4,
     "textureGrad($0, " ROW ", vec2($2, 0), vec2($3, 0))"},
    {"1D", "textureOffset", 3, "textureOffset($0, " ROW ", ivec2($2, 0))"},
    {"1D", "texelFetch", 3,
     "texelFetch($0, ivec2($1, textureSize($0, $2).y / 2), $2)"},
    {"1D", "textureSize", 2, "textureSize($0, $1).x"},
    {"2DRect", "texture texture2DRect", 2,
     "textureLod($0, " FRACTION("$1") ", 0)"},
    {"2DRect", "textureOffset", 3,
     "textureLodOffset($0, " FRACTION("$1") ", 0, $2)"},
    {"2DRect", "textureGather", 2, "textureGather($0, " FRACTION("$1") ")"},
    {"2DRect", "texelFetch", 2, "texelFetch($0, $1, 0)"},
    {"2DRect", "texelFetchOffset", 3, "texelFetchOffset($0, $1, 0, $2)"},
    {"2DRect", "textureSize", 1, "textureSize($0, 0)"},
};

/* Returns "1D" or "2DRect" for such a sampler, and else NULL. */
static const char *shape_of(const gf_type *type)
{
    const char *stem =
        type->kind == GF_TYPE_OPAQUE ? strstr(type->name, "sampler") : NULL;
    return stem && gf_words_listed("sampler1D sampler2DRect", stem)
               ? stem + strlen("sampler")
               : NULL;
}

static const gf_type *flat_type(gf_unit *unit, const gf_type *type)
{
    return gf_type_find(unit->arena,
                        gf_arena_format(unit->arena, "%.*s2D",
                                        (int)(shape_of(type) - type->name),
                                        type->name));
}

static gf_ast *replace_call(gf_pass_context *context, gf_ast *call)
{
    gf_unit *unit = context->unit;
    if (call->kind != GF_AST_CALL || !call->symbol->built_in || !call->count ||
        !shape_of(call->child[0]->type))
        return call;
    const gf_type *type = call->child[0]->type;
    for (size_t i = 0; i < GF_COUNT(calls); i++) {
        if (!gf_text_equals(calls[i].shape, shape_of(type)) ||
            !gf_ast_calls(call, calls[i].functions) ||
            calls[i].arguments != call->count)
            continue;
        call->child[0]->type = flat_type(unit, type);
        return gf_quote_expression(unit, call->token, calls[i].replacement,
                                   call->child, call->count);
    }
    gf_unit_fail(unit, call->token, "this %s() is not supported for a %s",
                 call->symbol->name, type->name)
        ->hint = "use texture(), texelFetch() or a sampler2D";
    return call;
}

/* Each declaration has a type of its own, which its uses share. */
static void retype(gf_unit *unit, const gf_symbol *symbol)
{
    gf_type *type = (gf_type *)gf_type_innermost(symbol->type);
    if (shape_of(type))
        *type = *flat_type(unit, type);
}

static gf_ast *replace_type(gf_pass_context *context, gf_ast *node)
{
    if (node->kind == GF_AST_DECLARE)
        retype(context->unit, node->symbol);
    for (size_t i = 0;
         node->kind == GF_AST_RECORD && i < node->symbol->members.count; i++)
        retype(context->unit, node->symbol->members.items[i]);
    return node;
}

static bool has_word(const gf_unit *unit, const char *text)
{
    const gf_word *word = gf_words_find(unit->words, text);
    return word && word->mentioned;
}

void gf_define_flat_samplers(gf_unit *unit)
{
    static const char *const types[] = {"sampler1D",      "isampler1D",
                                        "usampler1D",     "sampler2DRect",
                                        "isampler2DRect", "usampler2DRect"};
    bool needed = false;
    for (size_t i = 0; i < GF_COUNT(types); i++)
        needed |= has_word(unit, types[i]);
    if (!needed || unit->errors.count)
        return;
    gf_pass_context context = {.unit = unit};
    gf_pass_rewrite(&context, replace_call);
    gf_pass_rewrite(&context, replace_type);
}
