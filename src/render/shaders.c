#include "render/shaders.h"

#include "base/text.h"
#include "render/specialise.h"
#include "render/standard_vertex.h"

static bool same_parts(const gf_sources *a, const gf_sources *b)
{
    if (a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++) {
        const gf_source *x = a->items[i], *y = b->items[i];
        /* The path matters, since includes are found beside it. */
        if (x != y &&
            (x->length != y->length || !gf_text_equals(x->path, y->path) ||
             !gf_text_equals(x->text, y->text)))
            return false;
    }
    return true;
}

static bool same_defines(const gf_defines *a, const gf_defines *b)
{
    if (a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++) {
        if (!gf_text_equals(a->items[i].name, b->items[i].name) ||
            !gf_text_equals(a->items[i].value, b->items[i].value))
            return false;
    }
    return true;
}

bool gf_shaders_are_equal(const gf_glsl_desc *a, const gf_glsl_desc *b)
{
    return a->stage == b->stage && a->web == b->web &&
           same_parts(&a->parts, &b->parts) &&
           same_defines(&a->defines, &b->defines);
}

static const gf_glsl *load(gf_shaders *shaders, const gf_glsl_desc *desc,
                           gf_diags *diags)
{
    for (size_t i = 0; i < shaders->loaded.count; i++) {
        const gf_loaded_shader *known = &shaders->loaded.items[i];
        if (gf_shaders_are_equal(&known->desc, desc))
            return known->shader;
    }
    const gf_glsl *shader = gf_glsl_load(shaders->scene->inputs, desc, diags);
    *GF_PUSH(shaders->arena, &shaders->loaded) =
        (gf_loaded_shader){*desc, shader};
    return shader;
}

static const gf_glsl *load_own(gf_shaders *shaders, const gf_draw *draw,
                               gf_stage stage, gf_diags *diags)
{
    const gf_glsl_desc desc = gf_scene_shader(shaders->scene, draw, stage);
    return load(shaders, &desc, diags);
}

static const gf_glsl *load_standard(gf_shaders *shaders, const gf_draw *draw,
                                    const gf_glsl *next, gf_diags *diags)
{
    const bool plain =
        draw->kind == GF_DRAW_MESH && !draw->attributes.count && !draw->lenient;
    if (plain && shaders->plain_next == next)
        return shaders->plain_vertex;
    const gf_source *source =
        gf_standard_vertex_write(shaders->arena, next, draw, diags);
    if (!source)
        return NULL;
    gf_glsl_desc desc = {.stage = GF_STAGE_VERTEX};
    *GF_PUSH(shaders->arena, &desc.parts) = source;
    const gf_glsl *vertex = load(shaders, &desc, diags);
    if (plain) {
        shaders->plain_vertex = vertex;
        shaders->plain_next = next;
    }
    return vertex;
}

bool gf_shaders_load(gf_shaders *shaders, const gf_draw *draw,
                     gf_stages *stages, gf_diags *diags)
{
    *stages = (gf_stages){0};
    bool loaded = true;
    for (gf_stage stage = GF_STAGE_COUNT; stage-- > 0;) {
        if (!draw->stages[stage].count)
            continue;
        stages->stages[stage] = load_own(shaders, draw, stage, diags);
        loaded &= stages->stages[stage] != NULL;
    }
    if (loaded && !stages->vertex && !stages->compute) {
        stages->vertex = load_standard(
            shaders, draw,
            stages->geometry ? stages->geometry : stages->fragment, diags);
        loaded = stages->vertex != NULL;
    }
    return loaded &&
           gf_stages_specialise(shaders->scene->inputs, draw, stages, diags);
}
