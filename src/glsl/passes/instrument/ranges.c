#include "glsl/passes/instrument/ranges.h"

#include "base/text.h"

#include <float.h>

#define ANY ((gf_interval){-INFINITY, INFINITY})
#define SLACK 1.001 /* for functions that drivers only approximate */

gf_range gf_range_all(gf_interval interval)
{
    return (gf_range){.row = {interval, interval, interval, interval}};
}

gf_range gf_range_unknown(const gf_type *type)
{
    return gf_range_fit(
        type,
        gf_range_all(gf_type_is_integer(type)
                         ? ANY
                         : (gf_interval){-GF_LARGEST_INPUT, GF_LARGEST_INPUT}));
}

gf_interval gf_interval_hull(gf_interval a, gf_interval b)
{
    return (gf_interval){fmin(a.low, b.low), fmax(a.high, b.high)};
}

gf_interval gf_range_hull(const gf_range *range)
{
    return gf_interval_hull(gf_interval_hull(range->row[0], range->row[1]),
                            gf_interval_hull(range->row[2], range->row[3]));
}

static double round_to_float(double x)
{
    return fabs(x) < FLT_MIN   ? 0
           : fabs(x) > FLT_MAX ? copysign(INFINITY, x)
                               : (float)x;
}

static gf_interval fit(gf_type_kind kind, gf_interval x)
{
    const gf_interval whole = kind == GF_TYPE_UINT
                                  ? (gf_interval){0, UINT32_MAX}
                                  : (gf_interval){INT32_MIN, INT32_MAX};
    if (x.low > x.high)
        return x;
    if (kind == GF_TYPE_BOOL)
        return (gf_interval){0, 1};
    if (kind != GF_TYPE_INT && kind != GF_TYPE_UINT)
        return kind == GF_TYPE_FLOAT ? (gf_interval){round_to_float(x.low),
                                                     round_to_float(x.high)}
                                     : x;
    x = (gf_interval){trunc(x.low), trunc(x.high)};
    return x.low >= whole.low && x.high <= whole.high ? x : whole;
}

gf_range gf_range_fit(const gf_type *type, gf_range range)
{
    if (!gf_type_is_flat(type)) {
        const bool nan = range.nan;
        range = gf_range_all(fit(type->kind, gf_range_hull(&range)));
        range.nan = nan;
        return range;
    }
    for (int i = 0; i < 4; i++)
        range.row[i] =
            i < type->rows ? fit(type->kind, range.row[i]) : range.row[i - 1];
    range.nan &= type->kind >= GF_TYPE_FLOAT;
    return range;
}

bool gf_same_expression(const gf_ast *a, const gf_ast *b)
{
    bool same = a->kind == b->kind && a->op == b->op && a->type == b->type &&
                a->count == b->count && a->height == b->height;
    if (same && a->kind == GF_AST_LITERAL)
        return a->value.components && b->value.components &&
               *a->value.components == *b->value.components;
    if (same && a->kind == GF_AST_CALL && a->symbol->built_in)
        same = gf_text_equals(a->symbol->name, b->symbol->name);
    else if (same)
        same = a->symbol == b->symbol &&
               (!a->text || gf_text_equals(a->text, b->text));
    for (size_t i = 0; same && i < a->count; i++)
        same = gf_same_expression(a->child[i], b->child[i]);
    return same;
}

static double largest(gf_interval x)
{
    return fmax(fabs(x.low), fabs(x.high));
}

static double smallest(gf_interval x)
{
    return gf_interval_has(x, 0) ? 0 : fmin(fabs(x.low), fabs(x.high));
}

static gf_interval around_zero(double reach)
{
    return isnan(reach) ? ANY : (gf_interval){-reach, reach};
}

/* Of four corners. Where one is NaN, its neighbours or zero are the limits. */
static gf_interval hull_of(double a, double b, double c, double d)
{
    const gf_interval hull = {fmin(fmin(a, b), fmin(c, d)),
                              fmax(fmax(a, b), fmax(c, d))};
    return isnan(a) || isnan(b) || isnan(c) || isnan(d)
               ? gf_interval_hull(hull, (gf_interval){0, 0})
               : hull;
}

static gf_interval add(gf_interval a, gf_interval b, bool *nan)
{
    *nan |= isnan(a.low + b.high) || isnan(a.high + b.low);
    const gf_interval sum = {a.low + b.low, a.high + b.high};
    return isnan(sum.low) || isnan(sum.high) ? ANY : sum;
}

static gf_interval multiply(gf_interval a, gf_interval b, bool *nan)
{
    *nan |= (isinf(largest(a)) && gf_interval_has(b, 0)) ||
            (isinf(largest(b)) && gf_interval_has(a, 0));
    return hull_of(a.low * b.low, a.low * b.high, a.high * b.low,
                   a.high * b.high);
}

static gf_interval square(gf_interval x)
{
    return (gf_interval){smallest(x) * smallest(x), largest(x) * largest(x)};
}

static gf_interval apply_operator(const gf_ast *node, gf_interval a,
                                  gf_interval b, bool *nan)
{
    switch (node->op) {
    case GF_OP_NEGATE:
        return (gf_interval){-a.high, -a.low};
    case GF_OP_ADD:
        return add(a, b, nan);
    case GF_OP_SUBTRACT:
        return add(a, (gf_interval){-b.high, -b.low}, nan);
    case GF_OP_MULTIPLY:
        return gf_same_expression(node->child[0], node->child[1])
                   ? square(a)
                   : multiply(a, b, nan);
    case GF_OP_DIVIDE:
        *nan |= isinf(largest(a)) && isinf(largest(b));
        return gf_interval_has(b, 0) ? ANY
                                     : hull_of(a.low / b.low, a.low / b.high,
                                               a.high / b.low, a.high / b.high);
    case GF_OP_REMAINDER:
        return a.low >= 0 && b.low > 0 ? (gf_interval){0, b.high - 1} : ANY;
    case GF_OP_BIT_AND:
        return b.low >= 0 ? (gf_interval){0, b.high} : ANY;
    case GF_OP_SHIFT_RIGHT:
        return a.low >= 0 && b.low >= 0 && b.high < 32
                   ? (gf_interval){0, a.high / exp2(b.low)}
                   : ANY;
    default:
        return ANY;
    }
}

static gf_interval loosen(double low, double high)
{
    return (gf_interval){low / SLACK, high * SLACK};
}

static gf_interval clamp(gf_interval x, gf_interval low, gf_interval high)
{
    return (gf_interval){fmin(fmax(x.low, low.low), high.low),
                         fmin(fmax(x.high, low.high), high.high)};
}

/* Returns false for a function that may be NaN where an operand is infinite. */
static bool apply_total(const gf_ast *call, const gf_interval x[3],
                        gf_interval *result)
{
    const gf_interval a = x[0], b = x[1];
    if (gf_ast_calls(call, "min"))
        *result = (gf_interval){fmin(a.low, b.low), fmin(a.high, b.high)};
    else if (gf_ast_calls(call, "max"))
        *result = (gf_interval){fmax(a.low, b.low), fmax(a.high, b.high)};
    else if (gf_ast_calls(call, "clamp"))
        *result = clamp(a, b, x[2]);
    else if (gf_ast_calls(call, "abs"))
        *result = (gf_interval){smallest(a), largest(a)};
    else if (gf_ast_calls(call, "floor ceil round roundEven trunc"))
        *result = (gf_interval){floor(a.low), ceil(a.high)};
    else if (gf_ast_calls(call, "step"))
        *result = (gf_interval){0, 1};
    else if (gf_ast_calls(call, "sign"))
        *result = around_zero(1);
    else if (gf_ast_calls(call, "exp"))
        *result = loosen(exp(a.low), exp(a.high));
    else if (gf_ast_calls(call, "exp2"))
        *result = loosen(exp2(a.low), exp2(a.high));
    else if (gf_ast_calls(call, "sqrt"))
        *result = loosen(sqrt(fmax(a.low, 0)), sqrt(fmax(a.high, 0)));
    else if (gf_ast_calls(call, "inversesqrt"))
        *result = loosen(0, 1 / sqrt(fmax(a.low, 0)));
    else if (gf_ast_calls(call, "log log2"))
        *result = a.low > 0 && isfinite(a.high) ? around_zero(128) : ANY;
    else
        return false;
    return true;
}

static gf_interval power(gf_interval x, gf_interval y)
{
    x = (gf_interval){smallest(x), largest(x)};
    const gf_interval corners =
        hull_of(pow(x.low, y.low), pow(x.low, y.high), pow(x.high, y.low),
                pow(x.high, y.high));
    return loosen(corners.low, corners.high);
}

static gf_interval apply_function(const gf_ast *call, const gf_interval x[3],
                                  bool *nan)
{
    gf_interval result;
    if (apply_total(call, x, &result))
        return result;
    const double a = largest(x[0]), b = largest(x[1]);
    *nan |= isinf(a) || isinf(b) || isinf(largest(x[2]));
    if (gf_ast_calls(call, "sin cos tanh"))
        return around_zero(1);
    if (gf_ast_calls(call, "fract smoothstep"))
        return (gf_interval){0, 1};
    if (gf_ast_calls(call, "asin acos atan"))
        return around_zero(4);
    if (gf_ast_calls(call, "pow"))
        return power(x[0], x[1]);
    if (gf_ast_calls(call, "mod"))
        return around_zero(a + b);
    if (gf_ast_calls(call, "mix"))
        return x[2].low >= 0 && x[2].high <= 1
                   ? gf_interval_hull(x[0], x[1])
                   : around_zero(a + (a + b) * largest(x[2]));
    if (gf_ast_calls(call, "radians degrees dFdx dFdy"))
        return around_zero(60 * a);
    if (gf_ast_calls(call, "fwidth"))
        return (gf_interval){0, 4 * a};
    *nan = true;
    return ANY;
}

static gf_interval bound_length(const gf_range *v)
{
    double low = 0, high = 0;
    for (int i = 0; i < 4; i++) {
        low = fmax(low, square(v->row[i]).low);
        high += square(v->row[i]).high;
    }
    return loosen(sqrt(round_to_float(low)), sqrt(round_to_float(high)));
}

/* Returns false unless each row of the result may depend on all the others. */
static bool apply_across(const gf_ast *node, const gf_range x[3],
                         gf_range *result)
{
    const double a = largest(gf_range_hull(&x[0])),
                 b = largest(gf_range_hull(&x[1]));
    const bool linear =
        node->op == GF_OP_MULTIPLY && node->child[0]->type->components > 1 &&
        node->child[1]->type->components > 1 &&
        node->child[0]->type->columns * node->child[1]->type->columns > 1;
    gf_interval bounds;
    if (gf_ast_calls(node, "length"))
        bounds = bound_length(&x[0]);
    else if (gf_ast_calls(node, "dot") &&
             gf_same_expression(node->child[0], node->child[1]))
        bounds = square(bound_length(&x[0]));
    else if (gf_ast_calls(node, "distance"))
        bounds = (gf_interval){0, 3 * (a + b)};
    else if (linear || gf_ast_calls(node, "dot cross"))
        bounds = around_zero(4 * a * b);
    else if (gf_ast_calls(node, "normalize"))
        bounds = around_zero(SLACK);
    else if (gf_ast_calls(node, "reflect"))
        bounds = around_zero(a + 8 * a * b * b);
    else if (gf_ast_calls(node, "transpose"))
        bounds = around_zero(a);
    else
        return false;
    *result = gf_range_all(bounds);
    result->nan = isinf(a) || isinf(b) || isinf(round_to_float(bounds.low));
    return true;
}

gf_range gf_range_apply(const gf_ast *node, const gf_range operands[3])
{
    if (node->count && node->child[0]->type->kind == GF_TYPE_OPAQUE)
        return gf_ast_calls(node, "textureSize")
                   ? gf_range_all((gf_interval){1, 1 << 16})
                   : gf_range_unknown(node->type);
    for (int i = 0; i < 3; i++) {
        for (int row = 0; row < 4; row++) {
            if (operands[i].row[row].low > operands[i].row[row].high)
                return gf_range_all(GF_NO_VALUES);
        }
    }
    gf_range result = {0};
    const bool across = apply_across(node, operands, &result);
    const int rows = gf_type_is_flat(node->type) ? node->type->rows : 1;
    for (int i = 0; !across && i < 4; i++) {
        const gf_interval x[3] = {operands[0].row[i], operands[1].row[i],
                                  operands[2].row[i]};
        result.row[i] = i >= rows ? result.row[i - 1]
                        : node->kind == GF_AST_CALL
                            ? apply_function(node, x, &result.nan)
                            : apply_operator(node, x[0], x[1], &result.nan);
    }
    return gf_range_fit(node->type, result);
}
