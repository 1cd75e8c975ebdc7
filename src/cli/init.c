#include "base/builtin.h"
#include "base/text.h"
#include "cli/new_file.h"
#include "scene/reader/catalog.h"

#include <stdlib.h>
#include <string.h>

#define TEMPLATE GF_BUILTIN "src/cli/template/"

static gf_exit run(gf_invocation *call);

const gf_command gf_init_command = {
    .name = "init",
    .operands = "[DIR]",
    .summary = "start a project with a scene, a shader and a CI workflow",
    .details = "Files that exist are kept as they are.",
    .run = run,
};

static bool write_templates(gf_invocation *call, const char *folder)
{
    for (const gf_builtin *file = gf_builtins; file->path; file++) {
        if (gf_text_starts(file->path, TEMPLATE) &&
            !gf_new_file_write(call, folder, file->path + strlen(TEMPLATE),
                               file->start, (size_t)(file->end - file->start)))
            return false;
    }
    return true;
}

static bool write_schema(gf_invocation *call, const char *folder)
{
    json_t *schema = gf_catalog_json_schema();
    char *text = gf_memory_require(json_dumps(schema, JSON_INDENT(1)));
    const bool written = gf_new_file_write(
        call, folder, "scenes/scene.schema.json", text, strlen(text));
    free(text);
    json_decref(schema);
    return written;
}

static gf_exit run(gf_invocation *call)
{
    if (!gf_command_parse(&gf_init_command, call, NULL))
        return GF_EXIT_ERROR;
    if (call->operands.count > 1)
        return gf_command_misused(&gf_init_command, call,
                                  "init takes one folder at most");
    const char *folder = call->operands.count ? call->operands.items[0] : ".";
    if (!write_templates(call, folder) || !write_schema(call, folder))
        return GF_EXIT_ERROR;
    puts("\nNext, in that folder:\n"
         "  goldframe render scenes/ripple.yaml -o frames   draw it\n"
         "  goldframe test --update                         make its goldens\n"
         "  goldframe test                                  check it");
    return GF_EXIT_OK;
}
