/* uniform.h: reads the values that a draw gives its shaders. */
#ifndef GF_SCENE_PASSES_UNIFORM_H
#define GF_SCENE_PASSES_UNIFORM_H

#include "scene/reader/reader.h"

/* Appends the uniforms of a map, with structs and arrays flattened. */
bool gf_uniforms_read(gf_reader *reader, gf_term map, gf_uniforms *uniforms);

/* Appends the macros of a map, or of a list of names. */
bool gf_defines_read(gf_reader *reader, gf_term term, gf_defines *defines);

typedef struct {
    const char *name; /* NULL ends the table */
    gf_binding binding;
    const char *doc;
} gf_binding_name;

/* The bindings that need no declaration. */
extern const gf_binding_name gf_binding_names[];

#endif
