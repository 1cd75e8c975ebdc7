#include "generate.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

const char *escaped(gf_arena *arena, const char *text, const char *special)
{
    gf_text result = {0};
    for (; *text; text++)
        gf_text_format(&result, "%s%c", strchr(special, *text) ? "\\" : "",
                       *text);
    return gf_text_finish(&result, arena);
}

const char *joined(gf_arena *arena, const char *const *words,
                   const char *between)
{
    gf_text result = {0};
    for (size_t i = 0; words[i]; i++)
        gf_text_format(&result, "%s%s", i ? between : "", words[i]);
    return gf_text_finish(&result, arena);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*print)(gf_arena *arena);
    } files[] = {{"reference", generate_reference},
                 {"manual", generate_manual},
                 {"bash", generate_bash},
                 {"zsh", generate_zsh},
                 {"fish", generate_fish}};
    for (size_t i = 0; argc == 2 && i < GF_COUNT(files); i++) {
        if (gf_text_equals(argv[1], files[i].name)) {
            gf_arena arena = {0};
            files[i].print(&arena);
            gf_arena_clear(&arena);
            return fflush(stdout) != 0;
        }
    }
    fputs("usage: generate reference|manual|bash|zsh|fish\n", stderr);
    return 2;
}
