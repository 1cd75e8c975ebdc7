/* The way through the compiler, and questions about a loaded stage. */
#include "base/text.h"
#include "glsl/module.h"
#include "glsl/passes/define/flat_samplers.h"
#include "glsl/passes/passes.h"
#include "glsl/passes/vulkan/vulkan.h"
#include "glsl/preprocess/vulkan.h"

const char *const gf_stage_names[] = {
    "vertex",   "fragment", "tessellation control", "tessellation evaluation",
    "geometry", "compute"};

static bool report(const gf_glsl_module *module, const gf_unit *unit,
                   gf_diags *diags)
{
    if (unit->errors.count && !gf_module_explain_foreign(module, diags)) {
        for (size_t i = 0; i < unit->errors.count; i++)
            gf_module_diagnose(module, &unit->errors.items[i], diags);
    }
    return !unit->errors.count;
}

/* Makes a copy, since the list is the caller's. */
static void define_vulkan(gf_arena *arena, gf_defines *defines)
{
    gf_defines all = {0};
    *GF_PUSH(arena, &all) = (gf_define){GF_VULKAN_MACRO, "100"};
    for (size_t i = 0; i < defines->count; i++)
        *GF_PUSH(arena, &all) = defines->items[i];
    *defines = all;
}

bool gf_module_preprocess(gf_inputs *inputs, gf_glsl_module *module,
                          gf_diags *diags)
{
    const bool read =
        gf_preprocess(inputs, &module->desc, &module->text, diags);
    if (module->text.vulkan || !gf_vulkan_is_needed(&module->text))
        return read;
    define_vulkan(&inputs->arena, &module->desc.defines);
    gf_diags_clear(diags);
    return gf_preprocess(inputs, &module->desc, &module->text, diags);
}

static void lower_vulkan(gf_glsl_module *module)
{
    gf_unit *unit = &module->unit;
    gf_vulkan_lower_interface(unit);
    if (!unit->errors.count)
        module->separate =
            gf_vulkan_combine_samplers(unit, module->text.nonuniform);
}

static const gf_glsl *load(gf_inputs *inputs, gf_glsl_module *module,
                           gf_glsl_constants constants, gf_diags *diags)
{
    const gf_glsl_desc *desc = &module->desc;
    module->parts = desc->parts;
    module->unit.stage = desc->stage;
    gf_diags own = {0};
    const bool read = gf_module_preprocess(inputs, module, &own);
    if (!read &&
        (module->text.vulkan || !gf_module_explain_foreign(module, diags)))
        gf_diags_add_all(diags, &own);
    gf_diags_clear(&own);
    module->unit =
        (gf_unit){&inputs->arena,
                  &module->text.words,
                  desc->stage,
                  module->text.target_version,
                  .has_extensions = module->text.extensions.count > 0,
                  .vulkan = module->text.vulkan,
                  .specialisations = constants};
    if (!read || (!gf_parse_unit(&module->unit, module->text.tokens) &&
                  !report(module, &module->unit, diags)))
        return NULL;
    if (module->text.vulkan)
        lower_vulkan(module);
    gf_define_flat_samplers(&module->unit);
    gf_glsl *shader = GF_NEW(&inputs->arena, gf_glsl);
    *shader = (gf_glsl){.stage = desc->stage,
                        .version = module->text.version.number,
                        .es = module->text.version.es,
                        .web = desc->web,
                        .vulkan = module->text.vulkan,
                        .module = module};
    if (!gf_glsl_reflect(shader, diags))
        return NULL;
    *GF_PUSH(&inputs->arena, module->variants) = shader;
    return shader;
}

const gf_glsl *gf_glsl_load(gf_inputs *inputs, const gf_glsl_desc *desc,
                            gf_diags *diags)
{
    gf_glsl_module *module = GF_NEW(&inputs->arena, gf_glsl_module);
    module->desc = *desc;
    module->desc.parts = (gf_sources){0};
    for (size_t i = 0; i < desc->parts.count; i++)
        *GF_PUSH(&inputs->arena, &module->desc.parts) = desc->parts.items[i];
    module->variants = GF_NEW(&inputs->arena, gf_glsl_list);
    return load(inputs, module, (gf_glsl_constants){0}, diags);
}

static bool has_constants(const gf_unit *unit, gf_glsl_constants constants)
{
    bool same = unit->specialisations.count == constants.count;
    for (size_t i = 0; same && i < constants.count; i++) {
        const double *own =
            gf_unit_specialisation(unit, constants.items[i].name);
        same = own && *own == *constants.items[i].values;
    }
    return same;
}

const gf_glsl *gf_glsl_specialise(gf_inputs *inputs, const gf_glsl *shader,
                                  gf_glsl_constants constants, gf_diags *diags)
{
    gf_glsl_list *variants = shader->module->variants;
    for (size_t i = 0; i < variants->count; i++) {
        const gf_glsl *known = variants->items[i];
        if (known->vulkan && has_constants(&known->module->unit, constants))
            return known;
    }
    gf_glsl_module *module = GF_NEW(&inputs->arena, gf_glsl_module);
    module->desc = shader->module->desc;
    define_vulkan(&inputs->arena, &module->desc.defines);
    module->variants = variants;
    return load(inputs, module, constants, diags);
}

static const gf_word *find_word(const gf_glsl *shader, const char *text)
{
    return gf_words_find(&shader->module->text.words, text);
}

bool gf_glsl_mentions(const gf_glsl *shader, const char *identifier)
{
    const gf_word *word = find_word(shader, identifier);
    return word && word->mentioned;
}

bool gf_glsl_writes_depth(const gf_glsl *shader)
{
    return gf_glsl_mentions(shader, "gl_FragDepth") ||
           gf_glsl_mentions(shader, "gl_FragDepthEXT");
}

gf_span gf_glsl_find(const gf_glsl *shader, const char *identifier)
{
    const gf_preprocessed *text = &shader->module->text;
    const gf_word *word = find_word(shader, identifier);
    for (size_t i = 0; word && i < text->count; i++) {
        if (text->tokens[i].word == word)
            return gf_token_site(&text->tokens[i]);
    }
    return GF_NOWHERE;
}

unsigned gf_glsl_subscripts(const gf_glsl *shader, const char *identifier)
{
    return gf_glsl_mentions(shader, identifier)
               ? gf_ast_subscripts(shader->module->unit.root, identifier)
               : 0;
}

bool gf_glsl_defines_function(const gf_glsl *shader, const char *name)
{
    const gf_word *word = find_word(shader, name);
    const gf_symbol *function = word ? word->function : NULL;
    while (function && !function->definition)
        function = function->hidden;
    return function != NULL;
}

static void check_main(const gf_glsl *shader, gf_unit *unit)
{
    if (unit->main)
        return;
    const bool hosted = gf_glsl_defines_function(shader, "mainImage") ||
                        gf_glsl_defines_function(shader, "transition");
    unit->errors.count *= !hosted; /* they would be about the host's names */
    gf_unit_fail(unit, NULL, "the %s shader has no main()",
                 gf_stage_names[shader->stage])
        ->hint = hosted ? "it was written for another host; in a scene, name "
                          "it with `effect:` in place of `fragment:`"
                        : "a shader starts at `void main() { ... }`; a file of "
                          "functions alone is for #include";
}

static const char *write_directives(const gf_preprocessed *source,
                                    gf_arena *arena)
{
    gf_text text = {0};
    for (size_t i = 0; i < source->extensions.count; i++)
        gf_text_format(&text, "\n#extension %s : %s",
                       source->extensions.items[i].name.word->text,
                       source->extensions.items[i].behaviour);
    return gf_text_finish(&text, arena);
}

gf_unit gf_module_copy_unit(const gf_glsl_module *module, gf_arena *arena)
{
    gf_unit unit = module->unit;
    unit.arena = arena;
    /* So that these lists are copied before they grow. */
    unit.instances.capacity = unit.errors.capacity = 0;
    if (unit.main && !unit.errors.count) {
        unit.root = gf_ast_clone(&unit, unit.root);
        unit.library = gf_ast_clone(&unit, unit.library);
    }
    return unit;
}

static bool emit_stage(gf_arena *arena, const gf_glsl_emit_desc *desc,
                       gf_flat_uniforms *flat_uniforms, const gf_glsl *shader,
                       gf_glsl_program *program, gf_diags *diags)
{
    const gf_glsl_module *module = shader->module;
    gf_arena scratch = {0};
    gf_unit unit = gf_module_copy_unit(module, &scratch);
    check_main(shader, &unit);
    if (!unit.errors.count) {
        gf_pass_context context = {&unit,
                                   desc,
                                   shader->web,
                                   .defines = module->desc.defines,
                                   .flat_uniforms = flat_uniforms,
                                   .probe_from = program->probe_from};
        gf_passes_run(&context);
        program->guarded |= context.guarded;
        if (shader->stage == GF_STAGE_FRAGMENT) {
            program->size = unit.main->inlined_size;
            program->screen = context.screen;
            program->probe_from = context.probe_from;
        }
    }
    const bool emitted = report(module, &unit, diags);
    if (emitted) {
        program->map->stages[shader->stage].module = module;
        program->map->stages[shader->stage].printout = gf_print_unit(
            &unit, write_directives(&module->text, &scratch), arena);
        program->text[shader->stage] =
            program->map->stages[shader->stage].printout.text;
    }
    gf_arena_clear(&scratch);
    return emitted;
}

bool gf_glsl_emit(gf_inputs *inputs, const gf_glsl_emit_desc *desc,
                  gf_glsl_program *program, gf_diags *diags)
{
    static const gf_stage pipeline[GF_STAGE_COUNT] = {
        GF_STAGE_VERTEX,   GF_STAGE_TESS_CONTROL, GF_STAGE_TESS_EVALUATION,
        GF_STAGE_GEOMETRY, GF_STAGE_FRAGMENT,     GF_STAGE_COMPUTE};
    *program = (gf_glsl_program){.map = GF_NEW(&inputs->arena, gf_glsl_map)};
    gf_flat_uniforms flat_uniforms = {.arena = &inputs->arena};
    /* Backwards, since a generated vertex stage repeats the fragment's faults.
     * Instrumentation follows values from one stage to the next. */
    for (size_t n = 0; n < GF_STAGE_COUNT; n++) {
        const gf_stage i =
            pipeline[desc->instrumentation ? n : GF_STAGE_COUNT - 1 - n];
        if (desc->stages[i] && !emit_stage(&inputs->arena, desc, &flat_uniforms,
                                           desc->stages[i], program, diags))
            return false;
    }
    return true;
}
