/* diag.h: errors and warnings that point at their cause.
 * A diagnostic copies what it needs, so it outlives the source that it names.
 * A list of them belongs to one thread at a time. */
#ifndef GF_BASE_DIAG_H
#define GF_BASE_DIAG_H

#include "base/arena.h"

#include <stdio.h>

/* Text that somebody wrote: terminated, with LF line ends and no byte-order
 * mark. `path` is the name to show, and the base of relative paths in it. */
typedef struct {
    const char *path;
    const char *text;
    size_t length;
} gf_source;

/* A place in a source. Zero is nowhere. */
typedef struct {
    const gf_source *source;
    size_t offset;
} gf_span;

#define GF_NOWHERE ((gf_span){0})

typedef enum {
    GF_DIAG_USAGE,        /* the command line */
    GF_DIAG_IO,           /* a read or a write failed */
    GF_DIAG_MISSING_FILE, /* a file does not exist */
    GF_DIAG_SYNTAX,       /* text or binary data is malformed */
    GF_DIAG_UNKNOWN_KEY,  /* a map has a key that the schema lacks */
    GF_DIAG_UNKNOWN_NAME, /* a reference to something that is not declared */
    GF_DIAG_BAD_VALUE,    /* well formed, but it cannot be used */
    GF_DIAG_LIMIT,        /* too large, too deep or too many */
    GF_DIAG_SHADER,       /* a shader does not compile, link or finish */
    GF_DIAG_DEVICE,       /* no such device, or the driver failed */
    GF_DIAG_CRASH,        /* a child process died */
    GF_DIAG_TIMEOUT,      /* a step took too long */
    GF_DIAG_WARNING,      /* not an error: the job goes on */
} gf_diag_code;

typedef struct {
    gf_diag_code code;
    const char *message;
    const char *hint;    /* or NULL */
    const char *path;    /* or NULL */
    size_t line, column; /* from 1, in code points; 0 when unknown */
    const char *excerpt; /* the line, cut if it is very long; or NULL */
    size_t caret_bytes;  /* where `column` falls in `excerpt` */
} gf_diag;

/* Zero is empty. */
typedef struct {
    gf_diag *items;
    size_t count, capacity;
    gf_arena arena;
} gf_diags;

/* Adds a diagnostic, and returns it for refining until the next is added. */
gf_diag *gf_error(gf_diags *diags, gf_diag_code code, gf_span span,
                  const char *format, ...) GF_PRINTF(4, 5);

/* Adds an error and yields false. */
#define GF_FAIL(...) (gf_error(__VA_ARGS__), false)

/* Adds "cannot VERB 'PATH': REASON" for the current errno. */
void gf_error_errno(gf_diags *diags, gf_span span, const char *verb,
                    const char *path);

/* Sets the hint of the latest diagnostic. */
void gf_hint(gf_diags *diags, const char *format, ...) GF_PRINTF(2, 3);

/* Adds a deep copy of `diag`. */
void gf_diags_add(gf_diags *diags, const gf_diag *diag);
void gf_diags_add_all(gf_diags *diags, const gf_diags *more);

/* Adds a copy, unless one with the same message and place is there. */
void gf_diags_add_new(gf_diags *diags, const gf_diag *diag);

/* Tells whether there is anything but warnings. */
bool gf_diags_failed(const gf_diags *diags);

/* Prints users' text, with control characters shown as '?'. */
void gf_print_plain(FILE *out, const char *text);

/* Prints with a caret and the hint. Control characters are shown as '?'. */
void gf_diag_print(FILE *out, const gf_diag *diag);
void gf_diags_print(FILE *out, const gf_diags *diags);

/* The same as text. */
const char *gf_diags_text(gf_arena *arena, const gf_diags *diags);

/* Releases everything, and leaves the list empty. */
void gf_diags_clear(gf_diags *diags);

#endif
