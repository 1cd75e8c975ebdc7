/* For a shader that replaces all of its target. Its colours may leave through
 * image stores, and not through outputs. An invocation can then put several
 * pixels in their places, and llvmpipe can use vectors of 512 bits, with which
 * it crashes on any shader that writes a colour buffer. */
#include "base/text.h"
#include "glsl/module.h"
#include "glsl/passes/optimise/cost.h"

#include <math.h>

static bool is_output(const gf_symbol *symbol)
{
    return symbol->global && symbol->qualifiers.storage == GF_STORAGE_OUT;
}

static bool is_interpolated(const gf_symbol *symbol)
{
    if (symbol->built_in)
        return !is_output(symbol) &&
               !gf_text_equals(symbol->name, "gl_FragCoord");
    return symbol->qualifiers.storage == GF_STORAGE_IN;
}

/* Returns the first such variable that is used, or NULL. */
static const gf_symbol *
find_variable(const gf_ast *node, bool (*is_wanted)(const gf_symbol *symbol))
{
    const gf_symbol *found =
        node->kind == GF_AST_VARIABLE && is_wanted(node->symbol) ? node->symbol
                                                                 : NULL;
    for (size_t i = 0; !found && i < node->count; i++)
        found = find_variable(node->child[i], is_wanted);
    return found;
}

/* Only a real output can be declared `invariant`. */
static void drop_invariance(gf_ast *root)
{
    size_t statements = 0;
    for (size_t i = 0; i < root->count; i++) {
        gf_ast *node = root->child[i];
        if (node->kind == GF_AST_QUALIFY && node->count &&
            !node->symbol->qualifiers.precise) {
            size_t names = 0;
            for (size_t k = 0; k < node->count; k++) {
                if (!is_output(node->child[k]->symbol))
                    node->child[names++] = node->child[k];
            }
            node->count = names;
            if (!names)
                continue;
        }
        root->child[statements++] = node;
    }
    root->count = statements;
}

gf_ast *gf_driver_store_pixel(gf_pass_context *context, gf_ast *color,
                              gf_ast *place)
{
    gf_unit *unit = context->unit;
    const gf_token *at = unit->main->token;
    const gf_size footprint = context->screen.footprint;
    /* An image store need not turn NaN into zero, as a colour buffer does. */
    if (context->desc->target.normalised)
        color = GF_EXPRESSION(unit, at, "clamp($0, 0.0, 1.0)", color);
    return GF_STATEMENTS(
        unit, at,
        context->desc->target.pixel_bytes == GF_GLSL_PACKED_BYTES
            ? "gf_store_packed_pixel($0, $1, ivec2($2, $3));"
            : "gf_store_pixel($0, $1, ivec2($2, $3));",
        color, place, gf_build_literal(unit, at, GF_TYPE_INT, footprint.width),
        gf_build_literal(unit, at, GF_TYPE_INT, footprint.height));
}

static void store_output(gf_pass_context *context)
{
    gf_unit *unit = context->unit;
    const gf_token *at = unit->main->token;
    gf_ast *root = gf_ast_empty(unit, GF_AST_BLOCK, at);
    drop_invariance(unit->root);
    const gf_symbol *output = find_variable(unit->root, is_output);
    if (output) {
        gf_ast *color =
            gf_pass_variable(context, root, "gf_color", output->type, at);
        color->symbol->global = true;
        gf_pass_replace_uses(unit->root, output, color->symbol);
        gf_ast_add(unit, gf_ast_body(unit->main->definition),
                   gf_driver_store_pixel(
                       context, color,
                       gf_quote_expression(unit, at, "ivec2(0)", NULL, 0)));
    }
    for (size_t i = 0; i < unit->root->count; i++) {
        gf_ast *node = unit->root->child[i];
        if (!node->symbol || !is_output(node->symbol))
            gf_ast_add(unit, root, node);
    }
    unit->root = root;
    unit->target_version = 450;
}

void gf_driver_screen(gf_pass_context *context)
{
    const gf_glsl_target *target = &context->desc->target;
    if (context->unit->stage != GF_STAGE_FRAGMENT || !target->screen.width)
        return;
    context->screen.position_only =
        !find_variable(context->unit->root, is_interpolated);
    if (context->screen.footprint.width || !target->wide_vectors)
        return;
    context->screen.footprint = (gf_size){1, 1};
    store_output(context);
}

static bool has_one_colour(const gf_glsl *shader)
{
    const bool is_old = gf_glsl_mentions(shader, "gl_FragColor");
    const gf_glsl_variable *output = shader->outputs.items;
    return is_old ? !shader->outputs.count
                  : shader->outputs.count == 1 && !output->array_length &&
                        output->base == GF_GLSL_FLOAT &&
                        !gf_glsl_mentions(shader, "gl_FragData");
}

/* The driver then has fewer extensions. Others may count the lanes of vectors.
 */
bool gf_glsl_allows_interpreter(const gf_glsl *shader)
{
    return (shader->web || !shader->module->unit.has_extensions) &&
           !gf_option_is_off(shader->module->desc.defines,
                             "GF_OPTIMISE_VERTICES");
}

/* What comes of the helper pixels on the screen's diagonal depends on how many
 * run together. */
static bool may_notice_vectors(const gf_glsl *shader, const gf_unit *unit,
                               bool mipmaps)
{
    static const char *const refused[] = {"gl_SampleMask", "origin_upper_left",
                                          "pixel_center_integer"};
    static const char *const derivatives[] = {
        "dFdx",       "dFdy",       "fwidth",     "dFdxFine",    "dFdyFine",
        "fwidthFine", "dFdxCoarse", "dFdyCoarse", "fwidthCoarse"};
    bool notices = gf_glsl_writes_depth(shader), derives = mipmaps;
    for (size_t i = 0; i < GF_COUNT(refused); i++)
        notices |= gf_glsl_mentions(shader, refused[i]);
    for (size_t i = 0; i < GF_COUNT(derivatives); i++)
        derives |= gf_glsl_mentions(shader, derivatives[i]);
    return notices || (derives && find_variable(unit->root, is_interpolated));
}

bool gf_glsl_weigh_wide_vectors(const gf_glsl *shader, gf_glsl_target target,
                                double *saved_ms)
{
    gf_arena scratch = {0};
    gf_unit unit = gf_module_copy_unit(shader->module, &scratch);
    const gf_defines defines = shader->module->desc.defines;
    bool can = target.screen.width && unit.main && !unit.errors.count &&
               has_one_colour(shader) &&
               !gf_option_is_off(defines, "GF_OPTIMISE_VECTORS");
    if (can)
        gf_analyse(&unit);
    can = can && !unit.errors.count &&
          !may_notice_vectors(shader, &unit, target.mipmaps);
    if (can) {
        const gf_cost cost = gf_cost_of_unit(&unit);
        *saved_ms += gf_option(defines, "GF_OPTIMISE_VECTORS")
                         ? INFINITY
                         : gf_cost_milliseconds(&cost, 0, &target);
        target.wide_vectors = true;
        *saved_ms -= gf_cost_milliseconds(&cost, 0, &target);
    }
    gf_arena_clear(&scratch);
    return can;
}
