/* How each operation makes its shadow from those of its operands. Both sides of
 * a `?:` are worked out, so no branch is added and the unchosen one is lost. */
#include "glsl/passes/instrument/shadows.h"

#include "base/text.h"

#define COMPONENTWISE                                                          \
    "radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh "   \
    "atanh exp log exp2 log2 sqrt inversesqrt floor ceil fract round "         \
    "roundEven trunc abs sign pow mod min max clamp step smoothstep fma modf " \
    "frexp ldexp matrixCompMult lessThan lessThanEqual greaterThan "           \
    "greaterThanEqual equal notEqual not floatBitsToInt floatBitsToUint "      \
    "intBitsToFloat uintBitsToFloat bitCount findLSB findMSB bitfieldReverse " \
    "bitfieldExtract bitfieldInsert dFdx dFdy fwidth dFdxFine dFdyFine "       \
    "fwidthFine dFdxCoarse dFdyCoarse fwidthCoarse"

static gf_ast *copy(const gf_shadows *s, const gf_ast *node)
{
    return gf_ast_clone(s->unit, node);
}

static gf_ast *number(const gf_shadows *s, const gf_token *at, double value)
{
    return gf_build_literal(s->unit, at, GF_TYPE_FLOAT, value);
}

/* Returns a value as floats, with the rows of a type. */
static gf_ast *as_floats(gf_shadows *s, gf_ast **value, const gf_type *type)
{
    return gf_shadow_spread(s, gf_shadow_keep(s, value), type, (*value)->token);
}

/* Of an operand that lowering has saved, only the operator's token is left. */
static const char *name_operand(const gf_shadows *s, const gf_ast *node,
                                size_t index)
{
    static const char *const names[] = {
        "the first operand", "the second operand", "the third operand",
        "the fourth operand"};
    const gf_ast *operand = node->child[index];
    if (operand->kind != GF_AST_VARIABLE ||
        operand->token->kind == GF_TOKEN_NAME)
        return gf_site_text(s->context, operand);
    return node->kind == GF_AST_INDEX ? "the subscript" : names[index];
}

/* Comes before the operands are replaced. Returns the site's origin. */
static gf_ast *add_site(gf_shadows *s, const gf_ast *node,
                        const gf_hazard *hazard)
{
    gf_arena *arena = s->context->desc->instrumentation->arena;
    gf_site *site = gf_site_add(s->context, GF_SITE_FAULT, node->token);
    const size_t first = hazard->kind == GF_HAZARD_BOUNDS;
    if (s->explains)
        site->problem = gf_arena_format(
            arena, "%s %s", gf_site_text(s->context, node), hazard->problem);
    for (size_t i = first;
         s->explains && i < node->count && i - first < GF_SITE_OPERANDS; i++) {
        const gf_ast *operand = node->child[i];
        const bool is_plain =
            operand->constant && node->count > 1 && !gf_ast_variable(operand);
        if (gf_type_is_flat(operand->type) && !is_plain &&
            !(i > 0 && gf_same_expression(operand, node->child[i - 1])))
            site->operands[i - first] = gf_site_describe(
                s->context, operand->type, name_operand(s, node, i));
    }
    if (s->explains && hazard == &gf_texel_hazard)
        site->operands[2] =
            gf_site_describe(s->context, node->child[1]->type, "its size");
    if (s->explains && hazard == &gf_subscript_hazard &&
        !gf_type_length(node->child[0]->type))
        site->operands[1] =
            gf_site_describe(s->context, GF_SCALAR(INT), "its length");
    else if (s->explains && hazard == &gf_subscript_hazard)
        site->problem =
            gf_arena_format(arena, "%s for %s", site->problem,
                            gf_type_describe(arena, node->child[0]->type));
    return gf_shadow_origin(s, node->token, hazard == &gf_nan_hazard);
}

/* `operands` may hold NULL, and are cheap. */
static void capture(gf_shadows *s, const gf_ast *origin, gf_ast *wrong,
                    gf_ast *const operands[GF_SITE_OPERANDS])
{
    const gf_token *at = origin->token;
    gf_ast *holes[2 + GF_SITE_OPERANDS] = {copy(s, origin),
                                           gf_shadow_reduce(s, wrong)};
    for (size_t i = 0; i < GF_SITE_OPERANDS; i++)
        holes[2 + i] =
            gf_pad_to_four(s->unit,
                           operands[i] && gf_type_is_flat(operands[i]->type)
                               ? copy(s, operands[i])
                               : number(s, at, 0),
                           GF_TYPE_FLOAT);
    gf_ast_add(s->unit, s->into,
               gf_quote_expression(s->unit, at,
                                   "gf_capture($0, $1, $2, $3, $4)", holes,
                                   GF_COUNT(holes)));
}

void gf_shadow_capture_unset(gf_shadows *s, const gf_ast *shadow,
                             unsigned unset)
{
    gf_ast *origin = number(s, shadow->token, unset);
    gf_ast *rows = GF_EXPRESSION(s->unit, shadow->token, "gf_is_zero($0 - $1)",
                                 copy(s, shadow), copy(s, origin));
    gf_ast *operands[GF_SITE_OPERANDS] = {gf_shadow_keep(s, &rows)};
    capture(s, origin, rows, operands);
}

/* `wrong` is a scalar, or has the rows of `type`. */
static gf_ast *blame(gf_shadows *s, gf_ast *shadow, const gf_type *type,
                     gf_ast *origin, gf_ast *wrong,
                     gf_ast *const operands[GF_SITE_OPERANDS])
{
    const gf_token *at = origin->token;
    if (s->explains)
        capture(s, origin, gf_shadow_keep(s, &wrong), operands);
    wrong = gf_shadow_spread(s, wrong, type, at);
    return shadow ? GF_EXPRESSION(s->unit, at, "gf_blame($0, $1, $2)",
                                  gf_shadow_spread(s, shadow, type, at), wrong,
                                  origin)
                  : GF_EXPRESSION(s->unit, at, "$0 * $1", wrong, origin);
}

static gf_ast *check_subscript(gf_shadows *s, gf_ast *node, gf_ast *origin)
{
    gf_ast *shadow = gf_shadow_of(s, &node->child[1]);
    if (!origin)
        return shadow;
    gf_ast *length = GF_EXPRESSION(s->unit, node->token, "($0).length()",
                                   copy(s, node->child[0]));
    gf_ast *operands[GF_SITE_OPERANDS] = {gf_shadow_keep(s, &node->child[1]),
                                          gf_shadow_keep(s, &length)};
    gf_ast *wrong =
        GF_EXPRESSION(s->unit, node->token, "float(uint($0) >= uint($1))",
                      copy(s, operands[0]), length);
    return blame(s, shadow, GF_SCALAR(FLOAT), origin, wrong, operands);
}

/* Returns the same part of the shadow, and merges what is wrong with the
 * subscripts into `*subscripts`, unless that is NULL. */
static gf_ast *locate(gf_shadows *s, gf_ast **slot, gf_ast **subscripts)
{
    gf_ast *node = *slot;
    if (node->kind == GF_AST_VARIABLE) {
        const gf_shadow *shadow = gf_shadow_find(s, node->symbol);
        return shadow
                   ? gf_build_variable(s->unit, node->token, shadow->variable)
                   : NULL;
    }
    if (!gf_ast_selects(node) || !gf_is_followed(node))
        return gf_shadow_of(s, slot);
    const gf_hazard *hazard =
        subscripts ? gf_facts_hazard(s->facts, node) : NULL;
    gf_ast *origin = hazard ? add_site(s, node, hazard) : NULL;
    gf_ast *base = locate(s, &node->child[0], subscripts);
    if (node->kind == GF_AST_INDEX && subscripts)
        *subscripts =
            gf_shadow_merge(s, *subscripts, check_subscript(s, node, origin));
    if (!base || (node->kind == GF_AST_FIELD && !node->symbol))
        return NULL;
    return node->kind == GF_AST_INDEX
               ? gf_build_index(s->unit, node->token, base,
                                gf_shadow_keep(s, &node->child[1]))
               : gf_build_field(s->unit, node->token, base,
                                node->symbol ? node->symbol->name : node->text);
}

static const gf_shadow *owner_of(gf_shadows *s, const gf_ast *place)
{
    const gf_symbol *variable = gf_ast_variable(place);
    return variable ? gf_shadow_find(s, variable) : NULL;
}

static gf_ast *unpack(gf_shadows *s, const gf_shadow *owner, gf_ast *stored)
{
    return owner && owner->packed
               ? GF_EXPRESSION(s->unit, stored->token,
                               "gf_unpack_shadow($0, $1)", stored,
                               number(s, stored->token, owner->unset))
               : stored;
}

gf_ast *gf_shadow_peek(gf_shadows *s, gf_ast *place)
{
    return unpack(s, owner_of(s, place), locate(s, &place, NULL));
}

static unsigned add_use_site(gf_shadows *s, const gf_ast *place)
{
    gf_instrumentation *out = s->context->desc->instrumentation;
    const gf_ast *name = place;
    while (gf_ast_selects(name))
        name = name->child[0];
    gf_site *site = gf_site_add(s->context, GF_SITE_UNSET, name->token);
    site->problem = gf_arena_format(out->arena, "'%s' is used before it is set",
                                    gf_site_text(s->context, place));
    site->declaration = gf_token_site(name->symbol->token);
    site->operands[0] = gf_site_describe(s->context, place->type, NULL);
    return (unsigned)out->sites.count;
}

static gf_ast *shadow_of_place(gf_shadows *s, gf_ast **slot)
{
    const gf_ast *node = *slot;
    const gf_shadow *owner = owner_of(s, node);
    const unsigned use =
        s->explains && owner && owner->unset && gf_type_is_flat(node->type)
            ? add_use_site(s, node)
            : 0;
    gf_ast *subscripts = NULL;
    gf_ast *shadow = unpack(s, owner, locate(s, slot, &subscripts));
    if (owner && use && shadow) {
        shadow = GF_EXPRESSION(s->unit, node->token, "gf_retag($0, $1, $2)",
                               shadow, number(s, node->token, owner->unset),
                               number(s, node->token, use));
        gf_shadow_capture_unset(s, gf_shadow_keep(s, &shadow), use);
    }
    if (!subscripts)
        return shadow;
    /* The element that was read instead may well be unset too. */
    gf_ast *wrong = gf_shadow_spread(s, gf_shadow_keep(s, &subscripts),
                                     node->type, node->token);
    return shadow ? GF_EXPRESSION(s->unit, node->token, "$0 >= 1.0 ? $1 : $2",
                                  subscripts, wrong, shadow)
                  : wrong;
}

void gf_shadow_decide(gf_shadows *s, gf_ast *shadow)
{
    /* The first decision may be the cause of the later ones. */
    if (shadow)
        gf_ast_add(s->unit, s->into,
                   GF_EXPRESSION(s->unit, shadow->token,
                                 "gf_decided = mix(gf_decided, $0, gf_decided "
                                 "< 1.0)",
                                 shadow));
}

void gf_shadow_escape(gf_shadows *s, gf_ast *shadow)
{
    gf_instrumentation *out = s->context->desc->instrumentation;
    if (!shadow)
        return;
    out->needed = out->hides_faults = s->escapes = true;
    gf_ast_add(s->unit, s->into,
               GF_EXPRESSION(s->unit, shadow->token,
                             "gf_stored = mix(gf_stored, $0, gf_stored == 0.0)",
                             shadow));
}

void gf_shadow_store(gf_shadows *s, gf_ast *place, gf_ast *shadow)
{
    const gf_token *at = place->token;
    const gf_shadow *owner = owner_of(s, place);
    gf_ast *subscripts = NULL, *target = locate(s, &place, &subscripts);
    gf_shadow_decide(s, subscripts);
    if (gf_is_memory(gf_ast_variable(place)))
        gf_shadow_escape(s, gf_shadow_reduce(s, shadow));
    if (!target)
        return;
    shadow = gf_shadow_spread(s, shadow, place->type, at);
    gf_ast_add(s->unit, s->into,
               GF_EXPRESSION(s->unit, at,
                             owner && owner->packed ? "$0 = gf_pack_shadow($1)"
                                                    : "$0 = $1",
                             target, shadow));
}

/* Of two scalars or vectors, of which a zero makes the other irrelevant. */
static gf_ast *shadow_of_product(gf_shadows *s, gf_ast **values,
                                 gf_ast *const shadows[2], const gf_type *type)
{
    const gf_token *at = values[0]->token;
    double factor = 0;
    if (!shadows[0] && !shadows[1])
        return NULL;
    for (int i = 0; i < 2; i++) {
        if (!shadows[i] && gf_ast_scalar(values[i], &factor) && factor != 0)
            return gf_shadow_spread(s, shadows[!i], type, at);
    }
    gf_ast *holes[4];
    for (size_t i = 0; i < 2; i++) {
        holes[2 * i] = as_floats(s, &values[i], type);
        holes[2 * i + 1] = gf_shadow_spread(s, shadows[i], type, at);
    }
    return gf_quote_expression(s->unit, at, "gf_product_shadow($0, $1, $2, $3)",
                               holes, GF_COUNT(holes));
}

static gf_ast *optional_part(gf_shadows *s, const gf_ast *whole, size_t index)
{
    return whole ? gf_part_of(s->unit, whole, index) : NULL;
}

/* The left operand is a matrix, or a vector that stands for one row. All four
 * are cheap. */
static gf_ast *shadow_of_transform(gf_shadows *s, gf_ast *const values[2],
                                   gf_ast *const shadows[2],
                                   const gf_type *type)
{
    const size_t count = gf_part_count(values[1]->type);
    const bool by_column = values[1]->type->columns > 1;
    gf_ast *parts[4], *sum = NULL;
    for (size_t i = 0; i < count; i++) {
        gf_ast *factors[2], *theirs[2];
        for (int side = 0; side < 2; side++) {
            const bool whole = by_column && side == 0;
            factors[side] =
                whole ? values[0] : optional_part(s, values[side], i);
            theirs[side] = whole ? (shadows[0] ? copy(s, shadows[0]) : NULL)
                                 : optional_part(s, shadows[side], i);
        }
        if (by_column)
            parts[i] =
                shadow_of_transform(s, factors, theirs, gf_type_indexed(type));
        else
            sum = gf_shadow_merge(s, sum,
                                  shadow_of_product(s, factors, theirs, type));
    }
    return by_column ? gf_build_construct(s->unit, values[0]->token,
                                          gf_shadow_type(s, type), parts, count)
                     : sum;
}

static gf_ast *shadow_of_mix(gf_shadows *s, gf_ast **slot, gf_ast **shadows)
{
    gf_ast *node = *slot;
    const gf_token *at = node->token;
    if (!shadows[0] && !shadows[1])
        return shadows[2];
    gf_ast *a = gf_shadow_spread(s, shadows[0], node->type, at),
           *b = gf_shadow_spread(s, shadows[1], node->type, at);
    if (node->child[2]->type->kind == GF_TYPE_BOOL)
        return gf_shadow_merge(
            s,
            GF_EXPRESSION(s->unit, at, "mix($0, $1, $2)", a, b,
                          gf_shadow_keep(s, &node->child[2])),
            shadows[2]);
    gf_ast *t = as_floats(s, &node->child[2], node->type);
    return gf_shadow_merge(s,
                           GF_EXPRESSION(s->unit, at,
                                         "gf_mix_shadow($0, $1, $2, $3)", a, b,
                                         t, as_floats(s, slot, node->type)),
                           shadows[2]);
}

static gf_ast *shadow_of_choice(gf_shadows *s, gf_ast *node, gf_ast **shadows)
{
    const gf_token *at = node->token;
    if (!shadows[1] && !shadows[2])
        return shadows[0];
    gf_ast *yes = gf_shadow_spread(s, shadows[1], node->type, at),
           *no = gf_shadow_spread(s, shadows[2], node->type, at);
    return gf_shadow_merge(s,
                           GF_EXPRESSION(s->unit, at, "$0 ? $1 : $2",
                                         gf_shadow_keep(s, &node->child[0]),
                                         yes, no),
                           shadows[0]);
}

/* `a && b` is a product, and `a || b` that of the opposites. */
static gf_ast *shadow_of_logic(gf_shadows *s, gf_ast *node, gf_ast **shadows)
{
    gf_ast *factors[2];
    for (int i = 0; i < 2; i++) {
        factors[i] = gf_shadow_keep(s, &node->child[i]);
        if (node->op == GF_OP_OR)
            factors[i] =
                gf_build_unary(s->unit, node->token, GF_OP_NOT, factors[i]);
    }
    return shadow_of_product(s, factors, shadows, node->type);
}

/* One component that is known settles `all` if it is false, and `any` if true.
 */
static gf_ast *shadow_of_vote(gf_shadows *s, gf_ast *node, gf_ast *shadow)
{
    gf_ast *settles =
        GF_EXPRESSION(s->unit, node->token,
                      gf_ast_calls(node, "any") ? "$0 * gf_is_zero($1)"
                                                : "(1.0 - $0) * gf_is_zero($1)",
                      as_floats(s, &node->child[0], shadow->type),
                      gf_shadow_keep(s, &shadow));
    return GF_EXPRESSION(s->unit, node->token, "$0 * gf_is_zero($1)",
                         gf_shadow_reduce(s, shadow),
                         gf_shadow_reduce(s, settles));
}

static gf_ast *shadow_of_constructor(gf_shadows *s, const gf_ast *node,
                                     gf_ast **shadows)
{
    const gf_token *at = node->token;
    const gf_type *type = gf_shadow_type(s, node->type),
                  *source = node->child[0]->type;
    for (size_t i = 0; i < node->count; i++)
        shadows[i] = gf_shadow_spread(s, shadows[i], node->child[i]->type, at);
    if (node->count == 1 && shadows[0]->type == type)
        return shadows[0];
    gf_ast *shadow =
        gf_build_construct(s->unit, at, type, shadows, node->count);
    if (type->columns <= 1 || source->columns <= 1 || node->count > 1)
        return shadow;
    /* A larger matrix is filled up from the identity. */
    gf_ast *none = gf_shadow_spread(s, NULL, source, at);
    return gf_build_binary(s->unit, at, GF_OP_SUBTRACT, shadow,
                           gf_build_construct(s->unit, at, type, &none, 1));
}

static gf_ast *shadow_of_multiplication(gf_shadows *s, gf_ast *node,
                                        gf_ast **shadows)
{
    const gf_type *a = node->child[0]->type, *b = node->child[1]->type;
    if (a->columns * b->columns == 1)
        return shadow_of_product(s, node->child, shadows, node->type);
    if (a->components == 1 || b->components == 1)
        return gf_shadow_merge(s, shadows[0], shadows[1]);
    for (int i = 0; i < 2; i++) {
        gf_shadow_keep(s, &node->child[i]);
        gf_shadow_keep(s, &shadows[i]);
    }
    return shadow_of_transform(s, node->child, shadows, node->type);
}

/* Some operand has a shadow. The result may be a scalar. */
static gf_ast *combine(gf_shadows *s, gf_ast **slot, gf_ast **shadows)
{
    gf_ast *node = *slot;
    if (gf_tests_for_nan(node))
        return NULL;
    if (node->kind == GF_AST_CONSTRUCT)
        return shadow_of_constructor(s, node, shadows);
    if (node->kind == GF_AST_CONDITIONAL)
        return shadow_of_choice(s, node, shadows);
    if (node->op == GF_OP_AND || node->op == GF_OP_OR)
        return shadow_of_logic(s, node, shadows);
    if (node->op == GF_OP_MULTIPLY || node->op == GF_OP_BIT_AND)
        return shadow_of_multiplication(s, node, shadows);
    if (gf_ast_calls(node, "mix"))
        return shadow_of_mix(s, slot, shadows);
    if (gf_ast_calls(node, "any all"))
        return shadow_of_vote(s, node, shadows[0]);
    if (gf_ast_calls(node, "dot"))
        return gf_shadow_reduce(s, shadow_of_product(s, node->child, shadows,
                                                     node->child[0]->type));
    if (gf_ast_calls(node, "transpose"))
        return GF_EXPRESSION(s->unit, node->token, "transpose($0)", shadows[0]);
    const bool mixes = node->kind == GF_AST_CALL
                           ? !gf_ast_calls(node, COMPONENTWISE)
                           : node->type->components <= 1;
    gf_ast *result = NULL;
    for (size_t i = 0; i < node->count; i++)
        result = gf_shadow_merge(
            s, result, mixes ? gf_shadow_reduce(s, shadows[i]) : shadows[i]);
    return result;
}

static gf_ast *check_texel(gf_shadows *s, gf_ast *call, gf_ast *shadow,
                           gf_ast *origin)
{
    gf_unit *unit = s->unit;
    const gf_token *at = call->token;
    gf_ast *operands[GF_SITE_OPERANDS] = {gf_shadow_keep(s, &call->child[1]),
                                          gf_shadow_keep(s, &call->child[2])};
    gf_ast *size = GF_EXPRESSION(unit, at, "textureSize($0, $1)",
                                 copy(s, call->child[0]), copy(s, operands[1]));
    operands[2] = gf_shadow_keep(s, &size);
    gf_ast *texel = copy(s, operands[0]);
    if (call->count > 3)
        texel = gf_build_binary(unit, at, GF_OP_ADD, texel,
                                copy(s, call->child[3]));
    gf_ast *wrong = GF_EXPRESSION(
        unit, at,
        "float(clamp($0, $1 - $1, $1 - 1) != $0 || ($1).x < 1 || $2 < 0)",
        texel, size, copy(s, operands[1]));
    return blame(s, shadow, call->type, origin, wrong, operands);
}

static gf_ast *check_domain(gf_shadows *s, gf_ast **slot, gf_ast *node,
                            const gf_hazard *hazard, gf_ast *shadow,
                            gf_ast *origin)
{
    gf_ast *operands[GF_SITE_OPERANDS] = {0}, *holes[GF_SITE_OPERANDS];
    size_t count = 0;
    for (; count < node->count && count < GF_SITE_OPERANDS; count++) {
        operands[count] = gf_shadow_keep(s, &node->child[count]);
        if (hazard->test)
            holes[count] = as_floats(s, &node->child[count], node->type);
    }
    gf_ast *wrong = hazard->test
                        ? gf_quote_expression(s->unit, node->token,
                                              hazard->test, holes, count)
                        : GF_EXPRESSION(s->unit, node->token, "gf_is_nan($0)",
                                        gf_shadow_keep(s, slot));
    return blame(s, shadow, node->type, origin, wrong, operands);
}

static gf_ast *shadow_of_operation(gf_shadows *s, gf_ast **slot)
{
    gf_ast *node = *slot;
    const gf_hazard *hazard = gf_facts_hazard(s->facts, node);
    gf_ast *origin = hazard ? add_site(s, node, hazard) : NULL;
    /* Infinite operands are within a domain, and may still give NaN. */
    gf_ast *overflow = hazard && hazard->test &&
                               s->context->desc->instrumentation->mode ==
                                   GF_INSTRUMENT_EXPLAIN_NAN &&
                               hazard->kind >= GF_HAZARD_DOMAIN
                           ? add_site(s, node, &gf_nan_hazard)
                           : NULL;
    gf_ast **shadows = GF_NEW_ARRAY(s->unit->arena, gf_ast *, node->count + 1);
    bool any = false;
    for (size_t i = 0; i < node->count; i++) {
        if (!gf_ast_writes(node, i))
            shadows[i] = gf_shadow_of(s, &node->child[i]);
        any |= shadows[i] != NULL;
    }
    /* Before anything saves the node, and so fixes their place. */
    for (size_t i = 0; hazard && i < node->count; i++)
        gf_shadow_keep(s, &node->child[i]);
    gf_ast *shadow = any ? combine(s, slot, shadows) : NULL;
    if (hazard == &gf_texel_hazard)
        return check_texel(s, node, shadow, origin);
    if (hazard)
        shadow = check_domain(s, slot, node, hazard, shadow, origin);
    return overflow
               ? check_domain(s, slot, node, &gf_nan_hazard, shadow, overflow)
               : shadow;
}

gf_ast *gf_shadow_of(gf_shadows *s, gf_ast **node)
{
    const gf_ast *own = *node;
    if (!own->type->components || own->kind == GF_AST_LITERAL)
        return NULL;
    if (own->kind == GF_AST_SEQUENCE)
        return gf_shadow_of(s, &own->child[own->count - 1]);
    if (own->kind == GF_AST_VARIABLE || gf_ast_selects(own))
        return shadow_of_place(s, node);
    gf_ast *shadow = shadow_of_operation(s, node);
    return shadow ? gf_shadow_spread(s, shadow, own->type, own->token) : NULL;
}
