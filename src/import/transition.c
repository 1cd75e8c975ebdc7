/* gl-transitions: a function from two images and a progress to a colour, whose
 * parameters have their defaults in comments. */
#include "base/text.h"
#include "import/code.h"
#include "import/dialects.h"
#include "import/host_pass.h"

#include <string.h>

static const char *const fits[] = {"cover", "contain", "stretch", NULL};

/* Returns what follows the '=' of a comment, up to any prose after it. */
static gf_slice assigned_value(gf_slice comment)
{
    if (!comment.start)
        return comment;
    const char *end = comment.start + comment.length;
    const char *start = gf_skip_space(comment.start);
    if (start >= end || *start != '=')
        return (gf_slice){0};
    const char *at = ++start;
    while (at < end && *at != ';' && !gf_text_starts(at, "//"))
        at++;
    return (gf_slice){start, (size_t)(at - start)};
}

/* A comment right after a name is its own; one after the semicolon serves every
 * name of the declaration. */
static gf_slice find_default(gf_doc *doc, gf_span span)
{
    const gf_lexeme *name = gf_code_token_at(doc, span);
    const gf_slice own = name->kind == GF_TOKEN_END
                             ? (gf_slice){0}
                             : assigned_value(gf_code_comment_text(name + 1));
    return own.start ? own
                     : assigned_value(gf_code_trailing_comment(doc, span));
}

/* Like the collection's own tools, this ignores prose after a value. */
static gf_node *read_scalar(gf_doc *doc, const gf_source *source,
                            const char *start, const char *end)
{
    char *text =
        gf_slice_trim(doc->arena, (gf_slice){start, (size_t)(end - start)});
    char *rest = text + strcspn(text, " \t");
    if (rest[strspn(rest, " \t0123456789.+-*/()")])
        *rest = '\0';
    const gf_span span = {source,
                          (size_t)(gf_skip_space(start) - source->text)};
    return gf_node_text(doc->arena, span, "%s", text);
}

/* Returns the arguments of `type(a, b)`, or else the value as a list of one. */
static gf_node *read_arguments(gf_doc *doc, const gf_glsl_variable *uniform,
                               gf_slice value)
{
    const gf_source *source = uniform->span.source;
    const char *end = value.start + value.length;
    const char *at = gf_skip_space(value.start);
    gf_node *list = gf_node_list(doc->arena, uniform->span);
    const bool named = *at >= 'a' && *at <= 'z';
    at = gf_skip_space(at + strspn(at, "abcdefghijklmnopqrstuvwxyz234"));
    if (!named || at >= end || *at != '(') {
        gf_node_append(doc->arena, list,
                       read_scalar(doc, source, value.start, end));
        return list;
    }
    const char *start = ++at;
    for (int depth = 1; at < end && depth > 0; at++) {
        depth += (*at == '(') - (*at == ')');
        if (depth == 0 || (depth == 1 && *at == ',')) {
            gf_node_append(doc->arena, list,
                           read_scalar(doc, source, start, at));
            start = at + 1;
        }
    }
    return list;
}

/* One argument fills a vector, or the diagonal of a matrix, as in GLSL. */
static const gf_node *spread(gf_doc *doc, const gf_glsl_variable *uniform,
                             const gf_node *value)
{
    if (uniform->rows * uniform->columns == 1)
        return value;
    gf_node *list = gf_node_list(doc->arena, value->span);
    for (int column = 0; column < uniform->columns; column++) {
        for (int row = 0; row < uniform->rows; row++)
            gf_node_append(doc->arena, list,
                           uniform->columns == 1 || row == column
                               ? value
                               : gf_doc_value(doc, "0"));
    }
    return list;
}

static bool declare_parameter(gf_host_pass *pass,
                              const gf_glsl_variable *uniform)
{
    gf_doc *doc = pass->doc;
    const gf_slice text = find_default(doc, uniform->span);
    if (!text.start || uniform->array_length || uniform->base > GF_GLSL_BOOL)
        return true;

    const gf_node *value = read_arguments(doc, uniform, text);
    const int wanted = uniform->rows * uniform->columns;
    if (value->entries.count == 1) {
        value = spread(doc, uniform, value->entries.items[0].value);
    } else if (value->entries.count != (size_t)wanted) {
        gf_error(doc->diags, GF_DIAG_BAD_VALUE, uniform->span,
                 "the default of '%s' has %zu numbers, and a %s takes %d",
                 uniform->name, value->entries.count, uniform->type_name,
                 wanted);
        return false;
    }
    gf_node_put(doc->arena, doc->params, uniform->name, value);
    gf_doc_set(doc, pass->uniforms, uniform->name, "%s", uniform->name);
    return true;
}

bool gf_import_transition(gf_doc *doc)
{
    gf_host_pass pass = {.doc = doc, .web = true, .lenient = true};
    gf_host_pass_add_file(&pass, GF_STAGE_FRAGMENT, "transition.glsl");
    gf_host_pass_add(&pass, GF_STAGE_FRAGMENT, doc->desc->source);
    gf_host_pass_add_file(&pass, GF_STAGE_FRAGMENT, "transition_main.glsl");
    if (!gf_host_pass_open(&pass))
        return false;
    const int fit =
        gf_host_pass_find(&pass, "fit") ? 0 : gf_doc_choice(doc, "fit", fits);
    if (fit < 0)
        return false;

    for (size_t i = 0; i < pass.declared.count; i++) {
        if (!declare_parameter(&pass, &pass.declared.items[i]))
            return false;
    }
    gf_doc_input(doc, "from", doc->span);
    gf_doc_input(doc, "to", doc->span);
    gf_doc_set(doc, pass.uniforms, "gf_from_size", "from.size");
    gf_doc_set(doc, pass.uniforms, "gf_to_size", "to.size");
    gf_doc_set(doc, pass.uniforms, "gf_fit", "%d", fit);
    gf_doc_set(doc, pass.uniforms, "ratio", "%d/%d", doc->desc->size.width,
               doc->desc->size.height);
    /* It reaches 1 on the last frame, so that a clip ends on the second image.
     */
    gf_doc_set(doc, pass.uniforms, "progress",
               "min(1,clock.seconds/max(clock.duration-clock.delta,1e-9))");
    gf_host_pass_close(&pass, gf_host_pass_fresh_name(&pass, "image"));
    return true;
}
