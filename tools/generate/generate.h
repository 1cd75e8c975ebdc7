/* generate.h: files that are made from the option and schema tables. */
#ifndef GF_TOOLS_GENERATE_H
#define GF_TOOLS_GENERATE_H

#include "base/arena.h"

/* Each prints one file on standard output. */
void generate_reference(gf_arena *arena);
void generate_manual(gf_arena *arena);
void generate_bash(gf_arena *arena);
void generate_zsh(gf_arena *arena);
void generate_fish(gf_arena *arena);

/* Returns `text` with a backslash before each of the `special` characters. */
const char *escaped(gf_arena *arena, const char *text, const char *special);

/* Returns the NULL-terminated `words` with `between` them. */
const char *joined(gf_arena *arena, const char *const *words,
                   const char *between);

#endif
