/* escape.h: keeps users' text as text, wherever a report puts it. */
#ifndef GF_HARNESS_REPORTS_ESCAPE_H
#define GF_HARNESS_REPORTS_ESCAPE_H

#include "base/arena.h"

typedef enum {
    GF_AS_UTF8,     /* nothing else changes */
    GF_AS_LINE,     /* one line on a terminal */
    GF_AS_XML,      /* content, or an attribute in double quotes */
    GF_AS_MARKDOWN, /* within a line or a table's cell */
    GF_AS_COMMAND,  /* the message of a GitHub workflow command */
    GF_AS_PROPERTY, /* the value of one of its properties */
    GF_AS_PATTERN,  /* for gf_name_matches(), to match this name alone */
    GF_AS_WORD,     /* one word of a shell's command line */
} gf_escape_style;

#define GF_REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

/* In every style, bytes that are not UTF-8 become U+FFFD. */
const char *gf_escape(gf_arena *arena, gf_escape_style style, const char *text);

#endif
