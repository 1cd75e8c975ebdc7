#include "base/builtin.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/new_file.h"
#include "load/load.h"

#include <string.h>

#define FOLDER GF_BUILTIN "scenes/"

typedef struct {
    const char *folder;
} settings;

static const gf_option options[] = {
    {"output", 'o', GF_OPTION_TEXT, offsetof(settings, folder), "DIR",
     .help = "the folder to copy into (default: scenes)"},
    {0},
};

static gf_exit run(gf_invocation *call);

const gf_command gf_scenes_command = {
    .name = "scenes",
    .operands = "[NAME...]",
    .summary = "list the built-in scenes, or copy some out with their shaders",
    .details = "Files that exist are kept as they are. To draw a scene without "
               "copying it, give builtin:NAME to render.",
    .groups = {{options, 0}},
    .run = run,
};

/* Prints the first sentence of the comment that a scene starts with. */
static void print_summary(const char *text)
{
    while (gf_text_starts(text, "# ")) {
        const char *line = text + 2, *stop = strchr(line, '.');
        const size_t length = strcspn(line, "\n");
        const bool last = stop && stop < line + length;
        printf(" %.*s", (int)(last ? (size_t)(stop - line) : length), line);
        text = last ? "" : line + length + 1;
    }
    putchar('\n');
}

static void list_scenes(void)
{
    for (const gf_builtin *file = gf_builtins; file->path; file++) {
        const size_t length = gf_builtin_item_name(file, FOLDER);
        if (length) {
            printf("%-15.*s", (int)length, gf_path_name(file->path));
            print_summary(file->start);
        }
    }
}

/* Preprocessing a shader adds the files that it includes to the inputs. */
static bool read_includes(const gf_scene *scene, const gf_draw *draw,
                          gf_diags *diags)
{
    gf_glsl_desc desc = {GF_STAGE_VERTEX, draw->vertex, draw->defines,
                         scene->include_folders, draw->web};
    if (draw->vertex.count && !gf_glsl_load(scene->inputs, &desc, diags))
        return false;
    desc.stage = GF_STAGE_FRAGMENT;
    desc.parts = draw->fragment;
    return gf_glsl_load(scene->inputs, &desc, diags) != NULL;
}

static bool read_files(gf_inputs *inputs, const char *path, gf_diags *diags)
{
    gf_scene *scene = gf_load(inputs, path, &(gf_load_options){0}, diags);
    bool read = scene != NULL;
    for (size_t p = 0; read && p < scene->passes.count; p++) {
        const gf_pass *pass = &scene->passes.items[p];
        for (size_t d = 0; read && d < pass->draws.count; d++)
            read = read_includes(scene, &pass->draws.items[d], diags);
    }
    gf_scene_destroy(scene);
    return read;
}

static bool copy_scenes(gf_invocation *call, const char *folder)
{
    gf_inputs inputs = {0};
    bool good = true;
    for (size_t i = 0; good && i < call->operands.count; i++) {
        const char *name = call->operands.items[i];
        good = read_files(
            &inputs,
            gf_arena_format(&call->arena, "%s%s",
                            gf_builtin_is_path(name) ? "" : GF_BUILTIN, name),
            &call->diags);
    }
    for (size_t i = 0; good && i < inputs.files.count; i++) {
        const gf_builtin *file = gf_builtin_find(inputs.files.items[i].path);
        if (file && gf_text_starts(file->path, FOLDER))
            good = gf_new_file_write(call, folder, file->path + strlen(FOLDER),
                                     file->start,
                                     (size_t)(file->end - file->start));
    }
    gf_inputs_clear(&inputs);
    return good;
}

static gf_exit run(gf_invocation *call)
{
    settings given = {0};
    if (!gf_command_parse(&gf_scenes_command, call, &given))
        return GF_EXIT_ERROR;
    if (call->operands.count)
        return copy_scenes(call, given.folder ? given.folder : "scenes")
                   ? GF_EXIT_OK
                   : GF_EXIT_ERROR;
    if (given.folder)
        return gf_command_misused(&gf_scenes_command, call,
                                  "name the scenes to copy");
    list_scenes();
    return GF_EXIT_OK;
}
