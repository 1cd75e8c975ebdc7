/* Turns a driver's log into diagnostics that point at the author's text. */
#include "glsl/advice.h"
#include "glsl/map.h"
#include "glsl/rewrite.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ERRORS = 10 };

#define DIGITS "0123456789"
#define QUOTES "`'\""

typedef struct {
    size_t line;
    const char *message;
} complaint;

static const char *skip(const char *text, const char *characters)
{
    return text + strspn(text, characters);
}

/* Reads one line of a log, if it is an error with a place:
 *   0:12(5): error: text           Mesa
 *   0(12) : error C1008: text      NVIDIA
 *   ERROR: 0:12: text              AMD, Intel and others */
static bool read_complaint(const char *text, complaint *result)
{
    bool flagged = gf_text_starts(text, "ERROR: ");
    const char *start = flagged ? text + strlen("ERROR: ") : text;
    const char *at = skip(start, DIGITS);
    if (at == start || (*at != ':' && *at != '('))
        return false;
    result->line = strtoul(at + 1, NULL, 10);
    at = strchr(skip(at + 1, DIGITS), ':');
    if (at && !flagged) {
        const char *kind = at;
        at = strchr(kind + 1, ':');
        if (at && !memmem(kind, (size_t)(at - kind), "error", strlen("error")))
            return false;
    }
    if (at)
        result->message = skip(at + 1, " ");
    return at && result->line > 0;
}

/* Gives back the names that the author wrote, in plain quotes. */
static char *restore_names(gf_arena *arena, const char *message)
{
    gf_text text = {0};
    /* Mesa lists the candidates on lines of their own, which are left out. */
    while (*message && !gf_text_starts(message, "; candidates are:")) {
        if (gf_text_starts(message, GF_RENAMED))
            message = skip(message + strlen(GF_RENAMED), DIGITS "_");
        else if (*message++ == '`')
            gf_text_add(&text, "'");
        else
            gf_text_append(&text, message - 1, 1);
    }
    while (text.length > 0 && strchr(" \r\n", text.bytes[text.length - 1]))
        text.bytes[--text.length] = '\0';
    return gf_text_finish(&text, arena);
}

static bool is_quoted(const char *message, const gf_token *token)
{
    const char *name = token->word->text;
    if (token->kind != GF_TOKEN_NAME)
        return false;
    for (const char *at = message; (at = strpbrk(at, QUOTES)); at++) {
        if (gf_text_starts(at + 1, name) && at[1 + token->word->length] &&
            strchr(QUOTES "(", at[1 + token->word->length]))
            return true;
    }
    return false;
}

static gf_token_range statement_around(const gf_preprocessed *text, size_t at)
{
    gf_token_range range = {at, at};
    while (range.begin > 0 &&
           !gf_token_in(&text->tokens[range.begin - 1], "; { }"))
        range.begin--;
    while (range.end < text->count &&
           !gf_token_in(&text->tokens[range.end], "; { }"))
        range.end++;
    return range;
}

/* Drivers give the start or the end of an expression. If the message names
 * something in the statement, the nearest such name is the better place. */
static size_t refine(const gf_preprocessed *text, size_t at,
                     const char *message)
{
    gf_token_range range = statement_around(text, at);
    if (strstr(message, "syntax error"))
        return at;
    for (size_t step = 0; step <= range.end - range.begin; step++) {
        if (at + step < range.end &&
            is_quoted(message, &text->tokens[at + step]))
            return at + step;
        if (range.begin + step <= at &&
            is_quoted(message, &text->tokens[at - step]))
            return at - step;
    }
    return at;
}

/* Adds "(WHAT PATH:LINE)" to the latest hint. */
static void add_note(gf_diags *diags, const char *what, gf_span span)
{
    gf_diags place = {0};
    const gf_diag *located = gf_error(&place, GF_DIAG_SHADER, span, "%s", what);
    gf_hint(diags, "%s (%s %s:%zu)", diags->items[diags->count - 1].hint, what,
            located->path, located->line);
    gf_diags_clear(&place);
}

static void report_at(const gf_glsl_tokens *shader, const gf_token *token,
                      const char *message, gf_diags *diags)
{
    gf_span site = gf_token_site(token);
    gf_error(diags, GF_DIAG_SHADER, site.source ? site : shader->start, "%s",
             message);
    gf_advise(shader, token, diags);
    if (token->expansion)
        add_note(diags,
                 gf_arena_format(&diags->arena,
                                 "the macro '%s' brings this from",
                                 token->expansion->macro->text),
                 token->span);
    for (size_t i = 0; i < shader->text.files.count; i++) {
        const gf_include *file = shader->text.files.items[i];
        if (file->source == site.source && file->origin.source)
            add_note(diags, "included from", file->origin);
    }
}

typedef struct {
    const gf_glsl_tokens *shader;
    size_t first_line;
    gf_token_range blamed; /* the statement of the latest error */
    size_t count;
} reporter;

/* NVIDIA gives the wrong line for these, and drops the name's prefix. */
static const gf_token *find_extension(const gf_preprocessed *text,
                                      const char *message)
{
    for (size_t i = 0; i < text->extensions.count; i++) {
        const gf_token *name = &text->extensions.items[i].name;
        const char *spelling = name->word->text;
        if (gf_text_starts(spelling, "GL_"))
            spelling += strlen("GL_");
        if (strstr(message, "extension") && strstr(message, spelling))
            return name;
    }
    return NULL;
}

static void report_complaint(reporter *r, complaint found, gf_diags *diags)
{
    const gf_preprocessed *text = &r->shader->text;
    const gf_token *token = find_extension(text, found.message);
    if (!token) {
        size_t at = found.line > r->first_line ? found.line - r->first_line : 0;
        at = at < text->count ? at : text->count;
        /* Further errors in one statement only follow from the first. */
        if (r->count > 0 && at >= r->blamed.begin && at <= r->blamed.end)
            return;
        r->blamed = statement_around(text, at);
        token = &text->tokens[refine(text, at, found.message)];
    }
    report_at(r->shader, token, found.message, diags);
    r->count++;
}

/* Reports the errors that have a line, and tells whether there were any. */
static bool report_lines(const gf_glsl_map *map, gf_stage stage,
                         const char *log, gf_arena *scratch, gf_diags *diags)
{
    reporter r = {.shader = map->stages[stage].shader,
                  .first_line = map->stages[stage].first_line};
    for (const char *line = log; *line && r.count < MAX_ERRORS;) {
        size_t length = strcspn(line, "\r\n");
        complaint found = {0};
        if (read_complaint(gf_arena_copy(scratch, line, length), &found))
            report_complaint(&r, found, diags);
        line = skip(line + length, "\r\n");
    }
    return r.count > 0;
}

static const char *as_one_line(char *log)
{
    for (char *end = log; (end = strpbrk(end, "\r\n"));)
        *end = ' ';
    return *log ? log : "the driver gives no reason";
}

void gf_glsl_report(const gf_glsl_program *program, gf_stage stage,
                    const char *log, gf_diags *diags)
{
    gf_arena scratch = {0};
    char *text = restore_names(&scratch, log);
    if (!report_lines(program->map, stage, text, &scratch, diags))
        gf_error(diags, GF_DIAG_SHADER,
                 program->map->stages[stage].shader->start,
                 "the shader does not compile: %s", as_one_line(text));
    gf_arena_clear(&scratch);
}

/* Returns the global declaration that the message names, or nowhere. */
static gf_span find_named(const gf_glsl_tokens *shader, const char *message)
{
    for (size_t i = 0; i < shader->declarations.count; i++) {
        const gf_declaration *declaration = shader->declarations.items[i];
        const gf_token *name = &shader->text.tokens[declaration->name];
        if (declaration->depth == 0 && is_quoted(message, name))
            return gf_token_site(name);
    }
    return GF_NOWHERE;
}

static const char *link_hint(const char *message)
{
    if (strstr(message, "recursion"))
        return "GLSL has no recursion; use a loop";
    if (strstr(message, "unresolved"))
        return GF_ADVICE_NO_BODY;
    if (strcasestr(message, "too many"))
        return "the shader needs more than this driver has; `goldframe "
               "devices` lists the others";
    return "each input of the fragment shader needs an output of the vertex "
           "shader with its name and type, and shared uniforms need one type";
}

static void report_unplaced(const gf_glsl_map *map, const char *message,
                            gf_diags *diags)
{
    const gf_glsl_tokens *fragment = map->stages[GF_STAGE_FRAGMENT].shader;
    if (gf_text_starts(message, "error: "))
        message += strlen("error: ");
    gf_span span = find_named(fragment, message);
    if (!span.source)
        span = find_named(map->stages[GF_STAGE_VERTEX].shader, message);
    gf_error(diags, GF_DIAG_SHADER, span.source ? span : fragment->start,
             "the shaders do not link: %s", message);
    gf_hint(diags, "%s", link_hint(message));
}

void gf_glsl_report_link(const gf_glsl_program *program, const char *log,
                         gf_diags *diags)
{
    gf_arena scratch = {0};
    char *text = restore_names(&scratch, log);
    /* NVIDIA gives lines, under a heading for each stage. */
    const char *fragment = strstr(text, "Fragment info");
    const char *vertex = strstr(text, "Vertex info");
    if (!(fragment && report_lines(program->map, GF_STAGE_FRAGMENT, fragment,
                                   &scratch, diags)) &&
        !(vertex &&
          report_lines(program->map, GF_STAGE_VERTEX, vertex, &scratch, diags)))
        report_unplaced(program->map, as_one_line(text), diags);
    gf_arena_clear(&scratch);
}
