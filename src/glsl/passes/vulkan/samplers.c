/* OpenGL has only combined samplers, so each use of a texture must be traced to
 * one uniform and one sampler. A subscript that varies becomes a choice between
 * calls, and a function that takes either is copied for each of its calls. */
#include "glsl/passes/vulkan/vulkan.h"

#include "base/text.h"

enum { MAX_CHOICES = 256, MAX_COPIES = 10000 };

/* A uniform that stands for a texture, or an array of them, and a sampler. */
typedef struct {
    const gf_symbol *texture;
    gf_symbol *combined;
} pair;

typedef struct {
    gf_pass_context context; /* first, so that a rewriter can find the rest */
    bool nonuniform;
    GF_LIST(pair) pairs;
    gf_ast *functions; /* a BLOCK of the definitions that are left to do */
    size_t copies;
} combiner;

static bool is_separate(const gf_type *type)
{
    return gf_type_innermost(type)->separate != GF_SEPARATE_NONE;
}

static bool takes_separate(const gf_symbol *function)
{
    for (size_t i = 0; !function->built_in && i < function->members.count;
         i++) {
        if (is_separate(function->members.items[i]->type))
            return true;
    }
    return false;
}

static bool count_copy(combiner *c, const gf_token *at)
{
    if (++c->copies == MAX_COPIES)
        gf_unit_fail(c->context.unit, at,
                     "combining the textures and samplers needs more than %d "
                     "copies of calls and functions",
                     MAX_COPIES)
            ->code = GF_DIAG_LIMIT;
    return c->copies < MAX_COPIES;
}

/* Returns an INDEX within an argument whose subscript has to be constant. */
static gf_ast *find_choice(const combiner *c, gf_ast *argument, bool any)
{
    if (gf_type_innermost(argument->type)->kind != GF_TYPE_OPAQUE)
        return NULL;
    if (argument->kind == GF_AST_INDEX && !argument->child[1]->constant &&
        (any || c->nonuniform ||
         gf_type_innermost(argument->type)->separate == GF_SEPARATE_SAMPLER))
        return argument;
    gf_ast *found = NULL;
    for (size_t i = 0; !found && i < argument->count; i++)
        found = find_choice(c, argument->child[i], any);
    return found;
}

static gf_ast *expand_call(gf_pass_context *context, gf_ast *call);

/* Halves the range of subscripts at each step, so that few branches nest. */
static gf_ast *choose(combiner *c, gf_ast *call, gf_ast *index,
                      const gf_ast *subscript, int first, int count)
{
    gf_unit *unit = c->context.unit;
    const gf_token *at = call->token;
    if (count == 1) {
        index->child[1] = gf_build_literal(unit, at, GF_TYPE_INT, first);
        return count_copy(c, at)
                   ? expand_call(&c->context, gf_ast_clone(unit, call))
                   : gf_build_unknown(unit, at);
    }
    const int half = count / 2;
    gf_ast *low = choose(c, call, index, subscript, first, half);
    gf_ast *high =
        choose(c, call, index, subscript, first + half, count - half);
    gf_ast *test =
        GF_EXPRESSION(unit, at, "int($0) < $1", gf_ast_clone(unit, subscript),
                      gf_build_literal(unit, at, GF_TYPE_INT, first + half));
    if (call->type != &gf_type_void)
        return gf_build_conditional(unit, at, test, low, high);
    return GF_STATEMENTS(unit, at, "if ($0) { $1; } else { $2; }", test, low,
                         high);
}

static gf_ast *expand_call(gf_pass_context *context, gf_ast *call)
{
    combiner *c = (combiner *)context;
    gf_ast *index = NULL;
    for (size_t i = 0; call->kind == GF_AST_CALL && !index && i < call->count;
         i++)
        index = find_choice(c, call->child[i], takes_separate(call->symbol));
    if (!index)
        return call;
    const int length = gf_type_length(index->child[0]->type);
    if (length < 1 || length > MAX_CHOICES)
        gf_unit_fail(context->unit, index->token,
                     "a subscript that varies can choose among at most %d "
                     "textures or samplers",
                     MAX_CHOICES)
            ->code = GF_DIAG_LIMIT;
    else if (index->child[1]->effects.writes)
        gf_unit_fail(context->unit, index->token,
                     "the subscript of a texture or a sampler must not change "
                     "a variable")
            ->hint = "work it out in the statement before";
    else if (call->type == &gf_type_void && call->parent &&
             call->parent->kind != GF_AST_BLOCK)
        gf_unit_fail(context->unit, call->token,
                     "this call picks a texture or a sampler, so it must be a "
                     "statement of its own");
    else
        return choose(c, call, index, index->child[1], 0, length);
    return call;
}

static void substitute(gf_unit *unit, gf_ast *node, const gf_symbol *parameter,
                       const gf_ast *argument)
{
    for (size_t i = 0; i < node->count; i++) {
        if (node->child[i]->kind == GF_AST_VARIABLE &&
            node->child[i]->symbol == parameter)
            node->child[i] = gf_ast_clone(unit, argument);
        else
            substitute(unit, node->child[i], parameter, argument);
    }
    gf_ast_update(unit, node);
}

/* A subscript may name constants of the caller's, which the copy cannot see. */
static void spell_subscripts(gf_unit *unit, gf_ast *argument)
{
    for (; argument->kind == GF_AST_INDEX; argument = argument->child[0]) {
        const gf_ast *subscript = argument->child[1];
        if (subscript->value.components)
            argument->child[1] =
                gf_build_literal(unit, subscript->token, GF_TYPE_INT,
                                 *subscript->value.components);
    }
}

static gf_ast *copy_callee(gf_pass_context *context, gf_ast *call)
{
    combiner *c = (combiner *)context;
    gf_unit *unit = context->unit;
    if (call->kind != GF_AST_CALL || !takes_separate(call->symbol) ||
        !count_copy(c, call->token))
        return call;
    const gf_symbol *original = call->symbol;
    if (!original->definition) {
        gf_unit_fail(unit, call->token, "'%s' is declared, but has no body",
                     original->name);
        return call;
    }
    gf_ast *copy = gf_ast_clone(unit, original->definition);
    gf_ast *body = gf_ast_body(copy);
    size_t kept = 0;
    for (size_t i = 0; i < call->count; i++) {
        gf_symbol *parameter = copy->child[i]->symbol;
        if (is_separate(parameter->type)) {
            spell_subscripts(unit, call->child[i]);
            substitute(unit, body, parameter, call->child[i]);
            continue;
        }
        copy->symbol->members.items[kept] = parameter;
        copy->child[kept] = copy->child[i];
        call->child[kept++] = call->child[i];
    }
    copy->child[kept] = body;
    copy->count = kept + 1;
    call->count = copy->symbol->members.count = kept;
    call->symbol = copy->symbol;
    gf_ast_add(unit, c->functions, copy);
    return call;
}

/* As a scene names it: "samplers[1]". */
static const char *name_of(gf_unit *unit, const gf_ast *sampler)
{
    if (sampler->kind == GF_AST_VARIABLE)
        return sampler->symbol->name;
    const double *index = sampler->child[1]->value.components;
    return gf_arena_format(unit->arena, "%s[%.0f]",
                           name_of(unit, sampler->child[0]),
                           index ? *index : 0);
}

static const gf_type *with_element(gf_unit *unit, const gf_type *shape,
                                   const gf_type *element)
{
    return shape->kind != GF_TYPE_ARRAY
               ? element
               : gf_type_array(unit->arena,
                               with_element(unit, shape->element, element),
                               shape->length);
}

static gf_symbol *pair_up(combiner *c, const gf_symbol *texture,
                          const char *sampler, const gf_type *element)
{
    gf_unit *unit = c->context.unit;
    const gf_type *type = with_element(unit, texture->type, element);
    for (size_t i = 0; i < c->pairs.count; i++) {
        const pair *known = &c->pairs.items[i];
        if (known->texture == texture &&
            gf_text_equals(known->combined->sampler_name, sampler) &&
            gf_type_equals(known->combined->type, type))
            return known->combined;
    }
    gf_symbol *combined = gf_symbol_create(unit, GF_SYMBOL_VARIABLE,
                                           texture->name, type, texture->token);
    combined->qualifiers = texture->qualifiers;
    combined->global = combined->referenced = true;
    combined->sampler_name = sampler;
    combined->driver_name = gf_arena_format(
        unit->arena, "gf_pair%zu_%s", c->pairs.count, texture->driver_name);
    *GF_PUSH(unit->arena, &c->pairs) = (pair){texture, combined};
    return combined;
}

static bool is_uniform(const gf_ast *node)
{
    while (node->kind == GF_AST_INDEX)
        node = node->child[0];
    return node->kind == GF_AST_VARIABLE &&
           node->symbol->qualifiers.storage == GF_STORAGE_UNIFORM &&
           node->symbol->driver_name;
}

static gf_ast *replace_texture(combiner *c, gf_ast *texture,
                               const char *sampler, const gf_type *type)
{
    gf_unit *unit = c->context.unit;
    if (texture->kind == GF_AST_VARIABLE)
        return gf_build_variable(unit, texture->token,
                                 pair_up(c, texture->symbol, sampler, type));
    return gf_build_index(unit, texture->token,
                          replace_texture(c, texture->child[0], sampler, type),
                          texture->child[1]);
}

static gf_ast *combine_uses(gf_pass_context *context, gf_ast *node)
{
    combiner *c = (combiner *)context;
    gf_unit *unit = context->unit;
    if (node->kind == GF_AST_CONSTRUCT && node->type->kind == GF_TYPE_OPAQUE &&
        is_uniform(node->child[0]) && is_uniform(node->child[1]))
        return replace_texture(c, node->child[0], name_of(unit, node->child[1]),
                               node->type);
    if (gf_ast_calls(node, "texelFetch texelFetchOffset textureSize "
                           "textureQueryLevels textureSamples") &&
        node->count && node->child[0]->type->separate == GF_SEPARATE_TEXTURE &&
        is_uniform(node->child[0]))
        node->child[0] = replace_texture(
            c, node->child[0], "",
            gf_type_combined(unit->arena, node->child[0]->type));
    return node;
}

static gf_ast *refuse_the_rest(gf_pass_context *context, gf_ast *node)
{
    const gf_symbol *symbol = node->symbol;
    bool left = is_separate(symbol ? symbol->type : node->type);
    for (size_t i = 0; symbol && symbol->kind >= GF_SYMBOL_STRUCT &&
                       i < symbol->members.count;
         i++)
        left |= is_separate(symbol->members.items[i]->type);
    if (left && !context->unit->errors.count)
        gf_unit_fail(context->unit, node->token,
                     "a separate texture or sampler cannot be used here")
            ->hint =
            "each must be a uniform of its own or a parameter, and "
            "they are read together, as in texture(sampler2D(t, s), uv)";
    return node;
}

/* Rewrites a BLOCK of definitions, and returns the new one. */
static gf_ast *lower(combiner *c, gf_ast *definitions)
{
    static gf_rewriter *const steps[] = {expand_call, copy_callee, combine_uses,
                                         refuse_the_rest};
    gf_unit *unit = c->context.unit;
    unit->root = definitions;
    for (size_t i = 0; i < GF_COUNT(steps) && !unit->errors.count; i++)
        gf_pass_rewrite(&c->context, steps[i]);
    return unit->root;
}

gf_ast *gf_vulkan_combine_samplers(gf_unit *unit, bool nonuniform)
{
    const gf_token *start = unit->root->token;
    gf_ast *removed = gf_ast_empty(unit, GF_AST_BLOCK, start);
    combiner c = {{.unit = unit},
                  nonuniform,
                  .functions = gf_ast_empty(unit, GF_AST_BLOCK, start)};
    for (size_t i = 0; i < unit->root->count; i++) {
        gf_ast *node = unit->root->child[i];
        if (node->kind == GF_AST_DECLARE && is_separate(node->symbol->type))
            gf_ast_add(unit, removed, node);
        else if (node->kind != GF_AST_FUNCTION || !takes_separate(node->symbol))
            gf_ast_add(unit, c.functions, node);
    }
    gf_ast *done = gf_ast_empty(unit, GF_AST_BLOCK, start);
    while (c.functions->count) {
        gf_ast *round = c.functions;
        c.functions = gf_ast_empty(unit, GF_AST_BLOCK, start);
        gf_ast_add(unit, done, lower(&c, round));
    }
    unit->root = gf_ast_empty(unit, GF_AST_BLOCK, start);
    for (size_t i = 0; i < c.pairs.count; i++)
        gf_ast_add(unit, unit->root,
                   gf_build_declare(unit, c.pairs.items[i].combined, NULL));
    gf_ast_add(unit, unit->root, done);
    for (size_t i = 0; i < removed->count; i++)
        removed->child[i]->symbol->referenced = false;
    return removed;
}
