/* Reads a stage, and lists its uniforms, inputs and outputs. */
#include "glsl/bounds.h"
#include "glsl/rewrite.h"
#include "glsl/values.h"

typedef struct {
    const gf_glsl_tokens *shader;
    const gf_token *tokens;

    gf_arena *arena;
    gf_diags *diags;
    gf_glsl_variables *list;
    size_t visits;
    int depth;
} lister;

static bool flatten(lister *l, gf_glsl_variable variable, gf_type type);

static int location_of(const lister *l, const gf_qualifiers *qualifiers)
{
    gf_scalar location =
        gf_evaluate(l->tokens, qualifiers->location, l->shader->known);
    return location.kind && location.value >= 0 && location.value < 0x1p31
               ? (int)location.value
               : -1;
}

static const char *join(lister *l, const char *outer, const char *member)
{
    return outer ? gf_arena_format(l->arena, "%s.%s", outer, member) : member;
}

/* `outer.name` is NULL for a block whose members are reached directly. */
static bool flatten_members(lister *l, gf_glsl_variable outer,
                            const gf_declaration *record)
{
    for (size_t i = 0; i < record->members.count; i++) {
        const gf_declaration *member = record->members.items[i];
        const gf_token *name = &l->tokens[member->name];
        gf_glsl_variable variable = outer;
        variable.name = join(l, outer.name, name->word->text);
        variable.driver_name = join(
            l, outer.driver_name, gf_rewrite_name(l->arena, l->shader, member));
        variable.referenced = outer.name
                                  ? outer.referenced && name->word->selected
                                  : member->uses > 0;
        variable.flat |= member->qualifiers.flat;
        variable.location = location_of(l, &member->qualifiers);
        if (record->kind == GF_DECLARES_BLOCK)
            variable.span = gf_token_site(name);
        if (!flatten(l, variable, member->type))
            return false;
    }
    return true;
}

static bool flatten_elements(lister *l, gf_glsl_variable array, gf_type type)
{
    int length = type.dimensions->length;
    type.dimensions++;
    type.rank--;
    for (int i = 0; i < length; i++) {
        gf_glsl_variable element = array;
        element.name = gf_arena_format(l->arena, "%s[%d]", array.name, i);
        element.driver_name =
            gf_arena_format(l->arena, "%s[%d]", array.driver_name, i);
        if (!flatten(l, element, type))
            return false;
    }
    return true;
}

static bool flatten(lister *l, gf_glsl_variable variable, gf_type type)
{
    if (variable.name && gf_text_starts(variable.name, "gl_"))
        return true;
    if (++l->visits > 2 * (size_t)GF_GLSL_MAX_VARIABLES ||
        l->list->count >= GF_GLSL_MAX_VARIABLES ||
        l->depth > GF_GLSL_MAX_DIMENSIONS * 4)
        return GF_FAIL(l->diags, GF_DIAG_LIMIT, variable.span,
                       "too many or too deeply nested members: the limit is "
                       "%d uniforms",
                       GF_GLSL_MAX_VARIABLES);
    if (type.rank > 0 && type.dimensions->length == 0) {
        gf_error(l->diags, GF_DIAG_SHADER, variable.span,
                 "cannot tell the size of the array '%s'", variable.name);
        gf_hint(l->diags, "give it as arithmetic on positive whole numbers, "
                          "macros and `const int` values");
        return false;
    }
    if (type.record || type.rank > 1) {
        l->depth++;
        bool done = type.rank > 0 ? flatten_elements(l, variable, type)
                                  : flatten_members(l, variable, type.record);
        l->depth--;
        return done;
    }
    variable.type_name = l->tokens[type.name].word->text;
    variable.array_length = type.rank > 0 ? type.dimensions->length : 0;
    gf_language_describe_type(variable.type_name, &variable);
    *GF_PUSH(l->arena, l->list) = variable;
    return true;
}

/* Nothing can feed a storage block, so its members are of no interest. */
static void list_storage_block(lister *l, gf_glsl_variable variable,
                               const gf_declaration *block)
{
    for (size_t i = 0; i < block->members.count; i++)
        variable.referenced |= block->members.items[i]->uses > 0;
    variable.name = variable.driver_name = l->tokens[block->name].word->text;
    variable.type_name = "buffer";
    gf_language_describe_type(variable.type_name, &variable);
    *GF_PUSH(l->arena, l->list) = variable;
}

static bool list_global(lister *l, const gf_declaration *global)
{
    const gf_token *name = &l->tokens[global->name];
    bool is_block = global->kind == GF_DECLARES_BLOCK;
    gf_type type = is_block ? (gf_type){.record = global} : global->type;
    gf_glsl_variable variable = {
        .location = location_of(l, &global->qualifiers),
        .in_block = type.record && type.record->kind == GF_DECLARES_BLOCK,
        .flat = global->qualifiers.flat,
        .initialised = global->initialiser.begin != 0,
        .referenced = global->uses > 0,
        .span = gf_token_site(name),
    };
    if (!is_block) {
        variable.name = name->word->text;
        variable.driver_name = gf_rewrite_name(
            l->arena, l->shader, variable.in_block ? type.record : global);
    }
    if (!variable.in_block || !global->qualifiers.buffer)
        return flatten(l, variable, type);
    list_storage_block(l, variable, type.record);
    return true;
}

static gf_glsl_variables *list_for(gf_glsl *result,
                                   const gf_declaration *declaration)
{
    const gf_token *tokens = result->tokens->text.tokens;
    bool is_bare_block =
        declaration->kind == GF_DECLARES_BLOCK &&
        gf_token_is(&tokens[tokens[declaration->body].partner + 1], ";");
    if (declaration->depth > 0 ||
        (declaration->kind != GF_DECLARES_VARIABLE && !is_bare_block))
        return NULL;
    const gf_qualifiers *is = &declaration->qualifiers;
    if (is->uniform || is->buffer)
        return &result->uniforms;
    if (is->input)
        return &result->inputs;
    return is->output ? &result->outputs : NULL;
}

static bool list_variables(gf_glsl *result, gf_diags *diags)
{
    gf_glsl_tokens *shader = result->tokens;
    lister l = {.shader = shader,
                .tokens = shader->text.tokens,

                .arena = shader->text.words.arena,
                .diags = diags};
    for (size_t i = 0; i < shader->declarations.count; i++) {
        l.list = list_for(result, shader->declarations.items[i]);
        if (l.list && !list_global(&l, shader->declarations.items[i]))
            return false;
    }
    return true;
}

const gf_glsl *gf_glsl_load(gf_inputs *inputs, const gf_glsl_desc *desc,
                            gf_diags *diags)
{
    gf_glsl_tokens *shader = GF_NEW(&inputs->arena, gf_glsl_tokens);
    shader->stage = desc->stage;
    if (desc->parts.count > 0)
        shader->start.source = desc->parts.items[desc->parts.count - 1];
    if (!gf_preprocess(inputs, desc, &shader->text, diags) ||
        !gf_syntax_parse(shader, diags))
        return NULL;
    gf_values_settle(shader);
    gf_glsl *result = GF_NEW(&inputs->arena, gf_glsl);
    *result = (gf_glsl){.stage = desc->stage,
                        .version = shader->text.version.number,
                        .es = shader->text.version.es,
                        .web = desc->web,
                        .tokens = shader};
    return list_variables(result, diags) ? result : NULL;
}
