#include "load/load.h"

#include "base/builtin.h"
#include "base/path.h"
#include "base/text.h"
#include "load/adopt.h"
#include "load/document.h"
#include "load/expand.h"
#include "load/overrides.h"
#include "load/passes.h"
#include "load/shots.h"
#include "scene/passes/uniform.h"
#include "scene/reader/field.h"
#include "scene/reader/object.h"
#include "scene/values/value.h"

#include <string.h>
#include <sys/param.h>

static void suggest_built_in(gf_reader *reader, const char *path)
{
    if (!gf_file_exists(path) &&
        gf_builtin_find(
            gf_arena_format(reader->arena, GF_BUILTIN "scenes/%s.yaml", path)))
        gf_hint(reader->diags, "the built-in scene is builtin:%s", path);
}

static void add_folders(gf_reader *reader, const gf_strings *folders)
{
    for (size_t i = 0; i < folders->count; i++)
        *GF_PUSH(reader->arena, &reader->scene->include_folders) =
            folders->items[i];
}

static gf_import_desc describe_import(gf_reader *reader,
                                      const gf_load_options *options)
{
    gf_import_desc import = {
        .dialect = options->dialect,
        .size = options->size,
        .include_folders = options->include_folders,
        .media_folder = options->media_folder,
        .placeholders = options->placeholders,
    };
    gf_overrides_add_defines(reader->arena, &options->defines, &import.defines);
    /* A bare shader has no size of its own to wait for. */
    gf_scene defaults = {0};
    if (!import.size.width &&
        gf_object_read_key(reader, (gf_term){NULL, reader->root},
                           &gf_scene_schema, "size", &defaults))
        import.size = defaults.size;
    if (options->supersample > 1) {
        import.size.width *= options->supersample;
        import.size.height *= options->supersample;
    }
    return import;
}

static bool find_variant(gf_reader *reader, const char *name, gf_term *variant)
{
    const gf_node *test = gf_node_get(reader->root->document, "test");
    *variant = (gf_term){NULL, reader->root};
    if (!name)
        return true;
    variant->node = gf_node_get(gf_node_get(test, "variants"), name);
    if (!variant->node)
        return GF_FAIL(reader->diags, GF_DIAG_UNKNOWN_NAME,
                       reader->root->document->span,
                       "the scene has no test variant '%s'", name);
    const gf_node *params = gf_node_get(variant->node, "params");
    return !params || gf_reader_expect(reader, params, GF_NODE_MAP, "'params'");
}

static bool declare_root(gf_reader *reader, const gf_load_options *options,
                         gf_term given)
{
    gf_scope *root = reader->root;
    gf_term variant;
    if (!find_variant(reader, options->variant, &variant))
        return false;
    given.node = gf_node_merge(
        reader->arena, gf_node_get(variant.node, "params"), given.node, 0);
    root->camera = (gf_term){gf_node_get(root->document, "camera"), root};
    if (!gf_document_declare(reader, root, given))
        return false;

    gf_variable *perturbed =
        options->perturbation.param
            ? gf_scope_variable(root, options->perturbation.param)
            : NULL;
    if (perturbed) {
        perturbed->gain = options->perturbation.gain;
        perturbed->offset = options->perturbation.offset;
    }
    return true;
}

static bool read_keys(gf_reader *reader, const char *const *keys)
{
    const gf_term document = {reader->root->document, reader->root};
    for (; *keys; keys++) {
        reader->random_name = "scene";
        if (!gf_object_read_key(reader, document, &gf_scene_schema, *keys,
                                reader->scene))
            return false;
    }
    return true;
}

static bool count_frames(gf_reader *reader)
{
    gf_scene *scene = reader->scene;
    const int frames = gf_rate_frame(scene->fps, scene->duration);
    scene->frame_count = frames < 1 ? 1 : frames;
    return frames <= GF_MAX_FRAMES ||
           GF_FAIL(reader->diags, GF_DIAG_LIMIT,
                   gf_label_span(&scene->label, "duration"),
                   "the scene has over %d frames", GF_MAX_FRAMES);
}

static bool find_unenlarged_size(gf_reader *reader, const gf_node *as_written)
{
    gf_scene own = {0};
    if (!gf_object_read_key(reader, (gf_term){as_written, reader->root},
                            &gf_scene_schema, "size", &own))
        return false;
    const gf_size size = reader->scene->size;
    reader->unenlarged_size = (gf_size){MIN(size.width, own.size.width),
                                        MIN(size.height, own.size.height)};
    return true;
}

/* These come first, since expressions and random values depend on them. */
static bool read_header(gf_reader *reader, const gf_load_options *options,
                        const gf_node *as_written)
{
    static const char *const keys[] = {"size",  "fps",  "duration",
                                       "alpha", "loop", NULL};
    gf_scene *scene = reader->scene;
    if (!gf_document_read_seed(reader, reader->root))
        return false;
    scene->seed = reader->root->seed;
    if (!read_keys(reader, keys) || !find_unenlarged_size(reader, as_written) ||
        !gf_size_scale(&scene->size,
                       options->supersample > 1 ? options->supersample : 1,
                       gf_label_span(&scene->label, "size"), reader->diags))
        return false;
    reader->root->size = scene->size;
    return count_frames(reader);
}

static bool read_outer_defines(gf_reader *reader,
                               const gf_load_options *options)
{
    gf_term variant;
    if (!find_variant(reader, options->variant, &variant))
        return false;
    const gf_term defines = gf_term_get(variant, "defines");
    if (defines.node && !gf_defines_read(reader, defines, &reader->defines))
        return false;
    gf_overrides_add_defines(reader->arena, &options->defines,
                             &reader->defines);
    return true;
}

/* Reading one member may declare a built-in one, in any section. */
static bool read_sections(gf_reader *reader)
{
    for (bool more = true; more;) {
        more = false;
        for (int section = 0; section < GF_SECTION_PASSES; section++) {
            for (size_t i = 0; i < reader->members[section].count; i++) {
                more |= !reader->members[section].items[i].object;
                if (!gf_member_read(reader, (gf_section)section, i))
                    return false;
            }
        }
    }
    return true;
}

static void store_params(gf_reader *reader)
{
    for (size_t i = 0; i < reader->root->variables.count; i++) {
        gf_variable *variable = &reader->root->variables.items[i];
        if (variable->input || variable->implicit || variable->name[0] == '_')
            continue;
        gf_param param = {.name = variable->name, .span = variable->span};
        if (gf_param_is_numeric(reader, variable)) {
            const char *text = variable->value.node->text;
            bool truth = false;
            param.numbers = variable->numbers.items;
            param.count = variable->numbers.count;
            param.boolean = text && gf_value_is_boolean(text, &truth);
        }
        *GF_PUSH(reader->arena, &reader->scene->params) = param;
    }
}

static bool is_deep(const gf_scene *scene, const gf_load_options *options)
{
    return options->deep || (options->for_test && scene->test.depth == 16);
}

static bool read_film(gf_reader *reader, const gf_load_options *options)
{
    static const char *const later_keys[] = {"sound", "test", NULL};
    const gf_term test =
        gf_term_get((gf_term){reader->root->document, reader->root}, "test");
    gf_load_options own = *options;
    if (!gf_object_read_key(reader, test, &gf_test_plan_schema, "depth",
                            &reader->scene->test))
        return false;
    own.deep = is_deep(reader->scene, options);
    return gf_shots_read(reader, &own) && count_frames(reader) &&
           read_keys(reader, later_keys);
}

static bool read_passes(gf_reader *reader, const gf_load_options *options,
                        const gf_import_desc *import)
{
    static const char *const later_keys[] = {"camera", "sound", "test", NULL};
    if (!gf_expand_passes(reader, reader->root, import) ||
        !read_keys(reader, later_keys) ||
        !gf_passes_read(reader, is_deep(reader->scene, options)) ||
        !read_sections(reader))
        return false;
    gf_reader_store_members(reader);
    return true;
}

static bool read_scene(gf_reader *reader, const gf_load_options *options,
                       gf_import_desc import, gf_term given,
                       const gf_node *as_written)
{
    gf_scene *scene = reader->scene;
    if (!declare_root(reader, options, given) ||
        !read_header(reader, options, as_written) ||
        !read_outer_defines(reader, options))
        return false;

    *GF_PUSH(reader->arena, &scene->include_folders) =
        gf_path_folder(reader->arena, scene->path);
    if (!gf_document_add_folders(reader, reader->root))
        return false;
    add_folders(reader, &options->include_folders);
    import.include_folders = scene->include_folders;
    import.defines = reader->defines;

    if (!(gf_label_has(&scene->label, "shots") && !options->passes
              ? read_film(reader, options)
              : read_passes(reader, options, &import)))
        return false;
    store_params(reader);
    return true;
}

/* Its one pass only clears, and is never drawn. */
static const gf_node *allow_only_calls(gf_reader *reader,
                                       const gf_node *document)
{
    if (gf_node_get(document, "passes") || gf_node_get(document, "shots") ||
        !gf_node_get(gf_node_get(document, "test"), "calls"))
        return document;
    gf_arena *arena = reader->arena;
    gf_node *pass = gf_node_map(arena, document->span);
    gf_node *passes = gf_node_list(arena, document->span);
    gf_node *whole = gf_node_merge(arena, NULL, document, 0);
    gf_node_put(arena, pass, "clear",
                gf_node_text(arena, document->span, "#000000"));
    gf_node_append(arena, passes, pass);
    gf_node_put(arena, whole, "passes", passes);
    reader->scene->only_calls = true;
    return whole;
}

static bool load(gf_reader *reader, const char *path, gf_load_options *options)
{
    gf_file_ref file = {gf_arena_format(reader->arena, "%s", path),
                        options->shot ? options->shot->span : GF_NOWHERE};
    const gf_term given =
        options->shot
            ? gf_shot_given(reader, options->shot)
            : (gf_term){gf_overrides_given(reader->arena, &options->sets,
                                           reader->diags),
                        reader->root};
    if (!given.node || !gf_document_locate(reader, &file))
        return false;
    const gf_node *values =
        options->shot ? gf_follow_values(reader, given) : given.node;
    if (!gf_path_is_scene(file.path))
        gf_adopt_media(reader->scene->inputs, values, options);
    gf_import_desc import = describe_import(reader, options);
    import.given = values;
    reader->scene->path = file.path;
    const gf_node *document = gf_document_read(reader, file, import);
    if (!document) {
        suggest_built_in(reader, path);
        return false;
    }
    const gf_node *as_written =
        gf_node_merge(reader->arena, document, options->keys, 0);
    document = allow_only_calls(
        reader, gf_overrides_apply(reader->arena, as_written, options));
    reader->root->document = document;
    reader->scene->label = (gf_label){.node = document, .span = document->span};
    return read_scene(reader, options, import, given, as_written);
}

gf_scene *gf_load(gf_inputs *inputs, const char *path,
                  const gf_load_options *options, gf_diags *diags)
{
    gf_scene *scene = GF_NEW(&inputs->arena, gf_scene);
    scene->inputs = inputs;
    scene->placeholders = options->placeholders;
    scene->float_output = options->float_output;
    /* The reader asks whether it has failed, so it gets a list of its own. */
    gf_diags own = {0};
    gf_scope root = {.prefix = ""};
    gf_reader reader = {.scene = scene,
                        .arena = &inputs->arena,
                        .diags = &own,
                        .root = &root,
                        .random_name = "scene"};
    gf_load_options adopted = *options;
    const bool loaded = load(&reader, path, &adopted);
    gf_diags_add_all(diags, &own);
    gf_diags_clear(&own);
    if (loaded)
        return scene;
    gf_scene_destroy(scene);
    return NULL;
}
