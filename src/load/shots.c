#include "load/shots.h"

#include "base/builtin.h"
#include "base/path.h"
#include "base/text.h"
#include "load/load.h"
#include "scene/reader/object.h"

#include <string.h>

enum { MAX_SHOTS = 4096, MAX_FILM_DEPTH = 8 };

#define FADE GF_BUILTIN "shaders/shots/fade.glsl"

typedef struct {
    gf_reader *reader;
    gf_load_options common; /* for each scene */
    gf_shot_use use;
    gf_node *keys;
    gf_string_map names;
    double end_seconds; /* of the last shot, before it is rounded to frames */
    int end_frame;
    int free_frame; /* from which the last shot is seen alone */
} film;

static gf_scope *copy_scope(gf_arena *arena, const gf_scope *scope)
{
    gf_scope *copy = GF_NEW(arena, gf_scope), *outer = NULL;
    *copy = (gf_scope){.document = gf_node_map(arena, scope->document->span),
                       .prefix = "",
                       .size = scope->size,
                       .seed = scope->seed};
    for (size_t i = 0; i < scope->variables.count; i++) {
        const gf_variable *from = &scope->variables.items[i];
        gf_variable variable = {
            from->name,  from->span, from->value,  from->declared,
            from->input, from->gain, from->offset, .implicit = from->implicit};
        if (from->value.scope != scope && !outer)
            outer = copy_scope(arena, from->value.scope);
        variable.value.scope = from->value.scope == scope ? copy : outer;
        gf_scope_add_variable(arena, copy, variable);
    }
    return copy;
}

gf_term gf_shot_given(gf_reader *reader, const gf_shot_use *use)
{
    return (gf_term){use->with.node,
                     copy_scope(reader->arena, use->with.scope)};
}

static void warn_of_idle_keys(gf_reader *reader)
{
    static const char *const keys[] = {
        "defines", "camera",    "light",   "textures", "meshes", "nodes",
        "paths",   "particles", "streams", "buffers",  "groups"};
    for (size_t i = 0; i < GF_COUNT(keys); i++) {
        const gf_entry *entry = gf_node_entry(reader->root->document, keys[i]);
        if (entry)
            gf_error(reader->diags, GF_DIAG_WARNING, entry->key_span,
                     "'%s' does not reach the shots, which each have their own",
                     keys[i]);
    }
}

static gf_load_options common_options(gf_reader *reader,
                                      const gf_load_options *options)
{
    const gf_scene *scene = reader->scene;
    const int scale = options->supersample > 1 ? options->supersample : 1;
    gf_load_options common = *options;
    common.size = (gf_size){0};
    if (gf_label_has(&scene->label, "size"))
        common.size =
            (gf_size){scene->size.width / scale, scene->size.height / scale};
    common.fps = gf_label_has(&scene->label, "fps") ? scene->fps : (gf_rate){0};
    common.duration = 0;
    common.sets = common.defines = (gf_strings){0};
    common.for_test = false;
    common.variant = common.sound = NULL;
    common.perturbation = (gf_perturbation){0};
    common.include_folders = scene->include_folders;
    for (size_t i = 0; i < reader->defines.count; i++)
        *GF_PUSH(reader->arena, &common.defines) = gf_arena_format(
            reader->arena, "%s=%s", reader->defines.items[i].name,
            reader->defines.items[i].value);
    return common;
}

/* Every shot is drawn as the first one is, unless the film has said how. */
static void adopt_header(film *self, const gf_scene *first)
{
    gf_scene *scene = self->reader->scene;
    const int scale =
        self->common.supersample > 1 ? self->common.supersample : 1;
    scene->size = self->reader->root->size = first->size;
    scene->fps = self->common.fps = first->fps;
    scene->alpha = first->alpha;
    self->common.size =
        (gf_size){first->size.width / scale, first->size.height / scale};
    gf_node_put(self->reader->arena, self->keys, "alpha",
                gf_node_number(self->reader->arena, GF_NOWHERE, first->alpha));
}

/* Returns a map to add to, whose values are in the film's scope. */
static gf_node *copy_with(gf_reader *reader, const gf_label *label)
{
    const gf_node *with = gf_node_get(label->node, "with");
    if (!with)
        return gf_node_map(reader->arena, label->span);
    return gf_reader_expect(reader, with, GF_NODE_MAP, "'with'")
               ? gf_node_merge(reader->arena, NULL, with, 0)
               : NULL;
}

static void give(gf_arena *arena, gf_node *with, const char *name,
                 const gf_node *value)
{
    *GF_PUSH(arena, &with->entries) = (gf_entry){name, value->span, value};
}

static gf_node *black_texture(gf_arena *arena, gf_span span)
{
    gf_node *texture = gf_node_map(arena, span);
    gf_node_put(arena, texture, "color", gf_node_text(arena, span, "#000000"));
    return texture;
}

/* Adds the scene to the film, which then owns it. */
static gf_shot *load_shot(film *self, gf_file_ref file, const gf_node *with,
                          gf_load_options options)
{
    gf_reader *reader = self->reader;
    gf_shot_use use = self->use;
    use.with.node = with;
    use.span = file.span;
    options.shot = &use;
    options.keys = gf_node_merge(reader->arena, self->keys, options.keys, 0);
    if (use.depth > MAX_FILM_DEPTH || ++*use.count > MAX_SHOTS) {
        gf_error(reader->diags, GF_DIAG_LIMIT, file.span,
                 "a film may not show itself, be nested over %d deep, or have "
                 "over %d shots and transitions",
                 MAX_FILM_DEPTH, MAX_SHOTS);
        return NULL;
    }
    gf_diags own = {0};
    gf_scene *scene = gf_load(reader->scene->inputs, file.path, &options, &own);
    for (size_t i = 0; i < own.count; i++)
        gf_diags_add_new(reader->diags, &own.items[i]);
    gf_diags_clear(&own);
    if (!scene)
        return NULL;
    gf_shot *shot = GF_PUSH(reader->arena, &reader->scene->shots);
    *shot = (gf_shot){scene, .span = file.span};
    return gf_scene_require_picture(scene, reader->diags) ? shot : NULL;
}

static const char *name_shot(film *self, const gf_shot_desc *desc)
{
    gf_arena *arena = self->reader->arena;
    const char *file = gf_path_name(desc->scene.path);
    file += gf_builtin_is_path(file) ? strlen(GF_BUILTIN) : 0;
    const char *wanted = desc->name
                             ? desc->name
                             : gf_arena_copy(arena, file, strcspn(file, "."));
    const char *name = wanted;
    size_t index = 0;
    for (int n = 2; gf_string_map_get(&self->names, name, &index); n++)
        name = gf_arena_format(arena, "%s_%d", wanted, n);
    if (desc->name && (name != wanted || !name[0] || strpbrk(name, "./"))) {
        gf_error(self->reader->diags, GF_DIAG_BAD_VALUE,
                 gf_label_span(&desc->label, "name"),
                 "'%s' cannot name this shot: it must differ from the others, "
                 "and have no dot or slash",
                 wanted);
        return NULL;
    }
    gf_string_map_put(arena, &self->names, name, 0);
    return name;
}

static void list_passes(gf_reader *reader, gf_shot *shot, const char *name)
{
    gf_scene *scene = reader->scene;
    shot->first_pass = scene->passes.count;
    for (size_t i = 0; i < shot->scene->passes.count; i++) {
        gf_pass *copy = GF_PUSH(reader->arena, &scene->passes);
        *copy = shot->scene->passes.items[i];
        copy->label.name =
            gf_arena_format(reader->arena, "%s/%s", name, copy->label.name);
    }
}

static bool give_light(gf_reader *reader, const gf_shot_desc *desc,
                       gf_node *with)
{
    const gf_node *light = gf_node_get(desc->label.node, "light");
    if (light && !gf_object_check_keys(reader, light, &gf_light_schema))
        return false;
    for (size_t i = 0; light && i < light->entries.count; i++)
        give(reader->arena, with,
             gf_arena_format(reader->arena, "light.%s",
                             light->entries.items[i].key),
             light->entries.items[i].value);
    return true;
}

static gf_shot *load_scene(film *self, const gf_shot_desc *desc)
{
    gf_reader *reader = self->reader;
    gf_arena *arena = reader->arena;
    gf_load_options options = self->common;
    gf_node *with = copy_with(reader, &desc->label);
    const gf_term dialect =
        gf_term_get((gf_term){desc->label.node, reader->root}, "dialect");
    int choice = GF_DIALECT_AUTO;
    if (!with || !give_light(reader, desc, with) ||
        (dialect.node && !gf_reader_choice(reader, dialect, gf_dialect_names,
                                           "'dialect'", &choice)))
        return NULL;
    options.dialect = (gf_dialect)choice;
    gf_node *keys = gf_node_map(arena, desc->label.span);
    if (gf_label_has(&desc->label, "seed"))
        gf_node_put(arena, keys, "seed",
                    gf_node_text(arena, GF_NOWHERE, "%d", desc->seed));
    options.keys = keys;
    return load_shot(self, desc->scene, with, options);
}

static size_t find_texture(const gf_scene *scene, const gf_node *texture)
{
    for (size_t i = 0; i < scene->textures.count; i++) {
        if (gf_node_get(scene->textures.items[i].label.node, "color") ==
            gf_node_get(texture, "color"))
            return i;
    }
    return SIZE_MAX;
}

/* Colours must be weighted by their alpha to be mixed. A gl-transition knows
 * nothing of that, so it is given them so, and its result is taken so. */
static void mix_premultiplied(gf_scene *scene)
{
    gf_pass *pass = scene->passes.items;
    if (!scene->alpha || scene->passes.count > 1 ||
        gf_path_is_scene(scene->path))
        return;
    const gf_uniforms *uniforms = &pass->draws.items->uniforms;
    for (size_t i = 0; i < uniforms->count; i++)
        uniforms->items[i].image.premultiplied_copy |=
            uniforms->items[i].kind == GF_UNIFORM_IMAGE;
    pass->premultiplied = true;
    pass->targets->format = GF_FORMAT_RGBA32F;
}

static bool add_transition(film *self, const gf_transition_desc *desc,
                           int first_frame, const char *shot_name)
{
    gf_reader *reader = self->reader;
    gf_arena *arena = reader->arena;
    const gf_term effect = gf_term_follow(
        gf_term_get((gf_term){desc->label.node, reader->root}, "effect"));
    gf_file_ref file = {FADE, desc->label.span};
    const bool fades =
        !effect.node ||
        (effect.node->text && gf_text_equals(effect.node->text, "fade"));
    gf_node *with = copy_with(reader, &desc->label);
    if (!with || (!fades && !gf_reader_file(reader, effect, &file)))
        return false;

    gf_load_options options = self->common;
    const int frames = self->end_frame - first_frame;
    options.duration = gf_rate_seconds(options.fps, frames);
    options.dialect = GF_DIALECT_TRANSITION;
    options.keys = NULL;
    const gf_node *from = black_texture(arena, file.span),
                  *to = black_texture(arena, file.span);
    if (gf_node_get(with, "from") || gf_node_get(with, "to"))
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, with->span,
                       "'from' and 'to' are the two shots, and cannot be set");
    give(arena, with, "from", from);
    give(arena, with, "to", to);
    if (!gf_node_get(with, "progress"))
        give(arena, with, "progress",
             gf_node_text(arena, file.span, "clock.seconds/clock.duration"));
    gf_shot *shot = load_shot(self, file, with, options);
    if (!shot)
        return false;
    mix_premultiplied(shot->scene);
    shot->transition = true;
    shot->first_frame = first_frame;
    shot->frame_count = frames;
    shot->from_texture = find_texture(shot->scene, from);
    shot->to_texture = find_texture(shot->scene, to);
    list_passes(reader, shot,
                gf_arena_format(arena, "%s/transition", shot_name));
    return true;
}

/* Times are summed before they are rounded, so that no error builds up. */
static bool place(film *self, const gf_shot_desc *desc, gf_shot *shot,
                  double *end_seconds)
{
    gf_diags *diags = self->reader->diags;
    const gf_rate fps = self->reader->scene->fps;
    const gf_span joint = gf_label_span(&desc->transition.label, "duration");
    const double duration = gf_label_has(&desc->label, "duration")
                                ? desc->duration
                                : shot->scene->duration - desc->start;
    const double start = self->end_seconds - desc->transition.duration;
    if (desc->transition.label.node && !self->end_frame)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, desc->transition.label.span,
                       "the first shot has no shot before it to overlap");
    if (start < 0 || gf_rate_frame(fps, start) < self->free_frame)
        return GF_FAIL(
            diags, GF_DIAG_BAD_VALUE, joint,
            "this transition is longer than the %g seconds that are "
            "left of the shot before it",
            gf_rate_seconds(fps, self->end_frame - self->free_frame));
    if (duration <= 0)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE,
                       gf_label_span(&desc->label, "start"),
                       "the scene ends at %g seconds, so give this shot a "
                       "'duration'",
                       shot->scene->duration);
    *end_seconds = start + duration;
    const int end = gf_rate_frame(fps, *end_seconds);
    shot->first_frame = gf_rate_frame(fps, start);
    shot->frame_count = end - shot->first_frame;
    shot->start_frame = gf_rate_frame(fps, desc->start);
    if (end > GF_MAX_FRAMES || shot->start_frame > GF_MAX_FRAMES)
        return GF_FAIL(diags, GF_DIAG_LIMIT, desc->label.span,
                       "this shot is past the limit of %d frames",
                       GF_MAX_FRAMES);
    if (end < self->end_frame)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, joint,
                       "this transition is longer than its shot, of %g seconds",
                       duration);
    return shot->frame_count > 0 ||
           GF_FAIL(diags, GF_DIAG_BAD_VALUE,
                   gf_label_span(&desc->label, "duration"),
                   "this shot is shorter than a frame, and would not be seen");
}

static bool add_shot(film *self, gf_term term)
{
    gf_reader *reader = self->reader;
    gf_shot_desc desc = {0};
    reader->random_name = "shot";
    if (!gf_object_read(reader, term, &gf_shot_schema, &desc))
        return false;
    const char *name = name_shot(self, &desc);
    gf_shot *shot = name ? load_scene(self, &desc) : NULL;
    if (!shot)
        return false;
    if (!self->end_frame)
        adopt_header(self, shot->scene);
    double end_seconds = 0;
    if (!place(self, &desc, shot, &end_seconds))
        return false;
    list_passes(reader, shot, name);
    const int first = shot->first_frame, end = first + shot->frame_count;
    /* One that is too short for a frame is a cut, and is loaded for its errors.
     */
    if (desc.transition.label.node &&
        !add_transition(self, &desc.transition, first, name))
        return false;
    self->free_frame = self->end_frame;
    self->end_frame = end;
    self->end_seconds = end_seconds;
    return true;
}

bool gf_shots_read(gf_reader *reader, const gf_load_options *options)
{
    gf_scene *scene = reader->scene;
    const gf_term shots = {gf_node_get(scene->label.node, "shots"),
                           reader->root};
    const gf_entry *passes = gf_node_entry(scene->label.node, "passes");
    if (passes)
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, passes->key_span,
                       "a scene has 'shots' or 'passes', but not both");
    if (shots.node->kind != GF_NODE_LIST || !shots.node->entries.count)
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, shots.node->span,
                       "'shots' must be a list of at least one shot");
    warn_of_idle_keys(reader);
    size_t count = 0;
    film self = {reader, common_options(reader, options),
                 options->shot ? *options->shot
                               : (gf_shot_use){.count = &count},
                 .keys = gf_node_map(reader->arena, GF_NOWHERE)};
    self.use.with.scope = reader->root;
    self.use.depth++;
    if (gf_label_has(&scene->label, "alpha"))
        gf_node_put(reader->arena, self.keys, "alpha",
                    gf_node_number(reader->arena, GF_NOWHERE, scene->alpha));
    for (size_t i = 0; i < shots.node->entries.count; i++) {
        if (!add_shot(&self, gf_term_item(shots, i)))
            return false;
    }
    *GF_PUSH(reader->arena, &scene->passes) =
        (gf_pass){{"film", .span = shots.node->span},
                  .size = scene->size,
                  .scale = 1,
                  .target_count = 1,
                  .samples = 1};
    if (!gf_label_has(&scene->label, "duration"))
        scene->duration = gf_rate_seconds(scene->fps, self.end_frame);
    return true;
}
