#include "glsl/ast/build.h"

#include "base/spell.h"
#include "base/text.h"
#include "glsl/ast/constant.h"

#include <limits.h>
#include <string.h>

#define CONVERT_HINT                                                           \
    "convert it with a constructor, as in float(n) or vec4(rgb, 1.0)"
#define NAME(type) gf_type_describe(unit->arena, type)

const char *gf_type_describe(gf_arena *arena, const gf_type *type)
{
    gf_text sizes = {0};
    for (; type->kind == GF_TYPE_ARRAY; type = type->element)
        gf_text_format(&sizes, "[%.0d]", type->length);
    return gf_arena_format(arena, "%s%s",
                           type->record ? type->record->name : type->name,
                           gf_text_finish(&sizes, arena));
}

gf_ast *gf_build_literal(gf_unit *unit, const gf_token *at, gf_type_kind kind,
                         double value)
{
    double *component = GF_NEW(unit->arena, double);
    *component = gf_constant_fit(kind, value);
    return gf_ast_create(
        unit,
        (gf_ast){GF_AST_LITERAL, .type = gf_type_numeric(kind, 1, 1),
                 .token = at, .value = {.components = component}},
        NULL, 0);
}

gf_ast *gf_build_variable(gf_unit *unit, const gf_token *at,
                          gf_symbol *variable)
{
    return gf_ast_of_symbol(unit, GF_AST_VARIABLE, at, variable, NULL, 0);
}

gf_ast *gf_build_unknown(gf_unit *unit, const gf_token *at)
{
    return gf_ast_create(unit,
                         (gf_ast){GF_AST_LITERAL, .type = &gf_type_unknown,
                                  .token = at, .text = at->word->text},
                         NULL, 0);
}

/* Mesa loses half of a constant mat that the constructor of a dmat is given. So
 * we work the result out, or else leave the conversion implicit. */
static bool converts_matrix(const gf_ast *node)
{
    return node->type->kind == GF_TYPE_DOUBLE && node->type->columns > 1 &&
           node->count == 1 && node->child[0]->type->columns > 1 &&
           node->child[0]->constant;
}

gf_ast *gf_build_convert(gf_unit *unit, gf_ast *value, const gf_type *type,
                         const char *what)
{
    const int cost = gf_type_conversion_cost(value->type, type);
    if (cost < 0) {
        gf_unit_fail(unit, value->token, "%s must be %s, but is %s", what,
                     NAME(type), NAME(value->type))
            ->hint = CONVERT_HINT;
        return gf_build_unknown(unit, value->token);
    }
    if (cost > 0 && value->kind == GF_AST_LITERAL)
        return gf_build_literal(unit, value->token, type->kind,
                                *value->value.components);
    if (cost == 0)
        return value;
    gf_ast *converted = gf_build_construct(unit, value->token, type, &value, 1);
    converted->implicit = converts_matrix(converted);
    return converted;
}

static void check_lvalue(gf_unit *unit, const gf_ast *place)
{
    const gf_symbol *variable = gf_ast_variable(place);
    if (variable && variable->qualifiers.read_only)
        gf_unit_fail(unit, place->token, "'%s' is read-only", variable->name)
            ->hint = "uniforms, inputs and constants cannot change; copy it to "
                     "a variable";
    else if (!variable && place->type->kind)
        gf_unit_fail(unit, place->token,
                     "only a variable, or part of one, can be assigned to");
}

gf_ast *gf_build_unary(gf_unit *unit, const gf_token *at, gf_operator op,
                       gf_ast *operand)
{
    const gf_type *type = operand->type;
    const bool fits = op == GF_OP_NOT          ? type == GF_SCALAR(BOOL)
                      : op == GF_OP_COMPLEMENT ? gf_type_is_integer(type)
                                               : gf_type_is_numeric(type) &&
                                                     type->kind != GF_TYPE_BOOL;
    if (!fits && type->kind) {
        gf_unit_fail(unit, at, "'%s' cannot be applied to %s",
                     gf_operators[op].text, NAME(type))
            ->hint = CONVERT_HINT;
        return gf_build_unknown(unit, at);
    }
    if (op == GF_OP_NEGATE && operand->kind == GF_AST_LITERAL && fits)
        return gf_build_literal(unit, at, type->kind,
                                -*operand->value.components);
    if (op >= GF_OP_PRE_INCREMENT)
        check_lvalue(unit, operand);
    return gf_ast_create(unit, (gf_ast){GF_AST_UNARY, op, type, .token = at},
                         &operand, 1);
}

/* Converts whichever has the lower kind of component to the other's. */
static void balance(gf_unit *unit, gf_ast **a, gf_ast **b)
{
    gf_ast **lower = (*a)->type->kind < (*b)->type->kind ? a : b;
    const gf_type *type =
        gf_type_with_kind((*lower)->type, (*(lower == a ? b : a))->type->kind);
    if (type && gf_type_conversion_cost((*lower)->type, type) > 0)
        *lower = gf_build_convert(unit, *lower, type, "an operand");
}

static const gf_type *arithmetic_type(gf_operator op, const gf_type *a,
                                      const gf_type *b)
{
    if (a->components == 1 || b->components == 1)
        return a->components == 1 ? b : a;
    if (op != GF_OP_MULTIPLY || a->columns * b->columns == 1)
        return a == b ? a : NULL;
    if (gf_type_length(a) != b->rows)
        return NULL;
    return a->columns == 1 ? gf_type_numeric(a->kind, b->columns, 1)
                           : gf_type_numeric(a->kind, a->rows, b->columns);
}

/* Beside its own type or an integer, an extension's type stays as it is. */
static const gf_type *extension_type(const gf_type *a, const gf_type *b)
{
    const gf_type *own = a->kind ? b : a, *other = a->kind ? a : b;
    return gf_type_equals(a, b) ||
                   (gf_type_is_integer(other) && other->rows == 1)
               ? own
               : &gf_type_unknown;
}

/* Returns NULL if the operator does not take these. */
static const gf_type *binary_type(gf_operator op, const gf_type *a,
                                  const gf_type *b)
{
    const gf_type *boolean = GF_SCALAR(BOOL);
    if (!a->kind || !b->kind)
        return op <= GF_OP_GREATER_EQUAL ? boolean : extension_type(a, b);
    if (op <= GF_OP_AND)
        return a == boolean && b == boolean ? boolean : NULL;
    if (op <= GF_OP_NOT_EQUAL)
        return gf_type_equals(a, b) && a->kind != GF_TYPE_VOID ? boolean : NULL;
    if (op == GF_OP_SHIFT_LEFT || op == GF_OP_SHIFT_RIGHT)
        return gf_type_is_integer(a) && gf_type_is_integer(b) &&
                       (b->rows == 1 || b->rows == a->rows)
                   ? a
                   : NULL;
    if (!gf_type_is_numeric(a) || a->kind != b->kind || a->kind == GF_TYPE_BOOL)
        return NULL;
    if (op <= GF_OP_GREATER_EQUAL)
        return a == b && a->components == 1 ? boolean : NULL;
    return op > GF_OP_REMAINDER || gf_type_is_integer(a)
               ? arithmetic_type(op, a, b)
               : NULL;
}

/* Comparing structs reads every member. */
static void reference_members(const gf_type *type)
{
    type = gf_type_innermost(type);
    if (!type->record || type->record->referenced)
        return;
    type->record->referenced = true;
    for (size_t i = 0; i < type->record->members.count; i++) {
        type->record->members.items[i]->referenced = true;
        reference_members(type->record->members.items[i]->type);
    }
}

static gf_ast *build_operation(gf_unit *unit, gf_ast node, gf_ast *left,
                               gf_ast *right)
{
    const gf_type *a = left->type, *b = right->type;
    const bool assigns = node.kind == GF_AST_ASSIGN;
    if (node.op != GF_OP_SHIFT_LEFT && node.op != GF_OP_SHIFT_RIGHT)
        balance(unit, &left, &right);
    node.type = binary_type(node.op, left->type, right->type);
    if (!node.type || (assigns && node.type->kind && node.type != a)) {
        gf_unit_fail(unit, node.token, "'%s%s' cannot be applied to %s and %s",
                     gf_operators[node.op].text, assigns ? "=" : "", NAME(a),
                     NAME(b))
            ->hint = "convert one side with a constructor, as in float(n) or "
                     "vec4(rgb, 1.0)";
        return gf_build_unknown(unit, node.token);
    }
    reference_members(a);
    return gf_ast_create(unit, node, GF_ASTS(left, right));
}

gf_ast *gf_build_binary(gf_unit *unit, const gf_token *at, gf_operator op,
                        gf_ast *left, gf_ast *right)
{
    return build_operation(unit, (gf_ast){GF_AST_BINARY, op, .token = at}, left,
                           right);
}

gf_ast *gf_build_assign(gf_unit *unit, const gf_token *at, gf_operator op,
                        gf_ast *left, gf_ast *right)
{
    const gf_ast node = {GF_AST_ASSIGN, op, left->type, .token = at};
    check_lvalue(unit, left);
    if (op)
        return build_operation(unit, node, left, right);
    right =
        gf_build_convert(unit, right, left->type, "the value that is assigned");
    return gf_ast_create(unit, node, GF_ASTS(left, right));
}

gf_ast *gf_build_conditional(gf_unit *unit, const gf_token *at,
                             gf_ast *condition, gf_ast *yes, gf_ast *no)
{
    condition =
        gf_build_convert(unit, condition, GF_SCALAR(BOOL), "a condition");
    balance(unit, &yes, &no);
    no = gf_build_convert(unit, no, yes->type, "the last operand of '?:'");
    const gf_type *type =
        condition->type->kind && no->type->kind ? yes->type : &gf_type_unknown;
    return gf_ast_create(
        unit, (gf_ast){GF_AST_CONDITIONAL, .type = type, .token = at},
        GF_ASTS(condition, yes, no));
}

gf_ast *gf_build_index(gf_unit *unit, const gf_token *at, gf_ast *base,
                       gf_ast *subscript)
{
    const gf_type *type =
        base->type->kind ? gf_type_indexed(base->type) : &gf_type_unknown;
    if (!type) {
        gf_unit_fail(unit, at, "%s takes no subscript", NAME(base->type));
        return gf_build_unknown(unit, at);
    }
    if (subscript->type != GF_SCALAR(UINT))
        subscript =
            gf_build_convert(unit, subscript, GF_SCALAR(INT), "a subscript");
    const int length = gf_type_length(base->type);
    double index;
    if (base->type->kind && subscript->constant &&
        gf_ast_scalar(subscript, &index)) {
        if (index < 0 || index >= (length ? length : INT_MAX))
            gf_unit_fail(unit, subscript->token,
                         "the subscript %.0f is outside %s", index,
                         NAME(base->type));
        else if (!length && index >= base->type->implied_length)
            ((gf_type *)base->type)->implied_length = (int)index + 1;
    }
    return gf_ast_create(unit,
                         (gf_ast){GF_AST_INDEX, .type = type, .token = at},
                         GF_ASTS(base, subscript));
}

/* Returns the same components in the letters xyzw, or NULL. */
static const char *read_swizzle(gf_unit *unit, const gf_type *type,
                                const char *name)
{
    static const char *const sets[] = {"xyzw", "rgba", "stpq"};
    const size_t length = strlen(name);
    for (size_t s = 0; gf_type_is_numeric(type) && type->columns == 1 &&
                       length <= 4 && s < GF_COUNT(sets);
         s++) {
        char letters[4];
        size_t i = 0;
        for (const char *found;
             i < length &&
             (found = memchr(sets[s], name[i], (size_t)type->rows));
             i++)
            letters[i] = sets[0][found - sets[s]];
        if (i == length)
            return gf_arena_copy(unit->arena, letters, length);
    }
    return NULL;
}

static void refuse_field(gf_unit *unit, const gf_token *at, const gf_type *type,
                         const char *name)
{
    gf_unit_error *error =
        gf_unit_fail(unit, at, "%s has no %s '%s'", NAME(type),
                     type->record ? "member" : "component", name);
    gf_spell spell = {.word = name};
    for (size_t i = 0; type->record && i < type->record->members.count; i++)
        gf_spell_offer(&spell, type->record->members.items[i]->name);
    if (spell.best)
        error->hint =
            gf_arena_format(unit->arena, "did you mean '%s'?", spell.best);
}

gf_ast *gf_build_field(gf_unit *unit, const gf_token *at, gf_ast *base,
                       const char *name)
{
    const gf_type *type = base->type;
    gf_ast node = {GF_AST_FIELD, .type = &gf_type_unknown, .token = at,
                   .text = name};
    for (size_t i = 0;
         type->record && !node.symbol && i < type->record->members.count; i++) {
        gf_symbol *member = type->record->members.items[i];
        if (gf_text_equals(member->name, name)) {
            member->referenced = true;
            node.symbol = member;
            node.type = member->type;
        }
    }
    const char *swizzle = read_swizzle(unit, type, name);
    if (swizzle) {
        node.kind = GF_AST_SWIZZLE;
        node.type = gf_type_numeric(type->kind, (int)strlen(name), 1);
        node.text = swizzle;
    } else if (!node.symbol && type->kind) {
        refuse_field(unit, at, type, name);
    }
    if (swizzle && type->rows == 1) /* before 420, a scalar has none */
        return name[1] ? gf_build_construct(unit, at, node.type, &base, 1)
                       : base;
    return gf_ast_create(unit, node, &base, 1);
}

static bool fills_components(const gf_type *type, gf_ast *const *arguments,
                             size_t count)
{
    size_t given = 0;
    for (size_t i = 0; i < count; i++) {
        const gf_type *part = arguments[i]->type;
        if (!part->kind)
            return true;
        if (!gf_type_is_numeric(part) || given >= type->components)
            return false;
        given += part->components;
    }
    return given == 1 || given >= type->components ||
           (count == 1 && type->columns > 1 && arguments[0]->type->columns > 1);
}

/* As in Vulkan's sampler2D(texture, sampler). */
static bool combines(gf_unit *unit, const gf_type *type,
                     gf_ast *const *arguments, size_t count)
{
    if (type->kind != GF_TYPE_OPAQUE || count != 2 ||
        arguments[0]->type->separate != GF_SEPARATE_TEXTURE ||
        arguments[1]->type->separate != GF_SEPARATE_SAMPLER)
        return false;
    const char *plain = gf_type_combined(unit->arena, arguments[0]->type)->name;
    return gf_text_starts(type->name, plain) &&
           (!type->name[strlen(plain)] ||
            gf_text_equals(type->name + strlen(plain), "Shadow"));
}

gf_ast *gf_build_construct(gf_unit *unit, const gf_token *at,
                           const gf_type *type, gf_ast *const *arguments,
                           size_t count)
{
    if (combines(unit, type, arguments, count))
        return gf_ast_create(
            unit, (gf_ast){GF_AST_CONSTRUCT, .type = type, .token = at},
            arguments, count);
    if (type->kind == GF_TYPE_ARRAY && count > 0 &&
        (!type->length || !type->element->components))
        type = gf_type_array(unit->arena,
                             type->element->kind == GF_TYPE_ARRAY &&
                                     arguments[0]->type->kind == GF_TYPE_ARRAY
                                 ? arguments[0]->type
                                 : type->element,
                             type->length ? type->length : (int)count);
    const bool aggregate = type->kind >= GF_TYPE_STRUCT;
    const size_t wanted =
        type->record ? type->record->members.count : (size_t)type->length;
    if (aggregate ? count != wanted || count == 0
                  : type->kind && !(gf_type_is_numeric(type) &&
                                    fills_components(type, arguments, count))) {
        gf_unit_fail(unit, at,
                     "these arguments do not fit the constructor of %s",
                     NAME(type))
            ->hint = aggregate
                         ? "give one value for each member or element"
                         : "give one number for each component, or one for all";
        return gf_build_unknown(unit, at);
    }
    gf_ast *node = gf_ast_empty(unit, GF_AST_CONSTRUCT, at);
    node->type = type;
    for (size_t i = 0; i < count; i++)
        gf_ast_add(unit, node,
                   aggregate ? gf_build_convert(
                                   unit, arguments[i], gf_type_part(type, i),
                                   "this argument of the constructor")
                             : arguments[i]);
    gf_ast_update(unit, node);
    return converts_matrix(node) && node->value.components
               ? gf_build_value(unit, at, type, node->value.components)
               : node;
}

/* Returns -1 if the arguments do not fit. */
static long call_cost(const gf_unit *unit, const gf_symbol *function,
                      gf_ast *const *arguments, size_t count)
{
    if (!function->built_in && function->members.count != count)
        return -1;
    long total = 0;
    for (size_t i = 0; i < function->members.count; i++) {
        const gf_symbol *parameter = function->members.items[i];
        const gf_type *given = arguments[i]->type, *taken = parameter->type;
        const gf_storage storage = parameter->qualifiers.storage;
        const int cost = storage == GF_STORAGE_OUT
                             ? gf_type_conversion_cost(taken, given)
                             : gf_type_conversion_cost(given, taken);
        if (cost < 0 || (cost > 0 && storage == GF_STORAGE_INOUT))
            return -1;
        /* Last resorts: a type that only the driver knows, and, before 400, an
         * int that becomes a uint. */
        const bool doubtful =
            cost ? taken->kind == GF_TYPE_UINT && unit->target_version < 400
                 : !gf_type_equals(given, taken);
        total += doubtful ? 1000 : cost;
    }
    return 2 * total + function->built_in;
}

static gf_ast *refuse_call(gf_unit *unit, const gf_token *at, const char *name,
                           bool ambiguous, gf_ast *const *arguments,
                           size_t count)
{
    gf_text types = {0};
    for (size_t i = 0; i < count; i++)
        gf_text_format(&types, "%s%s", i ? ", " : "", NAME(arguments[i]->type));
    gf_unit_fail(unit, at, "%s matching function for call to '%s(%s)'",
                 ambiguous ? "more than one" : "no", name,
                 gf_text_finish(&types, unit->arena))
        ->hint = ambiguous ? "give each argument its type with a constructor"
                           : "check the number and the types of the arguments";
    return gf_build_unknown(unit, at);
}

/* Only the driver knows it, so it may do anything, to its arguments too. */
static gf_symbol *assume_function(gf_unit *unit, const char *name,
                                  gf_ast *const *arguments, size_t count)
{
    gf_symbol *function = gf_symbol_create(unit, GF_SYMBOL_FUNCTION, name,
                                           &gf_type_unknown, NULL);
    function->built_in = true;
    function->effects =
        (gf_effects){UINT64_MAX, UINT64_MAX, GF_EFFECT_DERIVATIVE};
    for (size_t i = 0; i < count; i++) {
        const gf_symbol *variable = gf_ast_variable(arguments[i]);
        gf_symbol_add_parameter(unit, function, arguments[i]->type,
                                variable && !variable->qualifiers.read_only
                                    ? GF_STORAGE_INOUT
                                    : GF_STORAGE_NONE);
    }
    return function;
}

gf_ast *gf_build_call(gf_unit *unit, const gf_token *at, const char *name,
                      const gf_symbols *overloads, gf_ast *const *arguments,
                      size_t count)
{
    gf_symbol *best = NULL;
    long least = LONG_MAX;
    bool ambiguous = false, unknown = false;
    for (size_t i = 0; i < count; i++)
        unknown |= !arguments[i]->type->kind;
    for (size_t i = 0; i < overloads->count; i++) {
        const long cost =
            call_cost(unit, overloads->items[i], arguments, count);
        if (cost < 0 || cost > least)
            continue;
        ambiguous = best && cost == least && !best->built_in;
        best = cost < least ? overloads->items[i] : best;
        least = cost;
    }
    if (best ? best->built_in && unknown : unknown || unit->has_extensions)
        best = assume_function(unit, name, arguments, count);
    else if (!best || (ambiguous && !(unknown && unit->errors.count)))
        return refuse_call(unit, at, name, best != NULL, arguments, count);
    best->referenced = true;
    gf_ast *call = gf_ast_of_symbol(unit, GF_AST_CALL, at, best, NULL, 0);
    for (size_t i = 0; i < count; i++) {
        gf_ast *argument = arguments[i];
        if (gf_ast_writes(call, i))
            check_lvalue(unit, argument);
        else if (i < best->members.count)
            argument = gf_build_convert(
                unit, argument, best->members.items[i]->type, "an argument");
        gf_ast_add(unit, call, argument);
    }
    gf_ast_update(unit, call);
    return call;
}

gf_ast *gf_build_value(gf_unit *unit, const gf_token *at, const gf_type *type,
                       const double *components)
{
    if (gf_type_is_scalar(type))
        return gf_build_literal(unit, at, type->kind,
                                components ? *components : 0);
    gf_ast *node = gf_ast_empty(unit, GF_AST_CONSTRUCT, at);
    node->type = type;
    const bool numeric = gf_type_is_numeric(type);
    for (size_t filled = 0;
         filled < (numeric && !components ? 1 : type->components);) {
        const gf_type *part = numeric ? gf_type_numeric(type->kind, 1, 1)
                                      : gf_type_part(type, node->count);
        gf_ast_add(unit, node,
                   gf_build_value(unit, at, part,
                                  components ? components + filled : NULL));
        filled += part->components;
    }
    gf_ast_update(unit, node);
    return node;
}

gf_ast *gf_build_declare(gf_unit *unit, gf_symbol *variable, gf_ast *value)
{
    return gf_ast_of_symbol(unit, GF_AST_DECLARE, variable->token, variable,
                            &value, value != NULL);
}

gf_ast *gf_build_hoist(gf_unit *unit, gf_ast *declaration, gf_ast *block)
{
    gf_symbol *variable = declaration->symbol;
    const gf_token *at = declaration->token;
    const bool assigned =
        declaration->count && variable->qualifiers.storage != GF_STORAGE_CONST;
    gf_ast_add(unit, block,
               assigned ? gf_build_declare(unit, variable, NULL) : declaration);
    if (!assigned)
        return gf_ast_empty(unit, GF_AST_BLOCK, at);
    variable->qualifiers.read_only = false;
    return gf_build_assign(unit, at, GF_OP_NONE,
                           gf_build_variable(unit, at, variable),
                           declaration->child[0]);
}
