/* From the graph back to a tree. A wide value becomes vectors with a component
 * for each pixel, which Mesa splits into instructions that lie side by side. */
#include "glsl/passes/optimise/ssa_emitter.h"

#include <assert.h>

enum {
    MAX_HEIGHT = 16,
    MAX_OPERANDS = 16,
    MAX_VECTORS = GF_GLSL_MAX_WIDTH / 4
};

/* Where statements go, and the pixels that need them; with no mask, all do.
 * A mask is a bool, or else integers that are negative for those pixels: Mesa
 * 26 would pack and unpack bools at each branch, and be slow to compile them.
 */
typedef struct {
    gf_ast *block;
    const gf_ast *mask[MAX_VECTORS];
} cursor;

static void emit_region(const gf_ssa_emitter *e, const gf_ssa_region *region,
                        cursor to);

static int width_of(const gf_ssa_emitter *e, const gf_ssa *value)
{
    return gf_ssa_is_wide(value, e->footprint) ? e->width : 1;
}

static int vectors_of(const gf_ssa_emitter *e, const gf_ssa *value)
{
    return gf_ssa_is_wide(value, e->footprint) ? e->vectors : 1;
}

/* A CALL has a variable for each pixel, and any other value for each vector. */
static gf_ast **code_of(const gf_ssa_emitter *e, const gf_ssa *value, int pixel)
{
    if (!gf_ssa_is_wide(value, e->footprint))
        return value->code;
    return &value->code[value->kind == GF_SSA_CALL ? 4 * e->vector + pixel
                                                   : e->vector];
}

static const gf_type *type_of(const gf_ssa_emitter *e, const gf_ssa *value)
{
    return gf_type_numeric(value->type->kind, width_of(e, value), 1);
}

static gf_ast *widen(const gf_ssa_emitter *e, gf_ast *node, int width)
{
    return node->type->rows >= width
               ? node
               : gf_build_construct(e->unit, e->at,
                                    gf_type_numeric(node->type->kind, width, 1),
                                    &node, 1);
}

static gf_ast *component(const gf_ssa_emitter *e, gf_ast *whole, int index)
{
    const gf_type *type = whole->type;
    const int column = index / type->rows;
    if (type->columns > 1)
        whole = gf_build_index(
            e->unit, e->at, whole,
            gf_build_literal(e->unit, e->at, GF_TYPE_INT, column));
    return type->rows == 1
               ? whole
               : gf_build_field(e->unit, e->at, whole,
                                (const char *const[]){"x", "y", "z",
                                                      "w"}[index % type->rows]);
}

/* What has no variable has only one use. */
static gf_ast *use_code(const gf_ssa_emitter *e, const gf_ssa *value, int pixel)
{
    gf_ast *code = *code_of(e, value, pixel);
    return code->kind == GF_AST_VARIABLE ? again(e, code) : code;
}

/* A scalar value, for `width` pixels. */
static gf_ast *use(const gf_ssa_emitter *e, const gf_ssa *value, int width)
{
    if (value->kind <= GF_SSA_UNDEFINED)
        return widen(
            e,
            gf_build_literal(e->unit, e->at, value->type->kind, value->number),
            width);
    return widen(e, use_code(e, value, 0), width);
}

static gf_ast *write_for_pixel(const gf_ssa_emitter *e, const gf_ssa *value,
                               int pixel);

/* Any value, for one pixel of the vector. */
static gf_ast *use_for_pixel(const gf_ssa_emitter *e, const gf_ssa *value,
                             int pixel)
{
    if (value->kind == GF_SSA_PLACE || value->kind == GF_SSA_PACK)
        return write_for_pixel(e, value, pixel);
    if (value->kind == GF_SSA_CALL)
        return use_code(e, value, pixel);
    return component(e, use(e, value, 1), pixel);
}

static gf_ast *write_for_pixel(const gf_ssa_emitter *e, const gf_ssa *value,
                               int pixel)
{
    gf_ast *operands[MAX_OPERANDS];
    for (size_t i = 0; i < value->count; i++)
        operands[i] = use_for_pixel(e, value->operand[i], pixel);
    if (value->kind == GF_SSA_COMPONENT)
        return component(e, operands[0], (int)value->number);
    return gf_ssa_write(e->unit, value, value->type, operands);
}

static gf_ast *select_between(const gf_ssa_emitter *e, gf_ast *condition,
                              gf_ast *yes, gf_ast *no)
{
    const int width = condition->type->rows > yes->type->rows
                          ? condition->type->rows
                          : yes->type->rows;
    yes = widen(e, yes, width);
    return gf_ssa_write(
        e->unit, &(gf_ssa){.name = "mix", .count = 3}, yes->type,
        (gf_ast *[]){widen(e, no, width), yes, widen(e, condition, width)});
}

/* Columns and rows go in pairs, so that quads stay whole. Those past the last
 * pair repeat it, since a shader need not end for pixels that do not exist. */
static gf_ast *write_coordinate(const gf_ssa_emitter *e, const gf_ssa *value)
{
    const gf_size screen = e->context->desc->target.screen;
    const int side =
        value->axes == 1U << GF_SSA_X ? screen.width : screen.height;
    const int last_pair = (side - 1) / 2;
    const bool wide = gf_ssa_is_wide(value, e->footprint);
    const int pairs = wide ? e->footprint.width : e->footprint.repeats;
    const double first = 4 * e->vector;
    gf_ast *own = use(e, value->operand[0], 1);
    if (pairs == 1)
        return own;
    return GF_EXPRESSION(
        e->unit, e->at,
        "min(floor($0 * 0.5) * $1 + $2, $3) * 2.0 + mod($0, 2.0)", own,
        gf_build_literal(e->unit, e->at, GF_TYPE_FLOAT, pairs),
        wide ? gf_build_value(
                   e->unit, e->at, type_of(e, value),
                   (const double[]){first, first + 1, first + 2, first + 3})
             : GF_EXPRESSION(e->unit, e->at, "float($0)", again(e, e->repeat)),
        gf_build_literal(e->unit, e->at, GF_TYPE_FLOAT, last_pair));
}

static gf_ast *write_scalar(const gf_ssa_emitter *e, const gf_ssa *value)
{
    const int width = width_of(e, value);
    gf_ast *parts[4];
    if (value->kind == GF_SSA_COORDINATE)
        return write_coordinate(e, value);
    if (value->kind == GF_SSA_COMPONENT) {
        for (int pixel = 0; pixel < width; pixel++)
            parts[pixel] = write_for_pixel(e, value, pixel);
        return width == 1
                   ? parts[0]
                   : gf_build_construct(e->unit, e->at, type_of(e, value),
                                        parts, (size_t)width);
    }
    if (value->kind == GF_SSA_SELECT)
        return select_between(e, use(e, value->operand[0], width),
                              use(e, value->operand[1], width),
                              use(e, value->operand[2], width));
    for (size_t i = 0; i < value->count; i++)
        parts[i] = use(e, value->operand[i], width);
    return gf_ssa_write(e->unit, value, type_of(e, value), parts);
}

static gf_ast *any(const gf_ssa_emitter *e, const gf_ast *const *mask)
{
    assert(mask[0]);
    if (mask[0]->type->rows == 1)
        return again(e, mask[0]);
    gf_ast *bits = NULL;
    for (int pixel = 0; pixel < e->width * e->vectors; pixel++) {
        gf_ast *one = component(e, again(e, mask[pixel / 4]), pixel % 4);
        bits = bits ? GF_EXPRESSION(e->unit, e->at, "$0 | $1", bits, one) : one;
    }
    return GF_EXPRESSION(e->unit, e->at, "$0 < 0", bits);
}

/* llvmpipe itself keeps track of what holds for a whole invocation. */
static bool is_wide(cursor at)
{
    return at.mask[0] && at.mask[0]->type->rows > 1;
}

/* If LLVM knew the bits of a mask, it would make bools of them again. */
static gf_ast *wide_mask(const gf_ssa_emitter *e, cursor at)
{
    return is_wide(at) ? again(e, at.mask[e->vector])
                       : widen(e,
                               gf_quote_expression(e->unit, e->at,
                                                   "~gf_no_bits", NULL, 0),
                               e->width);
}

static gf_ast *narrow_mask(const gf_ssa_emitter *e, cursor at,
                           gf_ast *condition)
{
    return is_wide(at) || condition->type->rows > 1
               ? select_between(e, condition, wide_mask(e, at), zero(e))
               : condition;
}

static gf_ast *in_mask(const gf_ssa_emitter *e, cursor at)
{
    return GF_EXPRESSION(e->unit, e->at, "lessThan($0, $1)", wide_mask(e, at),
                         widen(e, zero(e), e->width));
}

/* Returns the inside of an `if` for the pixels in which a condition holds, or
 * fails. */
static cursor open_branch(const gf_ssa_emitter *e, cursor outer,
                          const gf_ssa *condition, bool holds)
{
    cursor inner = {.block = gf_ast_empty(e->unit, GF_AST_BLOCK, e->at)};
    FOR_VECTORS(one, e, is_wide(outer) ? e->vectors : vectors_of(e, condition))
    {
        gf_ast *test = use(one, condition, 1);
        if (!holds)
            test = select_between(
                e, test, gf_build_literal(e->unit, e->at, GF_TYPE_BOOL, false),
                gf_build_literal(e->unit, e->at, GF_TYPE_BOOL, true));
        inner.mask[one->vector] =
            declare(e, outer.block, narrow_mask(one, outer, test));
    }
    gf_ast_add(
        e->unit, outer.block,
        gf_ast_create(e->unit, (gf_ast){GF_AST_IF, .token = e->at},
                      GF_ASTS(any(e, inner.mask), inner.block,
                              gf_ast_empty(e->unit, GF_AST_BLOCK, e->at))));
    return inner;
}

static int count_variables(const gf_ssa_emitter *e, const gf_ssa *value)
{
    return vectors_of(e, value) *
           (value->kind == GF_SSA_CALL ? width_of(e, value) : 1);
}

static void allocate_code(const gf_ssa_emitter *e, gf_ssa *value)
{
    value->code = GF_NEW_ARRAY(e->unit->arena, gf_ast *,
                               (size_t)count_variables(e, value));
}

static void declare_ahead(const gf_ssa_emitter *e, gf_ssa *value, gf_ast *block)
{
    const gf_type *type =
        value->kind == GF_SSA_CALL ? value->type : type_of(e, value);
    allocate_code(e, value);
    for (int i = 0; i < count_variables(e, value); i++)
        value->code[i] =
            declare(e, block, gf_build_value(e->unit, e->at, type, NULL));
}

/* For the values that are repeated, or else for the others. */
static void declare_escaping(const gf_ssa_emitter *e,
                             const gf_ssa_region *region, bool repeated,
                             gf_ast *block)
{
    for (size_t i = 0; i < region->values.count; i++) {
        gf_ssa *value = region->values.items[i];
        if (value->inside)
            declare_escaping(e, value->inside, repeated, block);
        else if (value->escapes &&
                 gf_ssa_is_repeated(value, e->footprint) == repeated)
            declare_ahead(e, value, block);
    }
}

/* A pixel that has left goes on being worked out, but its results stay. */
static void keep_results(const gf_ssa_emitter *e, const gf_ssa *value,
                         cursor body)
{
    const gf_ssa_list *results = &value->body->results;
    for (size_t i = 0; i < results->count; i++) {
        const gf_ssa *result = results->items[i];
        FOR_VECTORS(one, e, vectors_of(e, result))
        {
            gf_ast *last = use(one, result->operand[1], width_of(e, result));
            assign(e, body.block, *code_of(one, result, 0),
                   width_of(e, value) > 1
                       ? select_between(e, in_mask(one, body), last,
                                        use(one, result, 1))
                       : last);
        }
    }
}

/* Mesa is not to count the iterations: see float_loops.c. */
void gf_ssa_leave_unless(const gf_ssa_emitter *e, gf_ast *body, gf_ast *goes_on)
{
    gf_ast_add(e->unit, body,
               GF_STATEMENTS(e->unit, e->at, "if ($0 == $1) break;", goes_on,
                             again(e, e->never[0])));
}

static void end_iteration(const gf_ssa_emitter *e, const gf_ssa *value,
                          cursor body)
{
    const gf_ssa_loop *loop = value->body;
    const bool masked = width_of(e, value) > 1;
    const gf_ast *goes_on[MAX_VECTORS] = {0};
    keep_results(e, value, body);
    FOR_VECTORS(one, e, vectors_of(e, value))
    {
        gf_ast *condition = use(one, value->operand[1], 1);
        goes_on[one->vector] =
            declare(e, body.block,
                    masked ? narrow_mask(one, body, condition) : condition);
        if (masked)
            assign(e, body.block, body.mask[one->vector],
                   again(e, goes_on[one->vector]));
    }
    /* One PHI may be the next value of another. */
    gf_ast *copies = gf_ast_empty(e->unit, GF_AST_BLOCK, e->at);
    for (size_t i = 0; i < loop->phis.count; i++) {
        const gf_ssa *phi = loop->phis.items[i];
        FOR_VECTORS(one, e, phi->live ? vectors_of(e, phi) : 0)
        {
            gf_ast *next = use(one, phi->operand[1], width_of(e, phi));
            assign(e, copies, *code_of(one, phi, 0),
                   phi->operand[1]->kind == GF_SSA_PHI
                       ? declare(e, body.block, next)
                       : next);
        }
    }
    gf_ast_add(e->unit, body.block, copies);
    gf_ssa_leave_unless(e, body.block, any(e, goes_on));
}

static void emit_loop(const gf_ssa_emitter *e, const gf_ssa *value, cursor to)
{
    const gf_ssa_loop *loop = value->body;
    for (size_t i = 0; i < loop->results.count; i++) {
        if (!loop->results.items[i]->escapes)
            declare_ahead(e, loop->results.items[i], to.block);
    }
    if (!gf_ssa_is(value->operand[0], 1))
        to = open_branch(e, to, value->operand[0], true);
    for (size_t i = 0; i < loop->phis.count; i++) {
        gf_ssa *phi = loop->phis.items[i];
        allocate_code(e, phi);
        FOR_VECTORS(one, e, phi->live ? vectors_of(e, phi) : 0)
        *code_of(one, phi, 0) =
            declare(e, to.block, use(one, phi->operand[0], width_of(e, phi)));
    }
    cursor body = to;
    body.block = gf_ast_empty(e->unit, GF_AST_BLOCK, e->at);
    FOR_VECTORS(one, e, width_of(e, value) > 1 ? e->vectors : 0)
    body.mask[one->vector] = declare(e, to.block, wide_mask(one, to));
    /* See jumps.c. Where all pixels leave together, none can be overwritten. */
    if (value->varying)
        gf_ast_add(e->unit, body.block,
                   GF_STATEMENTS(e->unit, e->at, "if ($0) break;",
                                 again(e, e->never[loop->depth])));
    declare_escaping(e, loop->region, gf_ssa_is_repeated(value, e->footprint),
                     body.block);
    emit_region(e, loop->region, body);
    end_iteration(e, value, body);
    gf_ast_add(e->unit, to.block,
               GF_STATEMENTS(e->unit, e->at, "for (;;) $0;", body.block));
}

static void emit_operation(const gf_ssa_emitter *e, gf_ssa *value, cursor to)
{
    const bool call = value->kind == GF_SSA_CALL;
    if (!value->escapes)
        allocate_code(e, value);
    FOR_VECTORS(one, e, vectors_of(e, value))
    {
        for (int i = 0; i < (call ? width_of(e, value) : 1); i++) {
            gf_ast *code = call ? write_for_pixel(one, value, i)
                                : write_scalar(one, value);
            gf_ast **place = code_of(one, value, i);
            if (value->escapes)
                assign(e, to.block, *place, code);
            else if (value->shared || code->height > MAX_HEIGHT ||
                     vectors_of(e, value) < e->vectors)
                *place = declare(e, to.block, code);
            else
                *place = code;
        }
    }
}

static void emit_value(const gf_ssa_emitter *e, gf_ssa *value, cursor to)
{
    if (value->kind == GF_SSA_BRANCH)
        emit_region(
            e, value->inside,
            open_branch(e, to, value->operand[0], value->inside->holds));
    else if (value->kind == GF_SSA_LOOP)
        emit_loop(e, value, to);
    else if (value->kind > GF_SSA_PACK && value->kind < GF_SSA_PHI)
        emit_operation(e, value, to);
}

static void emit_region(const gf_ssa_emitter *e, const gf_ssa_region *region,
                        cursor to)
{
    for (size_t i = 0; i < region->values.count; i++)
        emit_value(e, region->values.items[i], to);
}

void gf_ssa_emit_part(const gf_ssa_emitter *e, const gf_ssa_region *root,
                      bool repeated, gf_ast *block)
{
    declare_escaping(e, root, repeated, block);
    for (size_t i = 0; i < root->values.count; i++) {
        if (gf_ssa_is_repeated(root->values.items[i], e->footprint) == repeated)
            emit_value(e, root->values.items[i], (cursor){.block = block});
    }
}

gf_ast *gf_ssa_write_color(const gf_ssa_emitter *e, const gf_ssa_graph *graph,
                           int pixel)
{
    gf_ast *channels[4];
    for (size_t i = 0; i < GF_COUNT(channels); i++)
        channels[i] = use_for_pixel(e, graph->color[i], pixel);
    return gf_build_construct(e->unit, e->at,
                              gf_type_numeric(GF_TYPE_FLOAT, 4, 1), channels,
                              GF_COUNT(channels));
}
