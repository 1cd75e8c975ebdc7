#include "base/diag.h"

#include "base/text.h"

#include <errno.h>
#include <string.h>

/* Minified shaders and JSON exports are one very long line. */
enum { CONTEXT_BYTES = 100 };

static bool starts_character(char c)
{
    return ((unsigned char)c & 0xC0) != 0x80;
}

static void cut_excerpt(gf_arena *arena, gf_diag *diag, const char *line,
                        const char *at)
{
    const char *start = at - line > CONTEXT_BYTES ? at - CONTEXT_BYTES : line;
    while (start < at && !starts_character(*start))
        start++;
    const char *end = at;
    while (*end && *end != '\n' &&
           (end - at < CONTEXT_BYTES || !starts_character(*end)))
        end++;
    diag->excerpt = gf_arena_copy(arena, start, (size_t)(end - start));
    diag->caret_bytes = (size_t)(at - start);
}

static void locate(gf_arena *arena, gf_diag *diag, gf_span span)
{
    const gf_source *source = span.source;
    diag->path = gf_arena_format(arena, "%s", source->path);
    if (!source->text)
        return;

    const char *line = source->text;
    const char *at =
        line + (span.offset < source->length ? span.offset : source->length);
    diag->line = diag->column = 1;
    for (const char *p = source->text; p < at; p++) {
        diag->column += starts_character(*p);
        if (*p == '\n') {
            diag->line++;
            diag->column = 1;
            line = p + 1;
        }
    }
    cut_excerpt(arena, diag, line, at);
}

gf_diag *gf_error(gf_diags *diags, gf_diag_code code, gf_span span,
                  const char *format, ...)
{
    gf_diag *diag = GF_PUSH(&diags->arena, diags);
    diag->code = code;
    va_list arguments;
    va_start(arguments, format);
    diag->message = gf_arena_vformat(&diags->arena, format, arguments);
    va_end(arguments);
    if (span.source)
        locate(&diags->arena, diag, span);
    return diag;
}

void gf_error_errno(gf_diags *diags, gf_span span, const char *verb,
                    const char *path)
{
    const int reason = errno;
    gf_error(diags, reason == ENOENT ? GF_DIAG_MISSING_FILE : GF_DIAG_IO, span,
             "cannot %s '%s': %s", verb, path, strerror(reason));
}

void gf_hint(gf_diags *diags, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diags->items[diags->count - 1].hint =
        gf_arena_vformat(&diags->arena, format, arguments);
    va_end(arguments);
}

static const char *copy_or_null(gf_arena *arena, const char *text)
{
    return text ? gf_arena_copy(arena, text, strlen(text)) : NULL;
}

void gf_diags_add(gf_diags *diags, const gf_diag *diag)
{
    gf_diag *copy = GF_PUSH(&diags->arena, diags);
    *copy = *diag;
    copy->message = copy_or_null(&diags->arena, diag->message);
    copy->hint = copy_or_null(&diags->arena, diag->hint);
    copy->path = copy_or_null(&diags->arena, diag->path);
    copy->excerpt = copy_or_null(&diags->arena, diag->excerpt);
}

static bool is_same(const gf_diag *a, const gf_diag *b)
{
    return a->line == b->line && a->column == b->column &&
           strcmp(a->message, b->message) == 0 &&
           strcmp(a->path ? a->path : "", b->path ? b->path : "") == 0;
}

void gf_diags_add_new(gf_diags *diags, const gf_diag *diag)
{
    for (size_t i = 0; i < diags->count; i++) {
        if (is_same(&diags->items[i], diag))
            return;
    }
    gf_diags_add(diags, diag);
}

void gf_diags_add_all(gf_diags *diags, const gf_diags *more)
{
    for (size_t i = 0; i < more->count; i++)
        gf_diags_add(diags, &more->items[i]);
}

bool gf_diags_failed(const gf_diags *diags)
{
    for (size_t i = 0; i < diags->count; i++) {
        if (diags->items[i].code != GF_DIAG_WARNING)
            return true;
    }
    return false;
}

/* Users' text must not reach a terminal as escape sequences, nor start a line
 * of its own, which a CI runner would read as a command. */
static void add_plain(gf_text *out, const char *lead, const char *text)
{
    gf_text_add(out, lead);
    const size_t start = out->length;
    gf_text_add(out, text);
    for (char *p = out->bytes + start; *p; p++) {
        if (((unsigned char)*p < ' ' && *p != '\t') || *p == 0x7F)
            *p = '?';
    }
}

static void add_excerpt(gf_text *out, const gf_diag *diag)
{
    add_plain(out, "\n  | ", diag->excerpt);
    if (!diag->column)
        return;
    gf_text_add(out, "\n  | ");
    for (size_t i = 0; i < diag->caret_bytes; i++) {
        if (starts_character(diag->excerpt[i]))
            gf_text_add(out, diag->excerpt[i] == '\t' ? "\t" : " ");
    }
    gf_text_add(out, "^");
}

static void add_diag(gf_text *out, const gf_diag *diag)
{
    if (diag->path) {
        add_plain(out, "", diag->path);
        if (diag->line)
            gf_text_format(out, ":%zu", diag->line);
        if (diag->column)
            gf_text_format(out, ":%zu", diag->column);
        gf_text_add(out, ": ");
    }
    add_plain(out, diag->code == GF_DIAG_WARNING ? "warning: " : "error: ",
              diag->message);
    if (diag->excerpt)
        add_excerpt(out, diag);
    if (diag->hint)
        add_plain(out, "\nhint: ", diag->hint);
    gf_text_add(out, "\n");
}

const char *gf_diags_text(gf_arena *arena, const gf_diags *diags)
{
    gf_text text = {0};
    for (size_t i = 0; i < diags->count; i++)
        add_diag(&text, &diags->items[i]);
    return gf_text_finish(&text, arena);
}

void gf_print_plain(FILE *out, const char *text)
{
    gf_text plain = {0};
    add_plain(&plain, "", text);
    fputs(plain.bytes, out);
    gf_text_clear(&plain);
}

void gf_diag_print(FILE *out, const gf_diag *diag)
{
    gf_text text = {0};
    add_diag(&text, diag);
    fputs(text.bytes, out);
    gf_text_clear(&text);
}

void gf_diags_print(FILE *out, const gf_diags *diags)
{
    for (size_t i = 0; i < diags->count; i++)
        gf_diag_print(out, &diags->items[i]);
}

void gf_diags_clear(gf_diags *diags)
{
    gf_arena_clear(&diags->arena);
    *diags = (gf_diags){0};
}
