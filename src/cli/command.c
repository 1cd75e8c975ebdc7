#include "cli/command.h"

#include "base/spell.h"
#include "base/text.h"
#include "base/units.h"

#include <math.h>
#include <string.h>

static const gf_option *option_at(const gf_command *command, size_t index,
                                  size_t *offset)
{
    for (size_t g = 0; g < GF_MAX_OPTION_GROUPS; g++) {
        const gf_option_group *group = &command->groups[g];
        for (const gf_option *o = group->options; o && o->name; o++) {
            if (index-- == 0) {
                *offset = group->offset + o->offset;
                return o;
            }
        }
    }
    return NULL;
}

const gf_option *gf_command_option(const gf_command *command, size_t index)
{
    size_t offset = 0;
    return option_at(command, index, &offset);
}

gf_exit gf_command_misused(const gf_command *command, gf_invocation *call,
                           const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    gf_error(&call->diags, GF_DIAG_USAGE, GF_NOWHERE, "%s",
             gf_arena_vformat(&call->arena, format, arguments));
    va_end(arguments);
    gf_hint(&call->diags, "see 'goldframe %s --help'", command->name);
    return GF_EXIT_ERROR;
}

static bool store_number(const gf_option *option, const char *text, void *field,
                         gf_diags *diags)
{
    const bool whole = option->type == GF_OPTION_INT;
    double value = 0;
    if (!gf_real_parse(text, &value) || value < option->min ||
        value > option->max || (whole && value != floor(value)))
        return GF_FAIL(diags, GF_DIAG_USAGE, GF_NOWHERE,
                       "--%s takes a %snumber from %.10g to %.10g, not '%s'",
                       option->name, whole ? "whole " : "", option->min,
                       option->max, text);
    if (whole)
        *(int *)field = (int)value;
    else
        *(double *)field = value;
    return true;
}

static bool store(gf_invocation *call, const gf_option *option,
                  const char *text, void *field)
{
    switch (option->type) {
    case GF_OPTION_FLAG:
        *(bool *)field = true;
        return true;
    case GF_OPTION_TEXT:
        *(const char **)field = text;
        return true;
    case GF_OPTION_TEXTS:
        *GF_PUSH(&call->arena, (gf_strings *)field) = text;
        return true;
    case GF_OPTION_INT:
    case GF_OPTION_REAL:
        return store_number(option, text, field, &call->diags);
    case GF_OPTION_CHOICE: {
        const char *what = gf_arena_format(&call->arena, "--%s", option->name);
        const int choice = gf_spell_choose(text, option->choices, what,
                                           GF_NOWHERE, &call->diags);
        memcpy(field, &choice, sizeof choice);
        return choice >= 0;
    }
    case GF_OPTION_SIZE:
        return gf_size_parse(text, GF_NOWHERE, field, &call->diags);
    case GF_OPTION_RATE:
        return gf_rate_parse(text, GF_NOWHERE, field, &call->diags);
    }
    return false;
}

/* `name` is "--long" or "-s". */
static const gf_option *find(const gf_command *command, gf_invocation *call,
                             const char *name, size_t *offset)
{
    gf_spell spell = {.word = name};
    const gf_option *option = NULL;
    for (size_t i = 0; (option = option_at(command, i, offset)); i++) {
        const char *full = gf_arena_format(&call->arena, "--%s", option->name);
        if (gf_text_equals(name, full) || name[1] == option->letter)
            return option;
        gf_spell_offer(&spell, full);
    }
    gf_command_misused(command, call, "%s has no option '%s'", command->name,
                       name);
    gf_spell_hint(&spell, &call->diags);
    return NULL;
}

/* The value that an option was given. */
typedef struct {
    const gf_option *option;
    const char *value;
} given_option;

typedef GF_LIST(given_option) given_options;

/* A later setting wins, so that a script can override its defaults. */
static bool check_repeat(const gf_command *command, gf_invocation *call,
                         given_options *given, given_option next)
{
    const gf_option *option = next.option;
    const char *earlier = next.value;
    for (size_t i = 0; i < given->count; i++) {
        if (given->items[i].option == option)
            earlier = given->items[i].value;
    }
    *GF_PUSH(&call->arena, given) = next;
    if (option->type == GF_OPTION_TEXTS || gf_text_equals(earlier, next.value))
        return true;
    const char *twice = gf_arena_format(
        &call->arena, "--%s is given twice, as '%s' and as '%s'", option->name,
        earlier, next.value);
    if (option->once)
        gf_command_misused(command, call, "%s", twice);
    else
        gf_error(&call->diags, GF_DIAG_WARNING, GF_NOWHERE,
                 "%s; the last is used", twice);
    return !option->once;
}

/* Reads the option at `**word`, and moves to its value if that is separate. */
static bool read_option(const gf_command *command, gf_invocation *call,
                        char *const **word, given_options *given,
                        void *settings)
{
    const char *text = **word;
    const bool is_long = text[1] == '-';
    const size_t length = is_long ? strcspn(text, "=") : 2;
    const char *name = gf_arena_copy(&call->arena, text, length);
    const char *value = text[length] ? text + length + is_long : NULL;

    size_t offset = 0;
    const gf_option *option = find(command, call, name, &offset);
    if (!option)
        return false;
    if (option->type == GF_OPTION_FLAG) {
        if (value) {
            gf_command_misused(command, call, "%s takes no value", name);
            return false;
        }
    } else {
        value = value ? value : *++*word;
        if (!value || !value[0]) {
            gf_command_misused(command, call, "%s needs a value", name);
            return false;
        }
        if (!check_repeat(command, call, given, (given_option){option, value}))
            return false;
    }
    return store(call, option, value, (char *)settings + offset);
}

bool gf_command_parse(const gf_command *command, gf_invocation *call,
                      void *settings)
{
    given_options given = {0};
    bool only_operands = false;
    for (char *const *word = call->words; *word; word++) {
        if (only_operands || (*word)[0] != '-' || !(*word)[1])
            *GF_PUSH(&call->arena, &call->operands) = *word;
        else if (gf_text_equals(*word, "--"))
            only_operands = true;
        else if (!read_option(command, call, &word, &given, settings))
            return false;
    }
    return true;
}
