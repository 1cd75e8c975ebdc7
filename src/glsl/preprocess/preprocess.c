#include "glsl/preprocess/preprocess.h"

#include "base/spell.h"
#include "base/text.h"
#include "glsl/ast/parse.h"
#include "glsl/bounds.h"
#include "glsl/preprocess/lexer.h"
#include "glsl/preprocess/macro.h"
#include "glsl/preprocess/prune.h"
#include "glsl/preprocess/vulkan.h"

#include <stdlib.h>
#include <string.h>

#define PRECISIONS "lowp mediump highp"

typedef struct {
    gf_span span;
    bool active;  /* the present branch is read */
    bool settled; /* no later branch can be */
    bool had_else;
} condition;

typedef struct {
    const gf_glsl_desc *desc;
    gf_preprocessed *result;
    gf_arena *arena, scratch;
    gf_diags *diags;
    gf_expander expander;
    gf_includes includes;
    /* Text waits unexpanded until a macro is about to change, which lets the
     * arguments of a macro run across #if and #include. */
    gf_token_list waiting, output;
    gf_token_list line; /* the directive, from its name to GF_TOKEN_END */
    size_t tokens_read;
    bool transcribes;
    size_t library_tokens; /* of the output, before GF_PRUNE_PRAGMA */
    uint32_t next_line;    /* of the next part, once one has had a #line */
} preprocessor;

typedef struct {
    gf_lexer lexer;
    gf_include *record;
    GF_LIST(condition) conditions;
    bool renumbered;
} file;

static bool read_file(preprocessor *pp, gf_include *record, gf_span origin);

static bool keep(preprocessor *pp, gf_token_list *list, gf_token token)
{
    *GF_PUSH(&pp->scratch, list) = token;
    return ++pp->tokens_read <= GF_GLSL_MAX_TOKENS ||
           GF_FAIL(pp->diags, GF_DIAG_LIMIT, token.span,
                   "the shader has more than %d tokens", GF_GLSL_MAX_TOKENS);
}

static bool read_line(preprocessor *pp, gf_lexer *lexer, gf_token_list *line)
{
    line->count = 0;
    do {
        if (!keep(pp, line, gf_lexer_next_in_line(lexer)))
            return false;
    } while (line->items[line->count - 1].kind != GF_TOKEN_END);
    return true;
}

static bool flush(preprocessor *pp)
{
    bool expanded = gf_macro_expand(&pp->expander, &pp->waiting, &pp->output);
    pp->waiting.count = 0;
    return expanded;
}

static bool define_text(preprocessor *pp, const char *text,
                        gf_macro_origin origin)
{
    gf_lexer lexer = gf_lexer_start(
        gf_source_create(pp->arena, "(defines)", text, strlen(text)),
        &pp->result->words);
    gf_token_list line = {0};
    return read_line(pp, &lexer, &line) &&
           gf_macro_define(&pp->expander, line.items, origin);
}

/* Defines each of the space-separated `names`; a NULL value undefines them.
 * What the user defined is left alone. */
static void predefine(preprocessor *pp, const char *names, const char *value)
{
    for (const char *name = names; *name; name += strspn(name, " ")) {
        size_t length = strcspn(name, " ");
        gf_word *word = gf_words_add(&pp->result->words, name, length);
        name += length;
        if (word->macro && word->macro->origin != GF_MACRO_PREDEFINED)
            continue;
        word->macro = NULL;
        if (value)
            define_text(
                pp, gf_arena_format(&pp->scratch, "%s %s", word->text, value),
                GF_MACRO_PREDEFINED);
    }
}

static void set_version(preprocessor *pp, gf_glsl_version version)
{
    pp->result->version = version;
    bool es = version.es || pp->desc->web;
    predefine(pp, "__VERSION__",
              gf_arena_format(&pp->scratch, "%d", version.number));
    predefine(pp, "GL_ES", es ? "1" : NULL);
    predefine(pp, "GL_FRAGMENT_PRECISION_HIGH",
              es || version.number >= 130 ? "1" : NULL);
    predefine(pp, "GL_compatibility_profile",
              version.compatibility ? "1" : NULL);
    predefine(pp, "GL_es_profile",
              version.es && version.number >= 300 ? "1" : NULL);
    predefine(pp, "GL_core_profile",
              !version.es && version.number >= 150 ? "1" : NULL);
    predefine(pp, gf_language_extensions(!version.es), NULL);
    predefine(pp, gf_language_extensions(version.es), "1");
}

/* Expands the rest of the directive, up to its end. Names that remain count as
 * 0. */
static bool expand_operands(preprocessor *pp, gf_token_list *operands)
{
    gf_token_list rest = {.items = pp->line.items + 1,
                          .count = pp->line.count - 2};
    pp->expander.in_condition = true;
    bool expanded = gf_macro_expand(&pp->expander, &rest, operands);
    pp->expander.in_condition = false;
    for (size_t i = 0; i < operands->count; i++) {
        gf_token *token = &operands->items[i];
        if (token->kind == GF_TOKEN_NAME) {
            token->kind = GF_TOKEN_NUMBER;
            token->word = gf_words_add(&pp->result->words, "0", 1);
        }
    }
    *GF_PUSH(&pp->scratch, operands) = pp->line.items[pp->line.count - 1];
    return expanded;
}

static bool expect_name(preprocessor *pp)
{
    const gf_token *line = pp->line.items;
    return line[1].kind == GF_TOKEN_NAME ||
           GF_FAIL(pp->diags, GF_DIAG_SHADER, line[1].span, "#%s takes a name",
                   line->word->text);
}

static bool test_condition(preprocessor *pp, bool *holds)
{
    const gf_token *line = pp->line.items;
    if (gf_token_in(line, "ifdef ifndef")) {
        bool defined = line[1].word->macro || gf_token_is(&line[1], "__LINE__");
        *holds = defined == gf_token_is(line, "ifdef");
        return expect_name(pp);
    }
    gf_token_list operands = {0};
    if (!expand_operands(pp, &operands))
        return false;
    const gf_token *rest = operands.items;
    double value = 0;
    const bool valid = gf_parse_directive(&pp->scratch, &rest, &value);
    *holds = value != 0;
    if (valid && rest->kind == GF_TOKEN_END)
        return true;
    gf_error(pp->diags, GF_DIAG_SHADER, line[1].span,
             "the condition of #%s is not a valid integer expression",
             line->word->text);
    gf_hint(pp->diags, "to ask whether a macro exists, use #ifdef");
    return false;
}

static bool is_active(const file *in)
{
    size_t count = in->conditions.count;
    return count == 0 || in->conditions.items[count - 1].active;
}

static bool run_conditional(preprocessor *pp, file *in)
{
    const gf_token *name = pp->line.items;
    if (gf_token_in(name, "if ifdef ifndef")) {
        condition opened = {.span = name->span, .settled = !is_active(in)};
        *GF_PUSH(&pp->scratch, &in->conditions) = opened;
    }
    if (in->conditions.count == 0)
        return GF_FAIL(pp->diags, GF_DIAG_SHADER, name->span,
                       "#%s has no #if before it", name->word->text);
    if (gf_token_is(name, "endif")) {
        in->conditions.count--;
        return true;
    }
    condition *top = &in->conditions.items[in->conditions.count - 1];
    if (top->had_else)
        return GF_FAIL(pp->diags, GF_DIAG_SHADER, name->span,
                       "#%s comes after #else", name->word->text);
    top->had_else = gf_token_is(name, "else");
    top->active = !top->settled;
    if (top->active && !top->had_else && !test_condition(pp, &top->active))
        return false;
    top->settled |= top->active;
    return true;
}

static bool run_define(preprocessor *pp, file *in)
{
    (void)in;
    return flush(pp) &&
           gf_macro_define(&pp->expander, pp->line.items + 1, GF_MACRO_WRITTEN);
}

static bool run_undef(preprocessor *pp, file *in)
{
    (void)in;
    if (!expect_name(pp) || !flush(pp))
        return false;
    pp->line.items[1].word->macro = NULL;
    return true;
}

static bool run_include(preprocessor *pp, file *in)
{
    (void)in;
    gf_span at = pp->line.items[1].span;
    gf_include *record = gf_include_find(&pp->includes, at, pp->diags);
    return record && read_file(pp, record, at);
}

/* Other pragmas only tune a driver, and could make two of them differ. */
static bool run_pragma(preprocessor *pp, file *in)
{
    in->record->once |= gf_token_is(&pp->line.items[1], "once");
    if (!gf_token_is(&pp->line.items[1], GF_PRUNE_PRAGMA))
        return true;
    const bool flushed = flush(pp);
    pp->library_tokens = pp->output.count;
    return flushed;
}

static bool run_error(preprocessor *pp, file *in)
{
    const gf_token *line = pp->line.items;
    const char *text = in->lexer.source->text + line[1].span.offset;
    return GF_FAIL(pp->diags, GF_DIAG_SHADER, line->span, "#error %.*s",
                   (int)strcspn(text, "\n"), text);
}

/* This moves __LINE__ alone: errors always give the line in the real file. */
static bool run_line(preprocessor *pp, file *in)
{
    gf_token_list operands = {0};
    if (!expand_operands(pp, &operands))
        return false;
    const gf_token *rest = operands.items;
    double number, file_number;
    if (!gf_parse_directive(&pp->scratch, &rest, &number) || number < 0)
        return GF_FAIL(pp->diags, GF_DIAG_SHADER, pp->line.items[1].span,
                       "#line takes a line number");
    in->renumbered = true;
    /* Before 330, the number is that of the directive, not of the next line. */
    gf_glsl_version version = pp->result->version;
    in->lexer.line = (uint32_t)number - (version.es || version.number >= 330);
    if (!gf_parse_directive(&pp->scratch, &rest, &file_number))
        return true;
    bool flushed = flush(pp);
    predefine(pp, "__FILE__",
              gf_arena_format(&pp->scratch, "%.0f", file_number));
    return flushed;
}

/* Any part or include may have one. The first says what the author meant, and
 * the driver is asked for the highest. */
static bool run_version(preprocessor *pp, file *in)
{
    (void)in;
    const gf_token *line = pp->line.items;
    gf_glsl_version version = {
        .number = line[1].word->length == 3
                      ? (int)strtol(line[1].word->text, NULL, 10)
                      : 0};
    version.es = version.number == 100 ||
                 (version.number > 0 && gf_token_is(&line[2], "es"));
    version.compatibility =
        version.number >= 150 && gf_token_is(&line[2], "compatibility");
    version.core = version.number > 0 && gf_token_is(&line[2], "core");
    if (!gf_language_exists(version) ||
        (line[2].kind != GF_TOKEN_END &&
         !gf_token_in(&line[2], "es core compatibility"))) {
        gf_error(pp->diags, GF_DIAG_SHADER, line[1].span,
                 "there is no such version of GLSL");
        gf_hint(pp->diags, "use 110 to 150, 330, 400 to 460, 100, or one of "
                           "300 es, 310 es and 320 es");
        return false;
    }
    if (gf_language_target(version) > pp->result->target_version)
        pp->result->target_version = gf_language_target(version);
    if (pp->result->version_span.source)
        return true;
    pp->result->version_span = line[1].span;
    bool flushed = flush(pp);
    set_version(pp, version);
    return flushed;
}

static bool run_extension(preprocessor *pp, file *in)
{
    (void)in;
    const gf_token *name = &pp->line.items[1];
    if (name->kind != GF_TOKEN_NAME || !gf_token_is(&name[1], ":") ||
        !gf_token_in(&name[2], "require enable warn disable"))
        return GF_FAIL(pp->diags, GF_DIAG_SHADER, name->span,
                       "expected #extension NAME : require, enable, warn or "
                       "disable");
    if (gf_token_in(name, gf_language_extensions(true)) ||
        gf_token_in(name, gf_language_extensions(false)) ||
        gf_token_in(name, "all " GF_INCLUDE_EXTENSIONS) ||
        gf_token_is(&name[2], "disable"))
        return true;
    if (pp->result->vulkan && gf_token_in(name, GF_VULKAN_EXTENSIONS)) {
        pp->result->nonuniform |=
            gf_token_is(name, "GL_EXT_nonuniform_qualifier");
        return true;
    }
    if (pp->result->vulkan && !gf_vulkan_check_extension(name, pp->diags))
        return false;
    *GF_PUSH(pp->arena, &pp->result->extensions) =
        (gf_extension){*name, name[2].word->text};
    if (gf_token_is(&name[2], "require"))
        predefine(pp, name->word->text, "1");
    return true;
}

static void transcribe(preprocessor *pp, const gf_token *tokens, size_t count)
{
    for (size_t i = 0; pp->transcribes && i < count; i++)
        *GF_PUSH(pp->arena, &pp->result->transcript) = tokens[i];
}

/* An #elif counts only if its condition is worked out. */
static bool takes_effect(const file *in, const gf_token *name)
{
    const size_t count = in->conditions.count;
    return count && gf_token_is(name, "elif")
               ? !in->conditions.items[count - 1].settled
               : is_active(in);
}

static bool run_directive(preprocessor *pp, file *in, const gf_token *hash)
{
    static const struct {
        const char *name;
        bool (*run)(preprocessor *pp, file *in);
    } directives[] = {
        {"if", run_conditional},     {"ifdef", run_conditional},
        {"ifndef", run_conditional}, {"elif", run_conditional},
        {"else", run_conditional},   {"endif", run_conditional},
        {"define", run_define},      {"undef", run_undef},
        {"include", run_include},    {"pragma", run_pragma},
        {"error", run_error},        {"line", run_line},
        {"version", run_version},    {"extension", run_extension},
    };
    if (!read_line(pp, &in->lexer, &pp->line))
        return false;
    const gf_token *name = pp->line.items;
    if (takes_effect(in, name)) {
        transcribe(pp, hash, 1);
        transcribe(pp, name, pp->line.count - 1);
    }
    for (size_t i = 0; i < GF_COUNT(directives); i++) {
        if (gf_token_is(name, directives[i].name) &&
            (is_active(in) || directives[i].run == run_conditional))
            return directives[i].run(pp, in);
    }
    if (!is_active(in) || name->kind == GF_TOKEN_END)
        return true;
    gf_error(pp->diags, GF_DIAG_SHADER, name->span, "unknown directive #%s",
             name->word->text);
    gf_spell spell = {.word = name->word->text};
    for (size_t i = 0; i < GF_COUNT(directives); i++)
        gf_spell_offer(&spell, directives[i].name);
    gf_spell_hint(&spell, pp->diags);
    return false;
}

static bool read_file(preprocessor *pp, gf_include *record, gf_span origin)
{
    if (record->once)
        return true;
    if (!gf_include_enter(&pp->includes, record, origin, pp->diags))
        return false;
    file in = {.lexer = gf_lexer_start(record->source, &pp->result->words),
               .record = record};
    const bool is_part = !record->origin.source;
    if (is_part && pp->next_line) {
        in.lexer.line = pp->next_line;
        in.renumbered = true;
    }
    for (gf_token token;
         (token = gf_lexer_next(&in.lexer)).kind != GF_TOKEN_END;) {
        if (token.starts_line && gf_token_is(&token, "#")) {
            if (!run_directive(pp, &in, &token))
                return false;
        } else if (is_active(&in)) {
            transcribe(pp, &token, 1);
            if (!keep(pp, &pp->waiting, token))
                return false;
        }
    }
    gf_include_leave(&pp->includes, record);
    if (is_part && in.renumbered)
        pp->next_line = in.lexer.line;
    if (in.lexer.open_comment.source)
        return GF_FAIL(pp->diags, GF_DIAG_SHADER, in.lexer.open_comment,
                       "this comment has no closing */");
    return in.conditions.count == 0 ||
           GF_FAIL(pp->diags, GF_DIAG_SHADER,
                   in.conditions.items[in.conditions.count - 1].span,
                   "this #if has no #endif");
}

static void predefine_vulkan(preprocessor *pp)
{
    for (const char *const *macro = gf_vulkan_macros; *macro; macro++)
        define_text(pp, *macro, GF_MACRO_PREDEFINED);
    predefine(pp, GF_VULKAN_EXTENSIONS, "1");
    pp->result->target_version =
        450; /* it has all that Vulkan takes as given */
}

static bool read_parts(preprocessor *pp)
{
    const gf_glsl_desc *desc = pp->desc;
    predefine(pp, "__FILE__", "0");
    set_version(pp, (gf_glsl_version){desc->web ? 100 : 110, .es = desc->web});
    pp->result->target_version = gf_language_target(pp->result->version);
    for (size_t i = 0; i < desc->defines.count; i++)
        pp->result->vulkan |=
            gf_text_equals(desc->defines.items[i].name, GF_VULKAN_MACRO);
    if (pp->result->vulkan)
        predefine_vulkan(pp);
    for (size_t i = 0; i < desc->defines.count; i++) {
        const gf_define *define = &desc->defines.items[i];
        const char *text =
            gf_arena_format(&pp->scratch, "%s %s", define->name, define->value);
        if (!define_text(pp, text, GF_MACRO_GIVEN))
            return false;
    }
    for (size_t i = 0; i < desc->parts.count; i++) {
        gf_span start = {desc->parts.items[i], 0};
        if (!read_file(
                pp, gf_include_record(&pp->includes, start.source, GF_NOWHERE),
                start))
            return false;
    }
    return flush(pp);
}

static bool check_character(const gf_token *token, gf_diags *diags)
{
    if (token->kind != GF_TOKEN_STRAY && token->word->text[0] != '#')
        return true;
    gf_error(diags, GF_DIAG_SHADER, token->span,
             "the character '%s' has no meaning here", token->word->text);
    gf_hint(diags, token->word->text[0] == '#'
                       ? "a directive must be first on its line"
                       : "outside comments, GLSL is ASCII without quotes");
    return false;
}

/* Precision is left out: desktop GLSL then gives 32 bits everywhere, as
 * browsers on desktops do, where Mesa's ES would give 16. */
static bool collect_output(preprocessor *pp)
{
    gf_preprocessed *result = pp->result;
    if (pp->library_tokens)
        gf_prune(&pp->scratch, &pp->output, pp->library_tokens);
    result->tokens = GF_NEW_ARRAY(pp->arena, gf_token, pp->output.count + 2);
    result->tokens[result->count++] =
        (gf_token){.kind = GF_TOKEN_SYMBOL,
                   .word = gf_words_add(&result->words, ";", 1),
                   .span = pp->result->version_span};
    for (size_t i = 0; i < pp->output.count; i++) {
        const gf_token *token = &pp->output.items[i];
        if (!check_character(token, pp->diags))
            return false;
        token->word->mentioned = true;
        const size_t attribute =
            result->vulkan
                ? gf_vulkan_attribute_length(token, pp->output.count - i)
                : 0;
        if (attribute)
            i += attribute - 1;
        else if (gf_token_is(token, "precision") && i + 3 < pp->output.count &&
                 gf_token_in(&token[1], PRECISIONS))
            i += 2;
        else if (!gf_token_in(token, PRECISIONS))
            result->tokens[result->count++] = *token;
    }
    result->tokens[result->count] =
        (gf_token){.word = gf_words_add(&result->words, "", 0),
                   .span = gf_token_site(&result->tokens[result->count - 1])};
    return true;
}

static bool run(gf_inputs *inputs, const gf_glsl_desc *desc, bool transcribes,
                gf_preprocessed *result, gf_diags *diags)
{
    *result = (gf_preprocessed){.words.arena = &inputs->arena};
    preprocessor pp = {
        .desc = desc,
        .result = result,
        .arena = &inputs->arena,
        .diags = diags,
        .transcribes = transcribes,
        .includes = {.inputs = inputs, .folders = desc->include_folders},
    };
    pp.expander = (gf_expander){
        .words = &result->words, .scratch = &pp.scratch, .diags = diags};
    bool done = read_parts(&pp) && (transcribes || collect_output(&pp));
    transcribe(&pp, &(gf_token){.word = gf_words_add(&result->words, "", 0)},
               1);
    result->files = pp.includes.files;
    gf_arena_clear(&pp.scratch);
    return done;
}

bool gf_preprocess(gf_inputs *inputs, const gf_glsl_desc *desc,
                   gf_preprocessed *result, gf_diags *diags)
{
    return run(inputs, desc, false, result, diags);
}

bool gf_transcribe(gf_inputs *inputs, const gf_glsl_desc *desc,
                   gf_preprocessed *result)
{
    gf_diags ignored = {0};
    const bool done = run(inputs, desc, true, result, &ignored);
    gf_diags_clear(&ignored);
    return done;
}
