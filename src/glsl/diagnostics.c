/* Places errors in the author's text, ours and those of a driver's log. */
#include "base/text.h"
#include "glsl/module.h"

#include <ctype.h>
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

static const char *original_name(const gf_glsl_map *map, const char *word)
{
    for (size_t s = 0; s < GF_STAGE_COUNT; s++) {
        const gf_renamings *all = &map->stages[s].printout.renamings;
        for (size_t i = 0; i < all->count; i++) {
            if (gf_text_equals(all->items[i].printed, word))
                return all->items[i].original;
        }
    }
    return word;
}

/* Gives back the names that the author wrote, in plain quotes. */
static char *restore_names(gf_arena *arena, const gf_glsl_map *map,
                           const char *message)
{
    gf_text text = {0};
    /* Mesa lists the candidates on lines of their own, which are left out. */
    while (*message && !gf_text_starts(message, "; candidates are:")) {
        size_t length = 0;
        while (isalnum((unsigned char)message[length]) ||
               message[length] == '_')
            length++;
        if (length)
            gf_text_add(&text, original_name(
                                   map, gf_arena_copy(arena, message, length)));
        else
            gf_text_append(&text, *message == '`' ? "'" : message, 1);
        message += length ? length : 1;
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

/* A line of the driver's text is a statement. If the message names something in
 * it, that is the better place. */
static const gf_token *refine(const gf_token *first, const gf_token *at,
                              const char *message)
{
    const gf_token *token = at;
    while (token > first && !gf_token_in(token - 1, "; { }"))
        token--;
    for (; token->kind != GF_TOKEN_END && !gf_token_in(token, "{ }") &&
           (token <= at || !gf_token_is(token, ";"));
         token++) {
        if (is_quoted(message, token))
            return token;
    }
    return at;
}

/* The phrases are Mesa's and NVIDIA's. The first row that fits is taken. */
static const char *advise(const char *message)
{
    static const struct {
        const char *phrases, *hint; /* phrases are separated by '|' */
    } rows[] = {
        {"unsupported in|not supported",
         "this driver lacks it; `goldframe devices` lists the others"},
        {"push_constant|'set'|constant_id",
         "Vulkan's GLSL needs a #version of at least 140 or 310 es"},
        {"required|requires|illegal in GLSL|undeclared|undefined variable|no "
         "function with name",
         "it may need a later #version, an extension or another stage"},
        {"(sampler2D, vec3", "a vec3 looks into a samplerCube or a sampler3D; "
                             "in a Shadertoy file, say which "
                             "with --set iChannel0Type=cubemap or =volume"},
        {"no matching function|unable to find compatible",
         "check the number and the types of the arguments"},
        {"constant",
         "use only literals, `const` values and built-in functions"},
        {"return", "every path must return a value of the function's type"},
    };
    for (size_t i = 0; i < GF_COUNT(rows); i++) {
        for (const char *phrase = rows[i].phrases; *phrase;
             phrase += *phrase == '|') {
            const size_t length = strcspn(phrase, "|");
            if (memmem(message, strlen(message), phrase, length))
                return rows[i].hint;
            phrase += length;
        }
    }
    return "the driver says so; `goldframe check --dump-glsl` shows the text "
           "that it was given";
}

/* Adds "(WHAT PATH:LINE)" to the latest hint. */
static void add_note(gf_diags *diags, const char *what, gf_span span)
{
    gf_diags place = {0};
    const gf_diag *located = gf_error(&place, GF_DIAG_SHADER, span, "%s", what);
    const char *hint = diags->items[diags->count - 1].hint;
    gf_hint(diags, "%s%s(%s %s:%zu)", hint ? hint : "", hint ? " " : "", what,
            located->path, located->line);
    gf_diags_clear(&place);
}

void gf_module_diagnose(const gf_glsl_module *module,
                        const gf_unit_error *error, gf_diags *diags)
{
    const gf_token *token = error->token;
    gf_span site = token ? gf_token_site(token) : GF_NOWHERE;
    if (!site.source && module->parts.count)
        site.source = module->parts.items[module->parts.count - 1];
    gf_error(diags, error->code, site, "%s", error->message);
    if (error->hint)
        gf_hint(diags, "%s", error->hint);
    if (token && token->expansion)
        add_note(diags,
                 gf_arena_format(&diags->arena,
                                 "the macro '%s' brings this from",
                                 token->expansion->macro->text),
                 token->span);
    for (size_t i = 0; i < module->text.files.count; i++) {
        const gf_include *file = module->text.files.items[i];
        if (file->source == site.source && file->origin.source)
            add_note(diags, "included from", file->origin);
    }
}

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

/* A driver only warns of an extension that is enabled and that it lacks. */
static const char *blame_extension(const gf_preprocessed *text, const char *log,
                                   gf_arena *scratch)
{
    for (size_t i = 0; i < text->extensions.count; i++) {
        const char *name = text->extensions.items[i].name.word->text;
        if (strstr(log, gf_arena_format(scratch, "%s' unsupported", name)))
            return gf_arena_format(
                scratch,
                "the shader enables %s, which this driver "
                "lacks; `goldframe devices` lists the others",
                name);
    }
    return NULL;
}

/* Reports the errors that have a line, and tells whether there were any. */
static bool report_lines(const gf_glsl_map *map, gf_stage stage,
                         const char *log, gf_arena *scratch, gf_diags *diags)
{
    const gf_glsl_module *module = map->stages[stage].module;
    const gf_printout *printout = &map->stages[stage].printout;
    size_t count = 0, blamed = 0;
    for (const char *line = log; module && *line && count < MAX_ERRORS;) {
        const size_t length = strcspn(line, "\r\n");
        complaint found = {0};
        /* Further errors in one statement only follow from the first. */
        if (read_complaint(gf_arena_copy(scratch, line, length), &found) &&
            found.line != blamed) {
            const size_t index = found.line - printout->first_line;
            const gf_token *token =
                find_extension(&module->text, found.message);
            const char *lacking =
                !token && (strstr(found.message, "no function") ||
                           strstr(found.message, "undeclared"))
                    ? blame_extension(&module->text, log, scratch)
                    : NULL;
            if (!token && index < printout->lines.count &&
                printout->lines.items[index])
                token = refine(module->text.tokens,
                               printout->lines.items[index], found.message);
            gf_module_diagnose(
                module,
                &(gf_unit_error){GF_DIAG_SHADER, token, found.message,
                                 lacking ? lacking : advise(found.message)},
                diags);
            blamed = found.line;
            count++;
        }
        line = skip(line + length, "\r\n");
    }
    return count > 0;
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
    char *text = restore_names(&scratch, program->map, log);
    if (!gf_module_explain_foreign(program->map->stages[stage].module, diags) &&
        !report_lines(program->map, stage, text, &scratch, diags))
        gf_module_diagnose(
            program->map->stages[stage].module,
            &(gf_unit_error){GF_DIAG_SHADER,
                             .message = gf_arena_format(
                                 &scratch, "the shader does not compile: %s",
                                 as_one_line(text))},
            diags);
    gf_arena_clear(&scratch);
}

/* Returns the place of the global that the message names, or NULL. */
static const gf_token *find_named(const gf_glsl_module *module,
                                  const char *message)
{
    for (size_t i = 0; module && i < module->unit.root->count; i++) {
        const gf_token *name = module->unit.root->child[i]->token;
        if (is_quoted(message, name))
            return name;
    }
    return NULL;
}

static const char *link_hint(const gf_glsl_map *map, const char *message)
{
    if (strcasestr(message, "too many") || strcasestr(message, "too much") ||
        strstr(message, "larger than"))
        return "the shader needs more than this driver has; `goldframe "
               "devices` lists the others";
    if (map->stages[GF_STAGE_COMPUTE].module)
        return NULL;
    return "each input of a stage needs an output of the stage before "
           "with its name and type, and shared uniforms need one type";
}

static void report_unplaced(const gf_glsl_map *map, const char *message,
                            gf_arena *scratch, gf_diags *diags)
{
    if (gf_text_starts(message, "error: "))
        message += strlen("error: ");
    gf_unit_error error = {
        GF_DIAG_SHADER, NULL,
        gf_arena_format(scratch, "the shaders do not link: %s", message),
        link_hint(map, message)};
    const gf_glsl_module *blamed = NULL;
    for (size_t i = GF_STAGE_COUNT; !error.token && i-- > 0;) {
        error.token = find_named(map->stages[i].module, message);
        blamed = error.token || !blamed ? map->stages[i].module : blamed;
    }
    if (blamed)
        gf_module_diagnose(blamed, &error, diags);
}

void gf_glsl_report_link(const gf_glsl_program *program, const char *log,
                         gf_diags *diags)
{
    gf_arena scratch = {0};
    char *text = restore_names(&scratch, program->map, log);
    /* NVIDIA gives lines, under a heading for each stage. */
    const char *fragment = strstr(text, "Fragment info");
    const char *vertex = strstr(text, "Vertex info");
    if (!(fragment && report_lines(program->map, GF_STAGE_FRAGMENT, fragment,
                                   &scratch, diags)) &&
        !(vertex &&
          report_lines(program->map, GF_STAGE_VERTEX, vertex, &scratch, diags)))
        report_unplaced(program->map, as_one_line(text), &scratch, diags);
    gf_arena_clear(&scratch);
}
