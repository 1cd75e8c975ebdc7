#include "cli/render_recipe.h"

#include "base/real_path.h"
#include "base/text.h"

#include <string.h>
#include <xxhash.h>

static bool changes_the_file(const gf_option *option)
{
    /* The device counts by what it turns out to be. */
    static const char *const others[] = {
        "output", "resume", "depfile", "watch", "profile",
        "quiet",  "device", "jobs",    "shard", "timeout"};
    for (size_t i = 0; i < GF_COUNT(others); i++) {
        if (gf_text_equals(option->name, others[i]))
            return false;
    }
    return true;
}

static void add_string(gf_text *text, const char *string)
{
    gf_text_format(text, "%zu:%s", string ? strlen(string) : 0,
                   string ? string : "");
}

static void add_option(gf_text *text, const gf_option *option,
                       const void *field)
{
    static const size_t sizes[] = {
        [GF_OPTION_FLAG] = sizeof(bool),    [GF_OPTION_INT] = sizeof(int),
        [GF_OPTION_REAL] = sizeof(double),  [GF_OPTION_CHOICE] = sizeof(int),
        [GF_OPTION_SIZE] = sizeof(gf_size), [GF_OPTION_RATE] = sizeof(gf_rate)};
    const gf_strings *strings = field;
    add_string(text, option->name);
    if (option->type == GF_OPTION_TEXT)
        add_string(text, *(const char *const *)field);
    else if (option->type != GF_OPTION_TEXTS)
        gf_text_append(text, field, sizes[option->type]);
    for (size_t i = 0; option->type == GF_OPTION_TEXTS && i < strings->count;
         i++)
        add_string(text, strings->items[i]);
}

uint64_t gf_render_recipe(const gf_command *command, const void *settings,
                          const gf_render_input *inputs, size_t count)
{
    gf_arena arena = {0};
    gf_text text = {0};
    add_string(&text, GF_VERSION);
    add_string(&text, gf_real_path(&arena, "."));
    for (size_t i = 0; i < count; i++) {
        add_string(&text, inputs[i].path);
        add_string(&text, inputs[i].name);
    }
    for (size_t g = 0; g < GF_MAX_OPTION_GROUPS; g++) {
        const gf_option_group *group = &command->groups[g];
        for (const gf_option *o = group->options; o && o->name; o++) {
            if (changes_the_file(o))
                add_option(&text, o,
                           (const char *)settings + group->offset + o->offset);
        }
    }
    const uint64_t hash = XXH3_64bits(text.bytes, text.length);
    gf_text_clear(&text);
    gf_arena_clear(&arena);
    return hash;
}
