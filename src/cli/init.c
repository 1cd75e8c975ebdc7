#include "base/builtin.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/new_file.h"
#include "cli/origin.h"
#include "harness/reports/escape.h"
#include "scene/reader/catalog.h"

#include <stdlib.h>
#include <string.h>

#define TEMPLATE GF_BUILTIN "src/cli/template/"

#define INSTALLER "ci/install-goldframe.sh"

#define AT(member) .offset = offsetof(gf_origin, member)

static const gf_option options[] = {
    {"source", .type = GF_OPTION_TEXT, AT(url), .value = "URL",
     .help = "the git address from which CI fetches goldframe (default: that "
             "of this build)"},
    {"revision", .type = GF_OPTION_TEXT, AT(revision), .value = "NAME",
     .help = "the commit or tag of goldframe that CI builds (default: that of "
             "this build)"},
    {0},
};

static gf_exit run(gf_invocation *call);

const gf_command gf_init_command = {
    .name = "init",
    .operands = "[DIR]",
    .summary = "start a project with a scene, a shader and a CI workflow",
    .details = "Files that exist are kept as they are.",
    .groups = {{.options = options}},
    .run = run,
};

static const char *fill_installer(gf_arena *arena, const char *text,
                                  gf_origin origin)
{
    const char *const blanks[][2] = {
        /* in the order of the text */
        {"@VERSION@", GF_VERSION},
        {"@URL@", gf_escape(arena, GF_AS_WORD, origin.url)},
        {"@REVISION@", gf_escape(arena, GF_AS_WORD, origin.revision)},
    };
    gf_text filled = {0};
    for (size_t i = 0; i < GF_COUNT(blanks); i++) {
        const char *blank = strstr(text, blanks[i][0]);
        gf_text_append(&filled, text, (size_t)(blank - text));
        gf_text_add(&filled, blanks[i][1]);
        text = blank + strlen(blanks[i][0]);
    }
    gf_text_add(&filled, text);
    return gf_text_finish(&filled, arena);
}

static bool write_templates(gf_invocation *call, const char *folder,
                            gf_origin origin)
{
    for (const gf_builtin *file = gf_builtins; file->path; file++) {
        if (!gf_text_starts(file->path, TEMPLATE))
            continue;
        const char *name = file->path + strlen(TEMPLATE);
        const char *text =
            gf_text_equals(name, INSTALLER)
                ? fill_installer(&call->arena, file->start, origin)
                : file->start;
        if (!gf_new_file_write(call, folder, name, text, strlen(text)))
            return false;
    }
    return true;
}

static void describe_origin(gf_invocation *call, gf_origin origin,
                            bool was_given)
{
    gf_arena *arena = &call->arena;
    printf("\nCI will build goldframe %s from %s\n",
           gf_escape(arena, GF_AS_LINE, origin.revision),
           gf_escape(arena, GF_AS_LINE, origin.url));
    if (!was_given &&
        (gf_text_starts(origin.url, "file:") || !strchr(origin.url, ':'))) {
        gf_error(&call->diags, GF_DIAG_WARNING, GF_NOWHERE,
                 "that address is on this machine, where a hosted CI cannot "
                 "reach it");
        gf_hint(&call->diags,
                "put a git address that it can reach after 'url=' in " INSTALLER
                ", or delete that file and run 'goldframe init --source URL'");
    }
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
    gf_origin origin = gf_build_origin;
    if (!gf_command_parse(&gf_init_command, call, &origin))
        return GF_EXIT_ERROR;
    if (call->operands.count > 1)
        return gf_command_misused(&gf_init_command, call,
                                  "init takes one folder at most");
    const char *folder = call->operands.count ? call->operands.items[0] : ".";
    const bool is_pinned =
        gf_file_exists(gf_path_join(&call->arena, folder, INSTALLER));
    if (!write_templates(call, folder, origin) || !write_schema(call, folder))
        return GF_EXIT_ERROR;
    if (!is_pinned)
        describe_origin(call, origin, origin.url != gf_build_origin.url);
    puts("\nNext, in that folder:\n"
         "  goldframe render scenes/ripple.yaml -o frames   draw it\n"
         "  goldframe test --update                         make its goldens\n"
         "  goldframe test                                  check it");
    return GF_EXIT_OK;
}
