#include "glsl/vertex_id.h"

#include "base/text.h"
#include "glsl/ast/interpret.h"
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
        return node->child[0]->type->length > QUAD &&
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
    if (use->corners == GF_CORNERS_STRIP && exceeds_quad(node)) {
        use->corners = GF_CORNERS_OTHER;
        use->span = gf_token_site(node->token);
    }
    for (size_t i = 0; i < node->count; i++)
        visit(node->child[i], use);
}

/* Stands in for the inputs, with values that flatten no rectangle. */
static double supply(void *id, const gf_symbol *symbol, size_t component)
{
    const gf_type *type = gf_type_innermost(symbol->type);
    if (gf_text_equals(symbol->name, "gl_VertexID"))
        return *(const int *)id;
    if (type->kind < GF_TYPE_FLOAT)
        return 0;
    if (type->kind == GF_TYPE_STRUCT || type->columns == 1)
        return (double)(component % 4 + 1);
    return component % type->components % (size_t)(type->rows + 1) == 0;
}

typedef struct {
    double x, y; /* NaN if they are not known */
} corner;

static corner find_corner(const gf_unit *unit, int id)
{
    double position[4];
    gf_interpret(unit, supply, &id, "gl_Position", position, 4);
    return (corner){position[0] / position[3], position[1] / position[3]};
}

static double area(corner a, corner b, corner c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool covers_screen(const corner triangle[3])
{
    const double whole = area(triangle[0], triangle[1], triangle[2]);
    bool covers = whole != 0;
    for (int i = 0; covers && i < 3 * QUAD; i++) {
        const corner point = {i & 1 ? 1 : -1, i & 2 ? 1 : -1};
        covers = area(triangle[i / QUAD], triangle[(i / QUAD + 1) % 3], point) /
                     whole >
                 -1e-5;
    }
    return covers;
}

static bool is_rectangle(corner a, corner b, corner c, corner opposite)
{
    return a.x != opposite.x && a.y != opposite.y &&
           ((a.x == b.x && b.y == opposite.y && a.y == c.y &&
             c.x == opposite.x) ||
            (a.y == b.y && b.x == opposite.x && a.x == c.x &&
             c.y == opposite.y));
}

gf_vertex_id_use gf_glsl_vertex_id_use(const gf_glsl *vertex)
{
    const gf_unit *unit = &vertex->module->unit;
    gf_vertex_id_use use = {GF_CORNERS_STRIP,
                            .span = gf_glsl_find(vertex, "gl_VertexID")};
    if (unit->errors.count || !unit->main ||
        !gf_glsl_mentions(vertex, "gl_VertexID"))
        return use;
    visit(unit->root, &use);
    corner c[QUAD];
    for (int id = 0; id < QUAD; id++)
        c[id] = find_corner(unit, id);
    if (use.corners == GF_CORNERS_STRIP &&
        !is_rectangle(c[0], c[1], c[2], c[3]))
        use.corners = covers_screen(c) ? GF_CORNERS_TRIANGLE
                      : is_rectangle(c[0], c[1], c[3], c[2]) ? GF_CORNERS_FAN
                                                             : GF_CORNERS_OTHER;
    return use;
}
