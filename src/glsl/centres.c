#include "glsl/centres.h"

#include "base/text.h"
#include "glsl/module.h"
#include "glsl/passes/pass.h"

/* What the first two components of a vector hold. */
typedef enum { UNKNOWN, POSITION, RESOLUTION, CENTRE } meaning;

typedef struct {
    const gf_unit *unit;
    const gf_screen_names *names;
    int parameters_left; /* each costs a walk over the tree */
} analysis;

static meaning meaning_of(analysis *a, const gf_ast *node);

static bool is_among(const gf_strings *names, const char *name)
{
    bool found = false;
    for (size_t i = 0; i < names->count; i++)
        found |= gf_text_equals(names->items[i], name);
    return found;
}

/* Returns a bit for each meaning that the calls give an argument. */
static unsigned meanings_passed(analysis *a, const gf_ast *node,
                                const gf_symbol *function, size_t index)
{
    unsigned found = node->kind == GF_AST_CALL && node->symbol == function
                         ? 1U << meaning_of(a, node->child[index])
                         : 0;
    for (size_t i = 0; i < node->count; i++)
        found |= meanings_passed(a, node->child[i], function, index);
    return found;
}

static meaning meaning_of_parameter(analysis *a, const gf_ast *declaration)
{
    const gf_ast *function = declaration->parent;
    size_t index = 0;
    while (function->child[index] != declaration)
        index++;
    const unsigned passed =
        a->parameters_left-- > 0
            ? meanings_passed(a, a->unit->root, function->symbol, index)
            : 0;
    for (meaning one = POSITION; one <= CENTRE; one++) {
        if (passed == 1U << one)
            return one;
    }
    return UNKNOWN;
}

static meaning meaning_of_variable(analysis *a, const gf_symbol *variable)
{
    const gf_storage storage = variable->qualifiers.storage;
    const gf_ast *declaration = variable->definition;
    if (variable->built_in)
        return gf_text_equals(variable->name, "gl_FragCoord") ? POSITION
                                                              : UNKNOWN;
    if (storage == GF_STORAGE_UNIFORM)
        return is_among(&a->names->resolutions, variable->name) ? RESOLUTION
                                                                : UNKNOWN;
    if (storage == GF_STORAGE_IN)
        return is_among(&a->names->uvs, variable->name) ? CENTRE : UNKNOWN;
    if (variable->writes || !declaration || storage > GF_STORAGE_CONST)
        return UNKNOWN;
    if (!variable->global && declaration->parent->kind == GF_AST_FUNCTION)
        return meaning_of_parameter(a, declaration);
    return declaration->count ? meaning_of(a, declaration->child[0]) : UNKNOWN;
}

static meaning meaning_of(analysis *a, const gf_ast *node)
{
    if (node->type->kind != GF_TYPE_FLOAT || node->type->rows < 2 ||
        node->type->columns > 1)
        return UNKNOWN;
    if (node->kind == GF_AST_VARIABLE)
        return meaning_of_variable(a, node->symbol);
    if ((node->kind == GF_AST_SWIZZLE && gf_text_starts(node->text, "xy")) ||
        node->kind == GF_AST_CONSTRUCT)
        return meaning_of(a, node->child[0]);
    return node->kind == GF_AST_BINARY && node->op == GF_OP_DIVIDE &&
                   meaning_of(a, node->child[0]) == POSITION &&
                   meaning_of(a, node->child[1]) == RESOLUTION
               ? CENTRE
               : UNKNOWN;
}

static size_t count_centred_uses(analysis *a, const gf_ast *node,
                                 const gf_symbol *sampler)
{
    size_t count =
        node->kind == GF_AST_CALL && node->count &&
        node->child[0]->kind == GF_AST_VARIABLE &&
        node->child[0]->symbol == sampler &&
        (gf_ast_calls(node, "textureSize") ||
         (gf_ast_calls(node, "texture texture2D") && node->count == 2 &&
          meaning_of(a, node->child[1]) == CENTRE));
    for (size_t i = 0; i < node->count; i++)
        count += count_centred_uses(a, node->child[i], sampler);
    return count;
}

/* A volume is also filtered in depth, and a cube map takes a direction. */
static bool is_flat_sampler(const gf_type *type)
{
    return type->kind == GF_TYPE_OPAQUE &&
           gf_words_listed("sampler2D sampler2DArray", type->name);
}

gf_strings gf_glsl_centred_samplers(gf_arena *arena, const gf_glsl *shader,
                                    const gf_screen_names *names)
{
    gf_strings found = {0};
    if (gf_option_is_off(shader->module->desc.defines, "GF_OPTIMISE_CENTRES") ||
        gf_glsl_mentions(shader, "pixel_center_integer"))
        return found;
    gf_arena scratch = {0};
    gf_unit unit = gf_module_copy_unit(shader->module, &scratch);
    if (unit.main && !unit.errors.count)
        gf_analyse(&unit);
    analysis a = {&unit, names, 64};
    for (size_t i = 0; unit.main && !unit.errors.count && i < unit.root->count;
         i++) {
        const gf_ast *node = unit.root->child[i];
        if (node->kind == GF_AST_DECLARE &&
            is_flat_sampler(node->symbol->type) && node->symbol->uses &&
            count_centred_uses(&a, unit.root, node->symbol) ==
                node->symbol->uses)
            *GF_PUSH(arena, &found) =
                gf_arena_format(arena, "%s", node->symbol->name);
    }
    gf_arena_clear(&scratch);
    return found;
}
