/* include.h: finds the files that #include names, and keeps it from running
 * for ever. */
#ifndef GF_GLSL_PREPROCESS_INCLUDE_H
#define GF_GLSL_PREPROCESS_INCLUDE_H

#include "base/inputs.h"

typedef struct {
    const gf_source *source;
    const char *identity; /* the same for every path to the file */
    gf_span origin;       /* the first #include of it */
    bool once;            /* it has #pragma once */
    int open_count;
} gf_include;

typedef GF_LIST(gf_include *) gf_include_list;

/* Set the first two members, and zero the rest. */
typedef struct {
    gf_inputs *inputs;
    gf_strings folders;
    gf_include_list files;
    size_t depth, count, bytes;
} gf_includes;

/* Returns the file named at `at`, as "name" or <name>; or NULL with an error.
 */
gf_include *gf_include_find(gf_includes *includes, gf_span at, gf_diags *diags);

/* Returns the record of a source that has been read already. */
gf_include *gf_include_record(gf_includes *includes, const gf_source *source,
                              gf_span origin);

/* Bracket the reading of a file. Entering fails on a cycle or at a limit. */
bool gf_include_enter(gf_includes *includes, gf_include *file, gf_span at,
                      gf_diags *diags);
void gf_include_leave(gf_includes *includes, gf_include *file);

#endif
