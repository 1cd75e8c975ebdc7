#include "render/versions.h"

#include "base/builtin.h"
#include "base/text.h"
#include "gl/shader.h"
#include "glsl/stated.h"
#include "render/shaders.h"

static bool is_blamed(const gf_diags *diags, const gf_diag *fault)
{
    for (size_t i = 0; fault->path && i < diags->count; i++) {
        const gf_diag *known = &diags->items[i];
        if (known->code == GF_DIAG_SHADER && known->line == fault->line &&
            known->column == fault->column && known->path &&
            gf_text_equals(known->path, fault->path))
            return true;
    }
    return false;
}

static bool report(const gf_versions_desc *desc, const gf_glsl_stated *stated,
                   const char *log, gf_diags *diags)
{
    gf_diags faults = {0};
    gf_glsl_stated_report(stated, log, &faults);
    /* What follows a mistake that is known may be only its echo. */
    for (size_t i = 0; i < faults.count && !is_blamed(diags, &faults.items[i]);
         i++) {
        gf_diag fault = faults.items[i];
        fault.code = desc->only_warn ? GF_DIAG_WARNING : GF_DIAG_SHADER;
        fault.message = gf_arena_format(&faults.arena, "not valid %s: %s",
                                        stated->language, fault.message);
        fault.hint = "an engine that follows this #version will refuse the "
                     "shader; `lenient: true` in its pass waives the check";
        gf_diags_add_new(diags, &fault);
    }
    const bool valid = desc->only_warn || !faults.count;
    gf_diags_clear(&faults);
    return valid;
}

/* Our own message is the better one for what is wrong in any version. */
static bool report_malformed(gf_inputs *inputs, const gf_glsl_desc *shader,
                             gf_diags *diags)
{
    gf_diags own = {0};
    gf_glsl_emit_desc desc = {.as_written = true};
    desc.stages[shader->stage] = gf_glsl_load(inputs, shader, &own);
    gf_glsl_program program;
    const bool malformed = !desc.stages[shader->stage] ||
                           !gf_glsl_emit(inputs, &desc, &program, &own);
    for (size_t i = 0; malformed && i < own.count; i++)
        gf_diags_add_new(diags, &own.items[i]);
    gf_diags_clear(&own);
    return malformed;
}

static bool check_shader(const gf_versions_desc *desc, gf_inputs *inputs,
                         const gf_glsl_desc *shader, gf_diags *diags)
{
    gf_glsl_stated stated;
    if (!gf_glsl_state(inputs, shader, &stated))
        return true;
    gf_worker_step(desc->worker, "compiling a shader as %s", stated.language);
    const char *log = gf_gl_shader_validate(desc->gl, stated.stage,
                                            stated.program.text[stated.stage],
                                            &inputs->arena);
    if (!log)
        return true;
    if (gf_diags_failed(diags) && report_malformed(inputs, shader, diags))
        return false;
    if (!gf_gl_shader_validate(desc->gl, stated.stage, stated.minimal,
                               &inputs->arena))
        return report(desc, &stated, log, diags);
    gf_error(diags, GF_DIAG_WARNING, stated.version_span,
             "this driver lacks %s, so the shader is not held to it",
             stated.language);
    return true;
}

static bool is_built_in(const gf_sources *parts)
{
    for (size_t i = 0; i < parts->count; i++) {
        if (!gf_builtin_is_path(parts->items[i]->path))
            return false;
    }
    return true;
}

typedef GF_LIST(gf_glsl_desc) shader_list;

static void list_shaders(const gf_scene *scene, const gf_draw *draw,
                         shader_list *list)
{
    for (gf_stage stage = 0; stage < GF_STAGE_COUNT; stage++) {
        gf_glsl_desc shader = gf_scene_shader(scene, draw, stage);
        shader.web = draw->version_rule == GF_VERSION_AS_WEBGL;
        bool wanted = draw->version_rule != GF_VERSION_WAIVED &&
                      !is_built_in(&shader.parts);
        for (size_t i = 0; wanted && i < list->count; i++)
            wanted = !gf_shaders_are_equal(&list->items[i], &shader);
        if (wanted)
            *GF_PUSH(&scene->inputs->arena, list) = shader;
    }
}

bool gf_versions_check(const gf_versions_desc *desc, const gf_scene *scene,
                       gf_diags *diags)
{
    /* A film's own passes are only copies, for their names. */
    bool valid = true;
    for (size_t i = 0; i < scene->shots.count; i++)
        valid &= gf_versions_check(desc, scene->shots.items[i].scene, diags);
    shader_list list = {0};
    for (size_t p = 0; !scene->shots.count && p < scene->passes.count; p++) {
        const gf_pass *pass = &scene->passes.items[p];
        for (size_t d = 0; d < pass->draws.count; d++)
            list_shaders(scene, &pass->draws.items[d], &list);
    }
    for (size_t i = 0; i < list.count; i++)
        valid &= check_shader(desc, scene->inputs, &list.items[i], diags);
    return valid;
}
