/* builtin.h: the files that are embedded in the program: all of shaders/,
 * scenes/, the project template and the report's page. Each has the path
 * "builtin:" + its path in the source
 * tree, which gf_file_read() takes like any other. */
#ifndef GF_BASE_BUILTIN_H
#define GF_BASE_BUILTIN_H

#include <stdbool.h>
#include <stddef.h>

#define GF_BUILTIN "builtin:"

typedef struct {
    const char *path;
    const char *start, *end; /* `*end` is a terminator */
} gf_builtin;

/* Sorted by path; ends with a NULL path. Written by tools/embed.sh. */
extern const gf_builtin gf_builtins[];

bool gf_builtin_is_path(const char *path);

/* Returns the file, or NULL. `path` may hold "." and ".." steps. */
const gf_builtin *gf_builtin_find(const char *path);

/* If the file is NAME.yaml right in `folder`, which ends in a slash, and is not
 * a _part of others, returns the length of NAME; else 0. */
size_t gf_builtin_item_name(const gf_builtin *file, const char *folder);

#endif
