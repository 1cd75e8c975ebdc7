#include "glsl/ast/analysis.h"

#include "base/text.h"
#include "glsl/bounds.h"

#include <limits.h>

#define IN_PROGRESS SIZE_MAX

typedef GF_LIST(const gf_ast *) call_list;

static void forget(const gf_ast *node)
{
    if (node->symbol)
        node->symbol->uses = node->symbol->writes = node->symbol->subscripts =
            0;
    for (size_t i = 0; i < node->count; i++)
        forget(node->child[i]);
}

/* Returns the number of nodes. */
static size_t count_uses(gf_unit *unit, const gf_ast *node, call_list *calls)
{
    size_t size = 1;
    if (node->kind == GF_AST_VARIABLE)
        node->symbol->uses++;
    else if (node->kind == GF_AST_INDEX &&
             node->child[0]->kind == GF_AST_VARIABLE)
        node->child[0]->symbol->subscripts++;
    else if (node->kind == GF_AST_CALL && !node->symbol->built_in)
        *GF_PUSH(unit->arena, calls) = node;
    for (size_t i = 0; i < node->count; i++) {
        gf_symbol *written =
            gf_ast_writes(node, i) ? gf_ast_variable(node->child[i]) : NULL;
        if (written)
            written->writes++;
        size += count_uses(unit, node->child[i], calls);
    }
    return size;
}

static void reach(gf_unit *unit, const gf_ast *node, int depth)
{
    call_list calls = {0};
    if (node->kind == GF_AST_FUNCTION)
        node->symbol->uses = IN_PROGRESS;
    double size = (double)count_uses(unit, node, &calls);
    for (size_t i = 0; i < calls.count; i++) {
        const gf_symbol *callee = calls.items[i]->symbol;
        const gf_token *at = calls.items[i]->token;
        if (!callee->definition)
            gf_unit_fail(unit, at, "'%s' is declared, but has no body",
                         callee->name)
                ->hint = "define it, or #include the file that does";
        else if (callee->uses == IN_PROGRESS)
            gf_unit_fail(unit, at, "'%s' is recursive", callee->name)->hint =
                "GLSL has no recursion; use a loop";
        else if (depth >= GF_GLSL_MAX_CALL_DEPTH)
            gf_unit_fail(unit, at, "calls are nested more than %d deep", depth)
                ->code = GF_DIAG_LIMIT;
        else if (!callee->uses)
            reach(unit, callee->definition, depth + 1);
        size += callee->inlined_size;
    }
    if (node->kind == GF_AST_FUNCTION) {
        node->symbol->inlined_size = size;
        *GF_PUSH(unit->arena, &unit->functions) = node->symbol;
        node->symbol->uses = unit->functions.count;
    }
}

static void update(gf_unit *unit, gf_ast *node)
{
    for (size_t i = 0; i < node->count; i++)
        update(unit, node->child[i]);
    gf_ast_update(unit, node);
    if (node->kind == GF_AST_DECLARE) {
        gf_symbol *variable = node->symbol;
        const bool settled = node->count && !variable->writes &&
                             !gf_symbol_is_interface(variable);
        variable->value = settled ? node->child[0]->value : (gf_value){0};
    }
}

static void drop_unused_functions(gf_ast *block)
{
    size_t kept = 0;
    for (size_t i = 0; i < block->count; i++) {
        if (block->child[i]->kind != GF_AST_FUNCTION ||
            block->child[i]->symbol->uses)
            block->child[kept++] = block->child[i];
    }
    block->count = kept;
}

void gf_analyse(gf_unit *unit)
{
    gf_ast *root = unit->root;
    forget(root);
    forget(unit->library);
    unit->functions = (gf_symbols){0};
    for (size_t i = 0; i < root->count; i++) {
        if (root->child[i]->kind == GF_AST_DECLARE)
            reach(unit, root->child[i], 0);
    }
    if (!unit->main->uses)
        reach(unit, unit->main->definition, 0);
    /* Drivers inline every call, and would take all the memory there is. */
    if (unit->main->inlined_size > GF_GLSL_MAX_INLINED_SIZE)
        gf_unit_fail(
            unit, unit->main->token,
            "the shader has more than %d operations once its calls are inlined",
            GF_GLSL_MAX_INLINED_SIZE)
            ->code = GF_DIAG_LIMIT;
    drop_unused_functions(root);
    for (size_t i = 0; i < root->count; i++) {
        if (root->child[i]->kind == GF_AST_DECLARE)
            update(unit, root->child[i]);
    }
    for (size_t i = 0; i < unit->functions.count; i++)
        update(unit, unit->functions.items[i]->definition);
}

bool gf_ast_contains(const gf_ast *outer, const gf_ast *inner)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner != NULL;
}

size_t gf_ast_count(const gf_ast *node, const gf_symbol *symbol)
{
    size_t count = node->symbol == symbol;
    for (size_t i = 0; i < node->count; i++)
        count += gf_ast_count(node->child[i], symbol);
    return count;
}

unsigned gf_ast_subscripts(const gf_ast *node, const char *name)
{
    unsigned bits = 0;
    if (node->kind == GF_AST_VARIABLE &&
        gf_text_equals(node->symbol->name, name)) {
        const gf_ast *user = node->parent;
        double index;
        const bool known = user->kind == GF_AST_INDEX &&
                           user->child[0] == node && user->child[1]->constant &&
                           gf_ast_scalar(user->child[1], &index) &&
                           index >= 0 && index < 32;
        return known ? 1U << (unsigned)index : UINT_MAX;
    }
    for (size_t i = 0; i < node->count; i++)
        bits |= gf_ast_subscripts(node->child[i], name);
    return bits;
}
