/* llvmpipe fetches a uniform anew, lane by lane, wherever a loop reads it. A
 * constant lets it unroll the loop and keep the value in the code. */
#include "glsl/rewrite.h"

#include <math.h>
#include <stddef.h>

/* Loops over more than this are not unrolled, so nothing would be gained. */
enum { MAX_COMPONENTS = 1024, MAX_CONSTANTS = 1024 };

static bool add_component(gf_text *text, gf_glsl_base base, double value)
{
    if (base == GF_GLSL_FLOAT && fabs(value) < 1e38)
        gf_text_format(text, "%.9e", (double)(float)value);
    else if (base == GF_GLSL_BOOL)
        gf_text_add(text, value != 0 ? "true" : "false");
    else if (base == GF_GLSL_INT && fabs(value) < 0x1p31 &&
             value == trunc(value))
        gf_text_format(text, "%.0f", value);
    else if (base == GF_GLSL_UINT && !signbit(value) && value < 0x1p32 &&
             value == trunc(value))
        gf_text_format(text, "%.0fu", value);
    else
        return false;
    return true;
}

static bool add_element(gf_text *text, const gf_glsl_variable *shape,
                        const double *values)
{
    gf_text_format(text, "%s(", shape->type_name);
    for (int i = 0; i < shape->rows * shape->columns; i++) {
        gf_text_add(text, i > 0 ? "," : "");
        if (!add_component(text, shape->base, values[i]))
            return false;
    }
    gf_text_add(text, ")");
    return true;
}

/* Returns an expression for the values, or NULL if one has no literal. */
static const char *write_values(gf_arena *arena, const gf_glsl_variable *shape,
                                const double *values)
{
    gf_text text = {0};
    if (shape->array_length > 0)
        gf_text_format(&text, "%s[]", shape->type_name);
    for (int i = 0; i == 0 || i < shape->array_length; i++) {
        gf_text_add(&text, i > 0 ? "," : "(");
        if (!add_element(&text, shape, values)) {
            gf_text_clear(&text);
            return NULL;
        }
        values += (ptrdiff_t)shape->rows * shape->columns;
    }
    gf_text_add(&text, ")");
    return gf_text_finish(&text, arena);
}

static const char *value_of(gf_rewrite *rewrite, const gf_declaration *uniform,
                            const gf_glsl_variable *shape, const double *values)
{
    if (values)
        return write_values(rewrite->arena, shape, values);
    return uniform->initialiser.begin
               ? gf_rewrite_quote(rewrite, uniform->initialiser)
               : NULL;
}

/* Returns the definition that replaces the uniform, or NULL. */
static const char *define(gf_rewrite *rewrite, const gf_declaration *uniform,
                          const double *values)
{
    const gf_type *type = &uniform->type;
    gf_glsl_variable shape = {
        .type_name = rewrite->tokens[type->name].word->text,
        .array_length = type->rank > 0 ? type->dimensions->length : 0};
    gf_language_describe_type(shape.type_name, &shape);
    /* An assignment to a uniform has to stay an error. */
    if (type->record || type->rank > 1 || uniform->writes > 0 ||
        shape.array_length > MAX_COMPONENTS / (shape.rows * shape.columns))
        return NULL;
    const char *value = value_of(rewrite, uniform, &shape, values);
    const char *name = gf_rewrite_spelling(rewrite, uniform->name);
    if (!value)
        return NULL;
    /* Only arrays are `const`, which keeps them from being built for each
     * pixel: a `const` index out of range is an error even in dead code. */
    if (type->rank > 0)
        return gf_arena_format(rewrite->arena, "const %s %s[%d] = %s;",
                               shape.type_name, name, shape.array_length,
                               value);
    rewrite->known[uniform->index] = gf_scalar_convert(
        values ? (gf_scalar){GF_SCALAR_FLOAT, values[0]}
               : gf_evaluate(rewrite->tokens, uniform->initialiser,
                             rewrite->known),
        shape.type_name);
    return gf_arena_format(rewrite->arena, "%s %s = %s;", shape.type_name, name,
                           value);
}

/* Takes one name out of "uniform float a, b, c;". `kept_comma` follows the last
 * name before it that stays; it is 0 if none does. */
static void remove_declarator(gf_rewrite *rewrite,
                              const gf_declaration *uniform, size_t kept_comma)
{
    gf_token_range statement = uniform->statement;
    if (uniform->end != statement.end) {
        gf_rewrite_remove(rewrite,
                          (gf_token_range){uniform->name, uniform->end + 1});
    } else if (kept_comma) {
        gf_rewrite_remove(rewrite, (gf_token_range){kept_comma, uniform->end});
    } else {
        statement.end++;
        gf_rewrite_remove(rewrite, statement);
    }
}

static const gf_glsl_constant *find(const gf_glsl_constant *constants,
                                    size_t count, const gf_token *name)
{
    for (size_t i = 0; i < count && i < MAX_CONSTANTS; i++) {
        if (gf_token_is(name, constants[i].name))
            return &constants[i];
    }
    return NULL;
}

void gf_rewrite_fold(gf_rewrite *rewrite, const gf_glsl_constant *constants,
                     size_t count)
{
    const gf_declarations *declarations = &rewrite->shader->declarations;
    size_t kept_comma = 0;
    for (size_t i = 0; i < declarations->count; i++) {
        const gf_declaration *uniform = declarations->items[i];
        if (uniform->kind != GF_DECLARES_VARIABLE || uniform->depth > 0 ||
            !uniform->qualifiers.uniform)
            continue;
        if (kept_comma < uniform->statement.begin)
            kept_comma = 0;
        const gf_glsl_constant *constant =
            find(constants, count, &rewrite->tokens[uniform->name]);
        const char *definition =
            constant ? define(rewrite, uniform, constant->values) : NULL;
        if (definition) {
            remove_declarator(rewrite, uniform, kept_comma);
            gf_rewrite_after(rewrite, uniform->statement.end, definition);
        } else {
            kept_comma = uniform->end;
        }
    }
}
