#include "glsl/passes/instrument/sites.h"

#include "base/text.h"

static bool is_asked_for(const gf_pass_context *context)
{
    const gf_instrumentation *wanted = context->desc->instrumentation;
    const gf_stage stage = context->unit->stage;
    if (!wanted || (stage == GF_STAGE_VERTEX && wanted->standard_vertex))
        return false;
    return wanted->mode != GF_INSTRUMENT_TRACE || stage == GF_STAGE_COMPUTE ||
           wanted->traces_vertices == (stage != GF_STAGE_FRAGMENT);
}

void gf_instrument_source(gf_pass_context *context)
{
    if (is_asked_for(context) &&
        context->desc->instrumentation->mode == GF_INSTRUMENT_COVERAGE)
        gf_instrument_coverage(context);
}

void gf_instrument_entry(gf_pass_context *context)
{
    if (!is_asked_for(context))
        return;
    const gf_instrument_mode mode = context->desc->instrumentation->mode;
    if (mode > GF_INSTRUMENT_COVERAGE)
        gf_instrument_trace(context);
    else if (mode < GF_INSTRUMENT_COVERAGE)
        gf_instrument_faults(context);
}

gf_ast *gf_invocation_id(gf_unit *unit, const gf_token *at)
{
    return gf_quote_expression(unit, at,
                               unit->stage == GF_STAGE_COMPUTE
                                   ? "gl_GlobalInvocationID"
                               : unit->stage == GF_STAGE_GEOMETRY
                                   ? "uvec3(gl_PrimitiveIDIn, 0, 0)"
                                   : "uvec3(gl_VertexID, gl_InstanceID, 0)",
                               NULL, 0);
}

gf_site *gf_site_add(gf_pass_context *context, gf_site_kind kind,
                     const gf_token *at)
{
    gf_instrumentation *out = context->desc->instrumentation;
    gf_site *site = GF_PUSH(out->arena, &out->sites);
    *site = (gf_site){kind, context->unit->stage, .span = gf_token_site(at)};
    return site;
}

const gf_site *gf_origin_site(const gf_instrumentation *instrumentation,
                              float origin)
{
    const double number = origin < 1 ? origin / GF_NAN_ORIGIN_SCALE : origin;
    return number >= 1 && number <= (double)instrumentation->sites.count
               ? &instrumentation->sites.items[(size_t)number - 1]
               : NULL;
}

typedef struct {
    const gf_token *first, *last;
} extent;

static void widen(extent *tokens, const gf_ast *node, int depth)
{
    enum { MAX_DEPTH = 40 }; /* a longer chain would be cut anyway */
    tokens->first = node->token < tokens->first ? node->token : tokens->first;
    tokens->last = node->token > tokens->last ? node->token : tokens->last;
    for (size_t i = 0; depth < MAX_DEPTH && i < node->count; i++)
        widen(tokens, node->child[i], depth + 1);
}

static int bracket(const gf_token *token)
{
    return gf_token_in(token, "( [ {") - gf_token_in(token, ") ] }");
}

/* Brackets have no nodes, and the parser has seen that they match. */
static extent find_extent(const gf_ast *node)
{
    extent tokens = {node->token, node->token};
    widen(&tokens, node, 0);
    if (gf_token_is(tokens.last, ".") || gf_token_is(tokens.last + 1, "("))
        tokens.last++;
    int open = 0, unopened = 0;
    for (const gf_token *at = tokens.first; at <= tokens.last; at++) {
        open += bracket(at);
        unopened += open < 0;
        open += open < 0;
    }
    while (unopened > 0)
        unopened -= bracket(--tokens.first);
    while (open > 0)
        open += bracket(++tokens.last);
    return tokens;
}

const char *gf_site_text(const gf_pass_context *context, const gf_ast *node)
{
    enum { MAX_LENGTH = 100 };
    const extent tokens = find_extent(node);
    gf_text text = {0};
    const gf_token *at = tokens.first;
    for (; at <= tokens.last && text.length < MAX_LENGTH; at++)
        gf_text_format(
            &text, "%s%s",
            at > tokens.first && (at->follows_space || at->starts_line) ? " "
                                                                        : "",
            at->word->text);
    gf_text_add(&text, at <= tokens.last ? " ..." : "");
    return gf_text_finish(&text, context->desc->instrumentation->arena);
}

gf_site_operand gf_site_describe(const gf_pass_context *context,
                                 const gf_type *type, const char *text)
{
    const gf_glsl_base base = type->kind == GF_TYPE_BOOL   ? GF_GLSL_BOOL
                              : type->kind == GF_TYPE_INT  ? GF_GLSL_INT
                              : type->kind == GF_TYPE_UINT ? GF_GLSL_UINT
                                                           : GF_GLSL_FLOAT;
    return (gf_site_operand){
        text, gf_type_describe(context->desc->instrumentation->arena, type),
        base, type->rows};
}

size_t gf_part_count(const gf_type *type)
{
    return type->record ? type->record->members.count
                        : (size_t)gf_type_length(type);
}

gf_ast *gf_part_of(gf_unit *unit, const gf_ast *whole, size_t index)
{
    const gf_token *at = whole->token;
    const gf_symbol *record = whole->type->record;
    gf_ast *base = gf_ast_clone(unit, whole);
    return record ? gf_build_field(unit, at, base,
                                   record->members.items[index]->name)
                  : gf_build_index(
                        unit, at, base,
                        gf_build_literal(unit, at, GF_TYPE_INT, (double)index));
}

gf_ast *gf_pad_to_four(gf_unit *unit, gf_ast *value, gf_type_kind kind)
{
    gf_ast *parts[4] = {value};
    size_t count = 1;
    for (int row = value->type->rows; row < 4; row++)
        parts[count++] = gf_build_literal(unit, value->token, kind, 0);
    return gf_build_construct(unit, value->token, gf_type_numeric(kind, 4, 1),
                              parts, count);
}
