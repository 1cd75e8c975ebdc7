#include "glsl/vertex_id.h"

#include "glsl/module.h"

#include <math.h>

enum { QUAD = 4, MAX_DEFINITIONS = 4 /* that a value is followed through */ };

/* The initialiser of the variable that `node` names, or NULL. */
static const gf_ast *initialiser(const gf_ast *node)
{
    const gf_ast *definition =
        node->kind == GF_AST_VARIABLE ? node->symbol->definition : NULL;
    return definition && definition->count ? definition->child[0] : NULL;
}

/* With `exact`, it is the ID itself, perhaps converted or wrapped round. */
static bool is_from_id(const gf_ast *node, bool exact, int definitions)
{
    if (initialiser(node))
        return definitions &&
               is_from_id(initialiser(node), exact, definitions - 1);
    if (node->kind == GF_AST_VARIABLE)
        return gf_words_listed("gl_VertexID gl_VertexIndex",
                               node->symbol->name);
    if (exact)
        return ((node->kind == GF_AST_CONSTRUCT && node->count == 1) ||
                node->op == GF_OP_REMAINDER) &&
               is_from_id(node->child[0], true, definitions);
    for (size_t i = 0; i < node->count; i++) {
        if (is_from_id(node->child[i], false, definitions))
            return true;
    }
    return false;
}

static bool is_past_quad(const gf_ast *node)
{
    double value = 0;
    return gf_ast_scalar(node, &value) && value >= QUAD;
}

/* Corners that go round a rectangle have the first opposite the third. */
static bool is_fan(const gf_ast *table)
{
    const double *corners =
        (initialiser(table) ? initialiser(table) : table)->value.components;
    if (!corners || table->type->length != QUAD)
        return false;
    const size_t step = table->type->components / QUAD;
    return step >= 2 && table->type->element->kind == GF_TYPE_FLOAT &&
           corners[0] != corners[2 * step] &&
           corners[1] != corners[2 * step + 1] &&
           corners[0] + corners[2 * step] ==
               corners[step] + corners[3 * step] &&
           corners[1] + corners[2 * step + 1] ==
               corners[step + 1] + corners[3 * step + 1];
}

static bool exceeds_quad(const gf_ast *node)
{
    double value = 0;
    if (node->kind == GF_AST_SWITCH) {
        const gf_ast *body = gf_ast_body(node);
        bool past = false;
        for (size_t i = 0; i < body->count; i++)
            past |= body->child[i]->kind == GF_AST_CASE &&
                    body->child[i]->count &&
                    is_past_quad(body->child[i]->child[0]);
        return past && is_from_id(node->child[0], true, MAX_DEFINITIONS);
    }
    if (node->kind == GF_AST_INDEX)
        return (node->child[0]->type->length > QUAD ||
                is_fan(node->child[0])) &&
               is_from_id(node->child[1], false, MAX_DEFINITIONS);
    if (node->kind != GF_AST_BINARY)
        return false;
    if (node->op == GF_OP_DIVIDE || node->op == GF_OP_REMAINDER)
        return node->type->kind != GF_TYPE_FLOAT &&
               gf_ast_scalar(node->child[1], &value) && fmod(value, 3) == 0 &&
               is_from_id(node->child[0], false, MAX_DEFINITIONS);
    /* A constant of several bits is a table of them. */
    if (node->op == GF_OP_SHIFT_RIGHT)
        return gf_ast_scalar(node->child[0], &value) && value >= 1 << QUAD &&
               is_from_id(node->child[1], true, MAX_DEFINITIONS);
    return node->op >= GF_OP_EQUAL && node->op <= GF_OP_GREATER_EQUAL &&
           is_past_quad(node->child[1]) &&
           is_from_id(node->child[0], true, MAX_DEFINITIONS);
}

static void visit(const gf_ast *node, gf_vertex_id_use *use)
{
    if (node->kind == GF_AST_INDEX &&
        node->child[0]->type->length > use->table_length &&
        is_from_id(node->child[1], true, MAX_DEFINITIONS))
        use->table_length = node->child[0]->type->length;
    if (!use->exceeds_quad && exceeds_quad(node)) {
        use->exceeds_quad = true;
        use->span = gf_token_site(node->token);
    }
    for (size_t i = 0; i < node->count; i++)
        visit(node->child[i], use);
}

gf_vertex_id_use gf_glsl_vertex_id_use(const gf_glsl *vertex)
{
    gf_vertex_id_use use = {0};
    if (!vertex->module->unit.errors.count)
        visit(vertex->module->unit.root, &use);
    return use;
}
