#include "world/models/gltf/animations.h"

#include "base/spell.h"
#include "base/text.h"
#include "world/models/gltf/accessor.h"

#include <stdlib.h>
#include <string.h>

enum { TRANSLATION = 1, ROTATION, SCALE, WEIGHTS, POINTER, NAMES_SHOWN = 12 };

static void read_keys(gf_gltf *gltf, const json_t *sampler, bool scalars,
                      gf_channel *channel)
{
    static const char *const kinds[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    const size_t width = scalars ? 1 : channel->width;
    const gf_gltf_values times = gf_gltf_read(gltf, sampler, "input", 1, 1);
    const gf_gltf_values values =
        gf_gltf_read(gltf, sampler, "output", width, width);
    channel->interpolation =
        (gf_interpolation)gf_gltf_choice(gltf, sampler, "interpolation", kinds);
    channel->times = times.values;
    channel->values = values.values;
    channel->key_count = times.count;
    const size_t needed =
        times.count * channel->width / width *
        (channel->interpolation == GF_INTERPOLATION_CUBIC ? 3 : 1);
    if (!times.values)
        gf_gltf_fail(gltf, sampler, "input", "is missing");
    if (values.count != needed)
        gf_gltf_fail(gltf, sampler, "output",
                     "has %zu elements, and its %zu keys need %zu",
                     values.count, times.count, needed);
    for (size_t i = 1; times.values && i < times.count; i++) {
        if (times.values[i] < times.values[i - 1])
            gf_gltf_fail(gltf, sampler, "input", "goes back in time at key %zu",
                         i);
    }
}

static void read_channel(gf_gltf *gltf, const json_t *json,
                         const json_t *samplers, gf_rig *rig)
{
    static const char *const paths[] = {
        "", "translation", "rotation", "scale", "weights", "pointer", NULL};
    const json_t *target = gf_gltf_object(gltf, json, "target");
    const int path = gf_gltf_choice(gltf, target, "path", paths);
    const gf_gltf_item item = gf_gltf_follow(gltf, target, "node", "nodes");
    const size_t sampler = gf_gltf_size(gltf, json, "sampler", GF_GLTF_NONE);
    if (!path)
        gf_gltf_fail(gltf, json, "target.path", "is missing");
    if (path == POINTER && !gltf->failed) {
        gf_gltf_fail(gltf, json, NULL,
                     "uses KHR_animation_pointer, which is not supported");
        gf_hint(gltf->diags, "`animation: none` draws the model at rest");
    }
    if (sampler >= json_array_size(samplers))
        gf_gltf_fail(gltf, json, "sampler", "is %zu, but there are %zu",
                     sampler, json_array_size(samplers));
    if (gltf->failed || !item.json)
        return;
    gf_rig_node *node = &rig->nodes[item.index];
    if (path == WEIGHTS ? !node->weight_count : node->has_matrix) {
        gf_gltf_fail(gltf, target, NULL, "names a node that has %s",
                     path == WEIGHTS ? "no morph targets" : "a matrix");
        return;
    }
    float *const targets[] = {[TRANSLATION] = node->translation,
                              [ROTATION] = node->rotation,
                              [SCALE] = node->scale,
                              [WEIGHTS] = node->weights};
    gf_channel *channel = GF_PUSH(&rig->arena, &rig->channels);
    *channel = (gf_channel){.target = targets[path],
                            .width = path == WEIGHTS    ? node->weight_count
                                     : path == ROTATION ? 4
                                                        : 3,
                            .rotation = path == ROTATION};
    *(path == WEIGHTS ? &node->morphs : &node->moves) = true;
    read_keys(gltf, gf_gltf_element(gltf, samplers, sampler), path == WEIGHTS,
              channel);
}

static void read_animation(gf_gltf *gltf, const json_t *json, gf_rig *rig)
{
    const json_t *channels = gf_gltf_array(gltf, json, "channels");
    const json_t *samplers = gf_gltf_array(gltf, json, "samplers");
    const size_t first = rig->channels.count;
    for (size_t i = 0; !gltf->failed && i < json_array_size(channels); i++)
        read_channel(gltf, gf_gltf_element(gltf, channels, i), samplers, rig);
    float duration = 0;
    for (size_t i = first; !gltf->failed && i < rig->channels.count; i++) {
        const gf_channel *channel = &rig->channels.items[i];
        duration = fmaxf(duration, channel->times[channel->key_count - 1]);
    }
    for (size_t i = first; i < rig->channels.count; i++)
        rig->channels.items[i].duration = duration;
}

static const char *name_of(gf_gltf *gltf, const json_t *all, size_t index)
{
    const char *name =
        gf_gltf_text(gltf, gf_gltf_element(gltf, all, index), "name");
    return name ? name : gf_arena_format(&gltf->arena, "%zu", index);
}

static void report_unknown(gf_gltf *gltf, const gf_mesh *mesh,
                           const json_t *all, const char *name)
{
    gf_text names = {0};
    gf_spell spell = {.word = name};
    for (size_t i = 0; i < json_array_size(all); i++) {
        gf_spell_offer(&spell, name_of(gltf, all, i));
        if (i <= NAMES_SHOWN)
            gf_text_format(&names, "%s%s", i ? ", " : "",
                           i < NAMES_SHOWN ? name_of(gltf, all, i) : "...");
    }
    gf_error(gltf->diags, GF_DIAG_UNKNOWN_NAME,
             gf_label_span(&mesh->label, "animation"),
             "'%s' has no animation named '%s'", gltf->file.path, name);
    if (!gf_spell_hint(&spell, gltf->diags))
        gf_hint(gltf->diags, "it has %s", names.length ? names.bytes : "none");
    gf_text_clear(&names);
    gltf->failed = true;
}

/* A name in the file comes before what the same word otherwise means. */
static void read_named(gf_gltf *gltf, const gf_mesh *mesh, const json_t *all,
                       const char *name, gf_rig *rig)
{
    const size_t count = json_array_size(all);
    size_t first = 0;
    while (first < count && !gf_text_equals(name, name_of(gltf, all, first)))
        first++;
    if (first == count && gf_text_equals(name, "none"))
        return;
    if (first == count && *name && !name[strspn(name, "0123456789")])
        first = strtoul(name, NULL, 10);
    const bool every = first >= count && gf_text_equals(name, "all");
    if (first >= count && !every && !gltf->failed)
        report_unknown(gltf, mesh, all, name);
    for (size_t i = 0; !gltf->failed && i < count; i++) {
        if (every || i == first)
            read_animation(gltf, gf_gltf_element(gltf, all, i), rig);
    }
}

bool gf_gltf_read_animations(gf_gltf *gltf, const gf_mesh *mesh, gf_rig *rig)
{
    const json_t *all = gf_gltf_array(gltf, gltf->root, "animations");
    if (!gf_label_has(&mesh->label, "animation") && json_array_size(all))
        read_animation(gltf, gf_gltf_element(gltf, all, 0), rig);
    for (size_t i = 0; !gltf->failed && i < mesh->animation.count; i++)
        read_named(gltf, mesh, all, mesh->animation.items[i], rig);
    return !gltf->failed;
}
