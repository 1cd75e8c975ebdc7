#include "output/depfile.h"

#include "base/builtin.h"
#include "base/file.h"

#include <string.h>

/* Make needs these escaped, and Ninja cannot read them either way. It then
 * finds no such file and builds every time, which is slow but never stale. */
#define FOR_MAKE_ALONE "*?|"

/* In a target or the first name after it, Make takes = for an assignment. */
static bool add_name(gf_text *text, const char *name, bool leading,
                     gf_diags *diags)
{
    if (strpbrk(name, "\t\n\r;") || gf_text_ends(name, "\\"))
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, GF_NOWHERE,
                       "a depfile cannot name '%s': Make has no way to write a "
                       "tab, a line break, a semicolon or a final backslash",
                       name);
    size_t backslashes = 0;
    for (const char *at = name; *at; at++) {
        if (*at == '$')
            gf_text_add(text, "$");
        /* Backslashes are themselves, except before an escape. */
        for (size_t i = 0; strchr(" #:*?|", *at) && i <= backslashes; i++)
            gf_text_add(text, "\\");
        if (*at == '=' && leading)
            gf_text_add(text, "$(strip =)");
        else
            gf_text_append(text, at, 1);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
    return true;
}

static bool is_listed(const char *path)
{
    return !gf_builtin_is_path(path) && gf_file_exists(path) &&
           !gf_file_is_folder(path);
}

bool gf_depfile_add(gf_text *text, const char *output, const gf_strings *inputs,
                    gf_diags *diags)
{
    bool added = add_name(text, output, true, diags);
    gf_text_add(text, ":");
    for (size_t i = 0, listed = 0; added && i < inputs->count; i++) {
        if (!is_listed(inputs->items[i]))
            continue;
        gf_text_add(text, " \\\n  ");
        added = add_name(text, inputs->items[i], listed++ == 0, diags);
    }
    gf_text_add(text, "\n");
    /* In a target, % would make a pattern, and only Make lets it be escaped. */
    for (size_t i = 0; added && i < inputs->count; i++) {
        if (!is_listed(inputs->items[i]) ||
            strpbrk(inputs->items[i], "%=" FOR_MAKE_ALONE))
            continue;
        added = add_name(text, inputs->items[i], true, diags);
        gf_text_add(text, ":\n");
    }
    return added;
}
