#include "glsl/passes/instrument/hazards.h"

#include "base/text.h"

const gf_hazard gf_subscript_hazard = {"", GF_HAZARD_BOUNDS, "is out of range",
                                       NULL};
const gf_hazard gf_texel_hazard = {"texelFetch texelFetchOffset",
                                   GF_HAZARD_BOUNDS, "is outside the texture",
                                   NULL};
const gf_hazard gf_nan_hazard = {"", GF_HAZARD_OVERFLOW, "is NaN", NULL};

typedef bool possibility(const gf_interval x[3]);

static bool is_negative(const gf_interval x[3])
{
    return x[0].low < 0;
}

static bool is_not_positive(const gf_interval x[3])
{
    return x[0].low <= 0;
}

static bool has_no_power(const gf_interval x[3])
{
    return x[0].low < 0 || (x[0].low == 0 && x[1].low <= 0);
}

static bool reaches_one(const gf_interval x[3])
{
    return x[0].low <= -1 || x[0].high >= 1;
}

static bool passes_one(const gf_interval x[3])
{
    return x[0].low < -1 || x[0].high > 1;
}

static bool is_below_one(const gf_interval x[3])
{
    return x[0].low < 1;
}

static bool has_zero_divisor(const gf_interval x[3])
{
    return gf_interval_has(x[1], 0);
}

static bool are_both_zero(const gf_interval x[3])
{
    return gf_interval_has(x[0], 0) && gf_interval_has(x[1], 0);
}

static bool has_crossed_limits(const gf_interval x[3])
{
    return x[1].high > x[2].low;
}

static bool may_all_meet(const gf_interval x[3])
{
    return fmax(x[0].low, fmax(x[1].low, x[2].low)) <=
           fmin(x[0].high, fmin(x[1].high, x[2].high));
}

static bool has_fixed_equal_edges(const gf_interval x[3])
{
    return x[0].low == x[1].high && x[0].high == x[1].low;
}

static bool is_tiny(const gf_interval x[3])
{
    return x[0].low < 1e-18 && x[0].high > -1e-18; /* its square is zero */
}

/* "/" and "%" stand for the operators on integers, and "/." for that on floats.
 * smoothstep() with falling edges is undefined too, but every driver gives the
 * falling curve, as it gives a step between equal edges that it cannot see. */
static const struct {
    gf_hazard hazard;
    possibility *is_possible;
} hazards[] = {
    {{"/ %", GF_HAZARD_ALWAYS, "divides by zero", "gf_is_zero($1)"},
     has_zero_divisor},
    {{"/.", GF_HAZARD_DOMAIN, "divides zero by zero, which is NaN",
      "gf_is_zero($0) * gf_is_zero($1)"},
     are_both_zero},
    {{"normalize", GF_HAZARD_GIVES_NAN, "has a vector of length zero",
      "gf_is_zero(dot($0, $0))"},
     is_tiny},
    {{"mod", GF_HAZARD_DOMAIN, "divides by zero", "gf_is_zero($1)"},
     has_zero_divisor},
    {{"sqrt", GF_HAZARD_DOMAIN, "has a negative argument",
      "gf_is_negative($0)"},
     is_negative},
    {{"log log2 inversesqrt", GF_HAZARD_DOMAIN,
      "has an argument that is not positive",
      "gf_is_negative($0) + gf_is_zero($0)"},
     is_not_positive},
    {{"pow", GF_HAZARD_DOMAIN,
      "has a negative base, or zero to a power that is not positive",
      "gf_is_negative($0) + gf_is_zero($0) * (gf_is_negative($1) + "
      "gf_is_zero($1))"},
     has_no_power},
    {{"asin acos", GF_HAZARD_DOMAIN, "has an argument outside -1 to 1",
      "gf_is_negative(1.0 - abs($0))"},
     passes_one},
    {{"atanh", GF_HAZARD_DOMAIN, "has an argument that is not between -1 and 1",
      "gf_is_negative(1.0 - abs($0)) + gf_is_zero(1.0 - abs($0))"},
     reaches_one},
    {{"acosh", GF_HAZARD_DOMAIN, "has an argument below 1",
      "gf_is_negative($0 - 1.0)"},
     is_below_one},
    {{"atan", GF_HAZARD_DOMAIN, "has two arguments of zero",
      "gf_is_zero($0) * gf_is_zero($1)"},
     are_both_zero},
    {{"clamp", GF_HAZARD_DOMAIN, "has a minimum above its maximum",
      "gf_is_negative($2 - $1)"},
     has_crossed_limits},
    {{"smoothstep", GF_HAZARD_DOMAIN, "has equal edges", "gf_is_zero($1 - $0)"},
     has_fixed_equal_edges},
    {{"smoothstep", GF_HAZARD_DOMAIN, "has equal edges, and a value on them",
      "gf_is_zero($1 - $0) * gf_is_zero($2 - $0)"},
     may_all_meet},
};

/* Returns the name that the table has for a node, or NULL. */
static const char *name_of(const gf_ast *node)
{
    const gf_type *type = node->type;
    if (!gf_type_is_flat(type) || type->kind == GF_TYPE_DOUBLE)
        return NULL;
    if (node->op == GF_OP_DIVIDE && type->kind == GF_TYPE_FLOAT)
        return "/.";
    if (node->op == GF_OP_DIVIDE || node->op == GF_OP_REMAINDER)
        return gf_operators[node->op].text;
    return node->kind == GF_AST_CALL && node->symbol->built_in &&
                   !(node->count == 1 && gf_ast_calls(node, "atan"))
               ? node->symbol->name
               : NULL;
}

static bool is_possible(const gf_ast *node, const gf_range operands[3],
                        possibility *test)
{
    int rows = 0;
    for (int i = 0; i < node->type->rows; i++)
        rows += test((gf_interval[]){operands[0].row[i], operands[1].row[i],
                                     operands[2].row[i]});
    return test == is_tiny ? rows == node->type->rows : rows > 0;
}

/* A geometry stage's inputs get their length from its primitive. The driver
 * checks constant subscripts. */
static bool picks_vertex(const gf_ast *index)
{
    const gf_ast *array = index->child[0];
    return array->kind == GF_AST_VARIABLE && !index->child[1]->constant &&
           (array->symbol->built_in
                ? gf_text_equals(array->symbol->name, "gl_in")
                : array->symbol->qualifiers.storage == GF_STORAGE_IN);
}

const gf_hazard *gf_hazard_find(const gf_ast *node, const gf_range operands[3])
{
    if (node->kind == GF_AST_INDEX) {
        const int length = gf_type_length(node->child[0]->type);
        const gf_interval subscript = operands[1].row[0];
        const gf_symbol *whole = gf_ast_variable(node);
        const bool is_open =
            (whole && whole->qualifiers.storage == GF_STORAGE_BUFFER) ||
            picks_vertex(node);
        return (length ? subscript.low < 0 || subscript.high >= length
                       : is_open)
                   ? &gf_subscript_hazard
                   : NULL;
    }
    if (gf_ast_calls(node, gf_texel_hazard.functions))
        return gf_words_listed(
                   "sampler2D sampler3D sampler2DArray isampler2D usampler2D",
                   node->child[0]->type->name)
                   ? &gf_texel_hazard
                   : NULL;
    const char *name = name_of(node);
    for (size_t i = 0; name && i < GF_COUNT(hazards); i++) {
        if (gf_words_listed(hazards[i].hazard.functions, name) &&
            is_possible(node, operands, hazards[i].is_possible))
            return &hazards[i].hazard;
    }
    return NULL;
}
