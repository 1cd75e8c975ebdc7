/* Finds which variables a shader reads and which it writes, following images
 * through the parameters of functions. */
#include "glsl/ast/analysis.h"

#include "base/text.h"
#include "glsl/bounds.h"

typedef struct {
    gf_access *of; /* by a symbol's id */
    bool changed;
} finder;

static gf_access access_by_call(const finder *f, const gf_ast *call,
                                size_t index)
{
    const gf_symbol *callee = call->symbol;
    if (!callee->built_in)
        return f->of[callee->members.items[index]->id];
    if (gf_ast_calls(call, "imageSize imageSamples"))
        return 0;
    if (gf_ast_calls(call, "imageStore"))
        return GF_ACCESS_WRITE;
    return callee->effects.writes ? GF_ACCESS_READ | GF_ACCESS_WRITE
                                  : GF_ACCESS_READ;
}

static gf_access access_to_child(const finder *f, const gf_ast *node,
                                 size_t index, gf_access own)
{
    if (gf_ast_selects(node) && index == 0)
        return gf_text_equals(node->text ? node->text : "", "length()") ? 0
                                                                        : own;
    if (node->kind == GF_AST_CALL &&
        gf_type_innermost(node->child[index]->type)->kind == GF_TYPE_OPAQUE)
        return access_by_call(f, node, index);
    if (!gf_ast_writes(node, index))
        return GF_ACCESS_READ;
    return node->kind == GF_AST_ASSIGN && !node->op
               ? GF_ACCESS_WRITE
               : GF_ACCESS_READ | GF_ACCESS_WRITE;
}

static void visit(finder *f, const gf_ast *node, gf_access access)
{
    if (node->kind == GF_AST_VARIABLE) {
        gf_access *known = &f->of[node->symbol->id];
        f->changed |= (access & ~*known) != 0;
        *known |= access;
    }
    for (size_t i = 0; i < node->count; i++)
        visit(f, node->child[i], access_to_child(f, node, i, access));
}

const gf_access *gf_find_accesses(const gf_unit *unit)
{
    finder f = {GF_NEW_ARRAY(unit->arena, gf_access, unit->symbol_count), true};
    /* A function may be called above its body. */
    for (int depth = 0; f.changed && depth <= GF_GLSL_MAX_CALL_DEPTH; depth++) {
        f.changed = false;
        visit(&f, unit->root, GF_ACCESS_READ);
    }
    return f.of;
}
