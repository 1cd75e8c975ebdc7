#include "load/overrides.h"

#include <string.h>

/* Only a list, a map or quoted text is YAML: "#ff8800" and "a: b.png" are meant
 * as they stand. The source's name has no folder, so a file that the value
 * names is found from the working folder. */
static const gf_node *parse_value(gf_arena *arena, const char *name,
                                  const char *value, gf_diags *diags)
{
    const gf_source *source = gf_source_create(
        arena,
        gf_arena_format(arena, "--set %.*s", (int)strcspn(name, "/"), name),
        value, strlen(value));
    if (value[0] && strchr("[{\"'", value[0]))
        return gf_node_parse(arena, source, diags);
    return gf_node_text(arena, (gf_span){.source = source}, "%s", value);
}

const gf_node *gf_overrides_given(gf_arena *arena, const gf_strings *sets,
                                  gf_diags *diags)
{
    gf_node *given = gf_node_map(arena, GF_NOWHERE);
    for (size_t i = 0; i < sets->count; i++) {
        const char *set = sets->items[i], *equals = strchr(set, '=');
        if (!equals || equals == set || !equals[1]) {
            gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE,
                     "--set takes NAME=VALUE, not '%s'", set);
            return NULL;
        }
        const char *name = gf_arena_copy(arena, set, (size_t)(equals - set));
        const gf_node *value = parse_value(arena, name, equals + 1, diags);
        if (!value)
            return NULL;
        gf_node_put(arena, given, name, value);
    }
    for (size_t i = 0; i < given->entries.count; i++)
        given->entries.items[i].key_span = GF_NOWHERE;
    return given;
}

void gf_overrides_add_defines(gf_arena *arena, const gf_strings *written,
                              gf_defines *defines)
{
    for (size_t i = 0; i < written->count; i++) {
        const char *text = written->items[i];
        const size_t length = strcspn(text, "=");
        *GF_PUSH(arena, defines) =
            (gf_define){gf_arena_copy(arena, text, length),
                        text[length] ? text + length + 1 : "1"};
    }
}

const gf_node *gf_overrides_apply(gf_arena *arena, const gf_node *document,
                                  const gf_load_options *options)
{
    gf_node *changed = gf_node_merge(arena, NULL, document, 0);
    const gf_node *test_size =
        gf_node_get(gf_node_get(document, "test"), "size");
    if (options->for_test && test_size)
        gf_node_put(arena, changed, "size", test_size);
    if (options->size.width)
        gf_node_put(arena, changed, "size",
                    gf_node_text(arena, GF_NOWHERE, "%dx%d",
                                 options->size.width, options->size.height));
    if (options->fps.numerator)
        gf_node_put(arena, changed, "fps",
                    gf_node_text(arena, GF_NOWHERE, "%d/%d",
                                 options->fps.numerator,
                                 options->fps.denominator));
    if (options->duration > 0)
        gf_node_put(arena, changed, "duration",
                    gf_node_number(arena, GF_NOWHERE, options->duration));
    if (options->sound)
        gf_node_put(arena, changed, "sound",
                    gf_node_text(arena, GF_NOWHERE, "%s", options->sound));
    if (options->alpha)
        gf_node_put(arena, changed, "alpha",
                    gf_node_number(arena, GF_NOWHERE, 1));
    if (options->passes)
        gf_node_put(arena, changed, "passes", options->passes);
    return changed;
}
