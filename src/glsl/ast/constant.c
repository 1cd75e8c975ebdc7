#include "glsl/ast/constant.h"

#include "base/text.h"

#include <math.h>

/* Of one value, and of all that a unit works out. */
enum { MAX_COMPONENTS = 1 << 16, MAX_TOTAL_COMPONENTS = 1 << 23 };

double gf_constant_fit(gf_type_kind kind, double number)
{
    if (kind == GF_TYPE_FLOAT)
        return fabs(number) < 0x1.ffffffp127 ? (float)number
                                             : number * INFINITY;
    if (kind == GF_TYPE_BOOL && !isnan(number))
        return number != 0;
    if (kind != GF_TYPE_INT && kind != GF_TYPE_UINT)
        return number;
    if (!(fabs(number) < 0x1p62))
        return NAN;
    const uint32_t bits = (uint32_t)(int64_t)number;
    return kind == GF_TYPE_INT ? (double)(int32_t)bits : (double)bits;
}

/* A scalar stands for each component. */
static double operand(const gf_ast *node, size_t index, size_t component)
{
    const size_t size =
        index < node->count ? node->child[index]->type->components : 0;
    component = size == 1 ? 0 : component;
    return component < size ? node->child[index]->value.components[component]
                            : NAN;
}

static double apply_to_integers(const gf_ast *node, int64_t a, int64_t b)
{
    switch (node->op) {
    case GF_OP_MULTIPLY:
        return (uint32_t)((uint64_t)a * (uint64_t)b);
    case GF_OP_DIVIDE:
        return b ? trunc((double)a / (double)b) : NAN;
    case GF_OP_REMAINDER: /* compilers follow C, but running code need not */
        return b && (node->constant || (a >= 0 && b > 0)) ? (double)(a % b)
                                                          : NAN;
    case GF_OP_BIT_AND:
        return (double)(a & b);
    case GF_OP_BIT_OR:
        return (double)(a | b);
    case GF_OP_BIT_XOR:
        return (double)(a ^ b);
    case GF_OP_SHIFT_LEFT:
        return b >= 0 && b < 32 ? (double)(uint32_t)((uint64_t)a << b) : NAN;
    default:
        return b >= 0 && b < 32 ? (double)(a >> b) : NAN;
    }
}

static double apply(const gf_ast *node, double a, double b)
{
    switch (node->op) {
    case GF_OP_OR:
    case GF_OP_AND:
        return b; /* the left one did not settle it */
    case GF_OP_XOR:
        return a != b;
    case GF_OP_LESS:
        return a < b;
    case GF_OP_GREATER:
        return a > b;
    case GF_OP_LESS_EQUAL:
        return a <= b;
    case GF_OP_GREATER_EQUAL:
        return a >= b;
    case GF_OP_ADD:
        return a + b;
    case GF_OP_SUBTRACT:
        return a - b;
    case GF_OP_NEGATE:
        return -a;
    case GF_OP_NOT:
        return a == 0;
    case GF_OP_COMPLEMENT:
        return -a - 1;
    default:
        if (gf_type_is_integer(node->type))
            return apply_to_integers(node, (int64_t)a, (int64_t)b);
        return node->op == GF_OP_MULTIPLY ? a * b : a / b;
    }
}

/* A vector is a row on the left of a product, and a column on the right. */
static double multiply_matrices(const gf_ast *node, size_t component)
{
    const gf_type *left = node->child[0]->type;
    const size_t rows = left->columns > 1 ? (size_t)left->rows : 1;
    const size_t inner = (size_t)node->child[1]->type->rows;
    double sum = 0;
    for (size_t k = 0; k < inner; k++)
        sum += operand(node, 0, k * rows + component % rows) *
               operand(node, 1, component / rows * inner + k);
    return sum;
}

static double operate(gf_ast *node, size_t component)
{
    const gf_type *left = node->child[0]->type;
    if (node->op == GF_OP_EQUAL || node->op == GF_OP_NOT_EQUAL) {
        bool equal = true;
        for (size_t i = 0; i < left->components; i++)
            equal &= operand(node, 0, i) == operand(node, 1, i);
        return equal == (node->op == GF_OP_EQUAL);
    }
    if (node->op == GF_OP_MULTIPLY && left->rows > 1 &&
        node->child[1]->type->rows > 1 &&
        left->columns * node->child[1]->type->columns > 1) {
        node->value.approximate = true;
        return multiply_matrices(node, component);
    }
    return apply(node, operand(node, 0, component),
                 operand(node, 1, component));
}

static double dot(const gf_ast *node, size_t a, size_t b)
{
    double sum = 0;
    for (size_t i = 0; i < node->child[0]->type->components; i++)
        sum += operand(node, a, i) * operand(node, b, i);
    return sum;
}

static double count_bits(const char *name, double number)
{
    const uint32_t bits = (uint32_t)(int64_t)number,
                   magnitude = number < 0 ? ~bits : bits;
    if (gf_text_equals(name, "findMSB"))
        return magnitude ? 31 - __builtin_clz(magnitude) : -1;
    return gf_text_equals(name, "findLSB") ? __builtin_ffs((int)bits) - 1
                                           : __builtin_popcount(bits);
}

static double call(gf_ast *node, size_t component)
{
    static const struct {
        const char *name;
        double (*function)(double);
        bool exact;
    } unary[] = {
        {"abs", fabs, true},       {"floor", floor, true},
        {"ceil", ceil, true},      {"trunc", trunc, true},
        {"roundEven", rint, true}, {"round", rint, false},
        {"sqrt", sqrt, false},     {"exp", exp, false},
        {"exp2", exp2, false},     {"log", log, false},
        {"log2", log2, false},     {"sin", sin, false},
        {"cos", cos, false},       {"tan", tan, false},
        {"asin", asin, false},     {"acos", acos, false},
        {"atan", atan, false},     {"sinh", sinh, false},
        {"cosh", cosh, false},     {"tanh", tanh, false},
    };
    const char *name = node->symbol->name;
    const double a = operand(node, 0, component),
                 b = operand(node, 1, component),
                 c = operand(node, 2, component);
    if (gf_ast_calls(node, "findMSB findLSB bitCount"))
        return count_bits(name, a);
    for (size_t i = 0; node->count == 1 && i < GF_COUNT(unary); i++) {
        if (gf_text_equals(name, unary[i].name)) {
            node->value.approximate |= !unary[i].exact;
            return unary[i].function(a);
        }
    }
    const struct {
        const char *name;
        double result;
        bool exact;
    } others[] = {
        {"min", fmin(a, b), true},
        {"max", fmax(a, b), true},
        {"clamp", b <= c ? fmin(fmax(a, b), c) : NAN, true},
        {"sign", (a > 0) - (a < 0), true},
        {"step", b >= a, true},
        {"fract", a - floor(a), true},
        {"mod", a - b * floor(a / b), false},
        {"mix", a + (b - a) * c, false},
        {"pow", pow(a, b), false},
        {"atan", atan2(a, b), false},
        {"inversesqrt", 1 / sqrt(a), false},
        {"radians", a * M_PI / 180, false},
        {"degrees", a * 180 / M_PI, false},
    };
    for (size_t i = 0; i < GF_COUNT(others); i++) {
        if (gf_text_equals(name, others[i].name)) {
            node->value.approximate |= !others[i].exact;
            return others[i].result;
        }
    }
    node->value.approximate = true;
    if (gf_text_equals(name, "dot"))
        return dot(node, 0, 1);
    if (gf_text_equals(name, "length"))
        return sqrt(dot(node, 0, 0));
    return gf_text_equals(name, "normalize") ? a / sqrt(dot(node, 0, 0)) : NAN;
}

static void construct(const gf_ast *node, double *result)
{
    const gf_type *type = node->type, *first = node->child[0]->type;
    const bool numeric = gf_type_is_numeric(type);
    if (numeric && node->count == 1 &&
        (first->components == 1 || (first->columns > 1 && type->columns > 1))) {
        for (int i = 0; i < (int)type->components; i++) {
            const int column = i / type->rows, row = i % type->rows;
            if (first->components == 1)
                result[i] = type->columns == 1 || row == column
                                ? operand(node, 0, 0)
                                : 0;
            else if (row < first->rows && column < first->columns)
                result[i] =
                    operand(node, 0,
                            (size_t)column * (size_t)first->rows + (size_t)row);
            else
                result[i] = row == column;
        }
        return;
    }
    for (size_t i = 0, filled = 0; i < node->count; i++) {
        for (size_t k = 0;
             k < node->child[i]->type->components && filled < type->components;
             k++)
            result[filled++] = operand(node, i, k);
    }
}

/* A float that does not fit an integer is undefined; an integer wraps. */
static bool converts_floats(const gf_ast *node)
{
    for (size_t i = 0; node->kind == GF_AST_CONSTRUCT && i < node->count; i++) {
        if (gf_type_is_integer(node->type) &&
            node->child[i]->type->kind >= GF_TYPE_FLOAT)
            return true;
    }
    return false;
}

static const double *compute(gf_unit *unit, gf_ast *node)
{
    const size_t count = node->type->components;
    if (count > MAX_COMPONENTS ||
        (unit->component_count += count) > MAX_TOTAL_COMPONENTS)
        return NULL;
    double *result = GF_NEW_ARRAY(unit->arena, double, count);
    if (node->kind == GF_AST_CONSTRUCT)
        construct(node, result);
    for (size_t i = 0; i < count; i++) {
        if (node->kind == GF_AST_SWIZZLE)
            result[i] = operand(node, 0, gf_swizzle_index(node->text[i]));
        else if (node->kind != GF_AST_CONSTRUCT)
            result[i] =
                node->kind == GF_AST_CALL ? call(node, i) : operate(node, i);
        const double fitted = gf_constant_fit(node->type->kind, result[i]);
        if (!isfinite(fitted) ||
            (converts_floats(node) && fitted != trunc(result[i])))
            return NULL;
        result[i] = fitted;
    }
    return result;
}

/* Returns the operand that gives a `?:`, `&&` or `||` its value, or NULL. */
static const gf_ast *deciding_operand(const gf_ast *node)
{
    const double *condition =
        node->count ? node->child[0]->value.components : NULL;
    if (!condition)
        return NULL;
    if (node->kind == GF_AST_CONDITIONAL)
        return node->child[*condition != 0 ? 1 : 2];
    return node->op == (*condition != 0 ? GF_OP_OR : GF_OP_AND) ? node->child[0]
                                                                : NULL;
}

static const double *select_part(const gf_ast *node)
{
    const double *whole = node->child[0]->value.components;
    if (node->kind == GF_AST_FIELD)
        return node->symbol ? whole + node->symbol->offset : NULL;
    const double index = operand(node, 1, 0);
    return index >= 0 && index < gf_type_length(node->child[0]->type)
               ? whole + (size_t)index * node->type->components
               : NULL;
}

static bool may_be_constant(const gf_ast *node)
{
    if (node->kind == GF_AST_CALL)
        return node->symbol->built_in && node->count > 0 &&
               !node->effects.writes && !node->effects.flags;
    return node->kind != GF_AST_ASSIGN && node->kind != GF_AST_SEQUENCE &&
           node->op < GF_OP_PRE_INCREMENT;
}

void gf_constant_evaluate(gf_unit *unit, gf_ast *node)
{
    if (node->kind == GF_AST_LITERAL) {
        node->constant = true;
        return;
    }
    if (node->kind == GF_AST_VARIABLE) {
        node->constant = node->symbol->qualifiers.storage == GF_STORAGE_CONST;
        node->value = node->symbol->value;
        return;
    }
    const double *before = node->value.components;
    bool known = node->constant = may_be_constant(node);
    node->value.approximate &= before != NULL;
    for (size_t i = 0; i < node->count; i++) {
        node->constant &= node->child[i]->constant;
        node->value.approximate |= node->child[i]->value.approximate;
        known &= node->child[i]->value.components != NULL;
    }
    const gf_ast *decider = deciding_operand(node);
    if (decider && node->type->components)
        node->value.components = decider->value.components;
    else if (!known || !node->type->components)
        node->value.components = NULL;
    else if (node->kind == GF_AST_INDEX || node->kind == GF_AST_FIELD)
        node->value.components = select_part(node);
    else if (!before)
        node->value.components = compute(unit, node);
}
