#include "glsl/placing.h"

#include "base/text.h"
#include "glsl/module.h"

#include <limits.h>

/* Returns 0 if the array is never named, or has no size. */
static int length_of(const gf_ast *node, const char *array)
{
    if (node->kind == GF_AST_VARIABLE)
        return gf_text_equals(node->symbol->name, array) ? node->type->length
                                                         : 0;
    int length = 0;
    for (size_t i = 0; !length && i < node->count; i++)
        length = length_of(node->child[i], array);
    return length;
}

/* OpenGL leaves it undefined what a distance that is never written clips. */
unsigned gf_glsl_clip_distances(const gf_glsl *shader)
{
    const unsigned named = gf_glsl_subscripts(shader, "gl_ClipDistance");
    if (named != UINT_MAX)
        return named;
    const int length = length_of(shader->module->unit.root, "gl_ClipDistance");
    return length > 0 && length < 32 ? (1U << length) - 1 : named;
}
