/* library.h: shared libraries that are opened on first use, so that a command
 * pays only for those that it needs. */
#ifndef GF_BASE_LIBRARY_H
#define GF_BASE_LIBRARY_H

#include "base/diag.h"

/* A function to look up, and the offset of its pointer in a struct. */
typedef struct {
    const char *name;
    size_t offset;
} gf_symbol;

/* For a struct whose members have the names and the types of the functions. */
#define GF_SYMBOL_MEMBER(function) __typeof__(function) *function;
#define GF_SYMBOL_ROW(table, function) {#function, offsetof(table, function)},

typedef struct {
    const char *file;    /* "libfoo.so.1" */
    const char *purpose; /* completes "needed for ..." */
    const char *package; /* Debian's name, for the hint */
    const gf_symbol *symbols;
    size_t symbol_count;
} gf_library_desc;

/* Fills the pointers of `table`, and keeps the library open for good. On
 * failure, adds an error at `origin` that names the package to install. */
bool gf_library_open(const gf_library_desc *desc, void *table, gf_span origin,
                     gf_diags *diags);

#endif
