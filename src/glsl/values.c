#include "glsl/values.h"

#include <limits.h>

gf_scalar gf_values_initial(const gf_glsl_tokens *shader,
                            const gf_declaration *variable,
                            const gf_scalar *known)
{
    if (variable->kind != GF_DECLARES_VARIABLE || variable->type.rank > 0 ||
        variable->qualifiers.uniform)
        return (gf_scalar){0};
    const gf_token *tokens = shader->text.tokens;
    return gf_scalar_convert(gf_evaluate(tokens, variable->initialiser, known),
                             tokens[variable->type.name].word->text);
}

static void propagate(const gf_glsl_tokens *shader,
                      const gf_declaration *variable, gf_scalar *known)
{
    if (!known[variable->index].kind &&
        (variable->qualifiers.constant || variable->writes == 0))
        known[variable->index] = gf_values_initial(shader, variable, known);
}

void gf_values_propagate(const gf_glsl_tokens *shader, gf_scalar *known)
{
    for (size_t i = 0; i < shader->declarations.count; i++)
        propagate(shader, shader->declarations.items[i], known);
}

/* Counts the elements of "type[](a, b)" or "{a, b}"; 0 for anything else. */
static int count_elements(const gf_token *tokens, gf_token_range initialiser)
{
    while (gf_token_is(&tokens[initialiser.begin], "(") &&
           tokens[initialiser.begin].partner + 1 == initialiser.end)
        initialiser = gf_syntax_inside(tokens, initialiser.begin);
    size_t open = gf_syntax_find(tokens, initialiser, "( {");
    if (open == initialiser.end ||
        tokens[open].partner + 1 != initialiser.end ||
        !gf_token_is(&tokens[open - 1],
                     gf_token_is(&tokens[open], "(") ? "]" : "="))
        return 0;
    int count = 0;
    for (gf_token_range rest = gf_syntax_inside(tokens, open);
         rest.begin < rest.end; count++)
        rest.begin = gf_syntax_find(tokens, rest, ",") + 1;
    return count;
}

static void measure(const gf_token *tokens, gf_declaration *declaration,
                    const gf_scalar *known)
{
    for (size_t i = 0; i < declaration->type.rank; i++) {
        gf_dimension *dimension = &declaration->type.dimensions[i];
        gf_token_range size = gf_syntax_inside(tokens, dimension->bracket);
        double length = gf_evaluate(tokens, size, known).value;
        if (length >= 1 && length <= INT_MAX)
            dimension->length = (int)length;
        else if (i == 0)
            dimension->length =
                count_elements(tokens, declaration->initialiser);
    }
}

void gf_values_settle(gf_glsl_tokens *shader)
{
    gf_scalar *known = GF_NEW_ARRAY(shader->text.words.arena, gf_scalar,
                                    shader->declarations.count);
    for (size_t i = 0; i < shader->declarations.count; i++) {
        measure(shader->text.tokens, shader->declarations.items[i], known);
        propagate(shader, shader->declarations.items[i], known);
    }
    shader->known = known;
}
