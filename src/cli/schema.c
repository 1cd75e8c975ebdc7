#include "cli/command.h"
#include "scene/reader/catalog.h"

static gf_exit run(gf_invocation *call);

const gf_command gf_schema_command = {
    .name = "schema",
    .summary = "print the JSON Schema of scene files, for editors",
    .details = "Save it beside a scene, and start the scene with the line "
               "'# yaml-language-server: $schema=FILE'.",
    .run = run,
};

static gf_exit run(gf_invocation *call)
{
    if (!gf_command_parse(&gf_schema_command, call, NULL))
        return GF_EXIT_ERROR;
    if (call->operands.count)
        return gf_command_misused(&gf_schema_command, call,
                                  "schema takes no arguments");
    json_t *schema = gf_catalog_json_schema();
    json_dumpf(schema, stdout, JSON_INDENT(1));
    putchar('\n');
    json_decref(schema);
    return GF_EXIT_OK;
}
