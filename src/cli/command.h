/* command.h: commands and their option tables. Parsing, --help, the manual page
 * and the shell completions all read the same rows. */
#ifndef GF_CLI_COMMAND_H
#define GF_CLI_COMMAND_H

#include "base/diag.h"

/* Exit statuses; a higher one outranks a lower. */
typedef enum {
    GF_EXIT_OK = 0,
    GF_EXIT_DIFFERENT = 1,
    GF_EXIT_ERROR = 2,
} gf_exit;

/* Each type with the C type that it fills. */
typedef enum {
    GF_OPTION_FLAG,   /* bool */
    GF_OPTION_TEXT,   /* const char * */
    GF_OPTION_TEXTS,  /* gf_strings; the option may be repeated */
    GF_OPTION_INT,    /* int */
    GF_OPTION_REAL,   /* double */
    GF_OPTION_CHOICE, /* an enum whose values index `choices` */
    GF_OPTION_SIZE,   /* gf_size */
    GF_OPTION_RATE,   /* gf_rate */
} gf_option_type;

typedef struct {
    const char *name; /* without dashes; NULL ends a table */
    char letter;      /* optional short form */
    gf_option_type type;
    size_t offset;
    const char *value;          /* its name in help: FILE, DIR, N, ... */
    double min, max;            /* for INT and REAL */
    const char *const *choices; /* ends with NULL; only suggestions for TEXT */
    const char *help;           /* a phrase, with the default if there is one */
    bool once; /* whoever repeats it wants both, so that is an error, not a
                  warning */
} gf_option;

/* A table whose offsets count from `offset` in the command's settings. */
typedef struct {
    const gf_option *options;
    size_t offset;
} gf_option_group;

/* What one run of a command works with. main() prints the diagnostics that are
 * left, makes the status 2 if any is an error, and releases it all. */
typedef struct {
    char *const *words; /* after the command's name; ends with NULL */
    gf_strings operands;
    gf_arena arena;
    gf_diags diags;
} gf_invocation;

enum { GF_MAX_OPTION_GROUPS = 4 };

typedef struct {
    const char *name;
    const char *operands; /* for the usage line: "INPUT..." */
    const char *summary;  /* a phrase */
    const char *details;  /* optional; sentences for --help and the manual */
    gf_option_group groups[GF_MAX_OPTION_GROUPS];
    gf_exit (*run)(gf_invocation *call);
} gf_command;

/* Fills `settings`, which holds the defaults, and `call->operands`. */
bool gf_command_parse(const gf_command *command, gf_invocation *call,
                      void *settings);

/* Adds a usage error that points to the command's help; returns status 2. */
gf_exit gf_command_misused(const gf_command *command, gf_invocation *call,
                           const char *format, ...) GF_PRINTF(3, 4);

/* Returns option `index` of all the command's groups, or NULL past the end. */
const gf_option *gf_command_option(const gf_command *command, size_t index);

/* Ends with NULL. */
extern const gf_command *const gf_commands[];

#endif
