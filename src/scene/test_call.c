#include "scene/test_call.h"

#include "base/text.h"
#include "scene/passes/draw.h"
#include "scene/reader/object.h"
#include "scene/values/value.h"

static const char *const shader_keys[] = {"defines", "uniforms", "web",
                                          "lenient"};

static bool holds_map(gf_term term)
{
    const gf_node *node = term.node;
    bool found = node->kind == GF_NODE_MAP;
    for (size_t i = 0; !found && i < node->entries.count; i++)
        found = holds_map(gf_term_item(term, i));
    return found;
}

/* A map is a struct, and a list that holds one is an array of them. */
static bool read_expected(gf_reader *reader, gf_term term,
                          const char *expression, gf_expectations *list)
{
    if (!holds_map(term)) {
        gf_numbers numbers = {0};
        if (!gf_value_read_constant(reader, term, &numbers))
            return false;
        *GF_PUSH(reader->arena, list) = (gf_expectation){
            expression, term.node->span, numbers.items, numbers.count};
        return true;
    }
    bool read = term.node->entries.count ||
                GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, term.node->span,
                        "an empty map checks nothing");
    for (size_t i = 0; read && i < term.node->entries.count; i++) {
        const char *key = term.node->entries.items[i].key;
        read =
            gf_reader_spend(reader, 16, term.node->span) &&
            read_expected(
                reader, gf_term_item(term, i),
                key ? gf_arena_format(reader->arena, "%s.%s", expression, key)
                    : gf_arena_format(reader->arena, "%s[%zu]", expression, i),
                list);
    }
    return read;
}

static bool read_returns(gf_reader *reader, const gf_node *node, void *field)
{
    return read_expected(reader, (gf_term){node, reader->scope}, "", field);
}

static bool read_outputs(gf_reader *reader, const gf_node *node, void *field)
{
    const gf_term map = {node, reader->scope};
    bool read = gf_reader_expect(reader, node, GF_NODE_MAP, "'outputs'");
    for (size_t i = 0; read && i < node->entries.count; i++)
        read = read_expected(reader, gf_term_item(map, i),
                             node->entries.items[i].key, field);
    return read;
}

static bool check_call(void *object, gf_diags *diags)
{
    const gf_test_call *call = object;
    return call->returns.count || call->outputs.count ||
           GF_FAIL(diags, GF_DIAG_BAD_VALUE, call->label.span,
                   "a call needs 'returns' or 'outputs', or it checks nothing");
}

const gf_schema gf_test_call_schema = {
    .title = "call",
    .doc = "A call of a GLSL function, and what it must give.",
    .size_bytes = sizeof(gf_test_call),
    .check = check_call,
    .fields =
        (const gf_field[]){
            {GF_FIELD(gf_test_call, source, CUSTOM), .required = true,
             .read = gf_draw_read_shader, .type_doc = GF_SHADER_TYPE_DOC,
             .doc = "The file that has the function: an include or a whole "
                    "shader."},
            {GF_FIELD(gf_test_call, call, TEXT), .required = true,
             .doc = "A GLSL expression, such as `ease(0.5)`."},
            {GF_FIELD(gf_test_call, returns, CUSTOM), .read = read_returns,
             .type_doc = "value",
             .doc = "A number or truth value; a list for a vector, an array or "
                    "the "
                    "columns of a matrix; a map for a struct."},
            {GF_FIELD(gf_test_call, setup, TEXT),
             .doc =
                 "GLSL statements to run first, such as declarations for `out` "
                 "and `inout` arguments."},
            {GF_FIELD(gf_test_call, outputs, CUSTOM), .read = read_outputs,
             .type_doc = "map of values",
             .doc = "What those variables, or globals, must hold afterwards."},
            {GF_FIELD(gf_test_call, tolerance, REAL), .fallback = "0.0001",
             .max = 1e30,
             .doc = "How far each float may be off. Unless it is given, it "
                    "grows in "
                    "proportion to a value above 1. Integers must be exact."},
            {GF_LOADED_FIELD(defines), .type_doc = "as for a draw",
             .doc = "Macros for the source, beside the scene's."},
            {GF_LOADED_FIELD(uniforms), .type_doc = "as for a draw",
             .doc = "Values for the uniforms that the function reads."},
            {GF_LOADED_FIELD(web), .type_doc = "as for a draw",
             .doc = "Compile as WebGL does."},
            {GF_LOADED_FIELD(lenient), .type_doc = "as for a draw",
             .doc = "Leave uniforms at zero, and waive the `#version`."},
            {0},
        },
};

/* Either may be NULL. */
static bool nodes_are_equal(const gf_node *a, const gf_node *b)
{
    if (a == b || !a || !b)
        return a == b;
    /* A file's name is relative to the file that it is written in. */
    bool equal = a->kind == b->kind && a->span.source == b->span.source &&
                 a->entries.count == b->entries.count &&
                 (!a->text || gf_text_equals(a->text, b->text));
    for (size_t i = 0; equal && i < a->entries.count; i++) {
        const gf_entry *x = &a->entries.items[i], *y = &b->entries.items[i];
        equal = (!x->key || gf_text_equals(x->key, y->key)) &&
                nodes_are_equal(x->value, y->value);
    }
    return equal;
}

static bool agree_on(const gf_test_call *a, const gf_test_call *b,
                     const char *key)
{
    return nodes_are_equal(gf_node_get(a->label.node, key),
                           gf_node_get(b->label.node, key));
}

bool gf_test_calls_share(const gf_test_call *a, const gf_test_call *b)
{
    bool shared = agree_on(a, b, "source");
    for (size_t i = 0; shared && i < GF_COUNT(shader_keys); i++)
        shared = agree_on(a, b, shader_keys[i]);
    return shared;
}

const gf_node *gf_test_call_passes(gf_arena *arena, const gf_test_call *call)
{
    const gf_span span = call->label.span;
    gf_node *pass = gf_node_map(arena, span), *list = gf_node_list(arena, span);
    gf_node_put(arena, pass, "fragment",
                gf_node_get(call->label.node, "source"));
    gf_node_put(arena, pass, "format", gf_node_text(arena, span, "rgba32f"));
    for (size_t i = 0; i < GF_COUNT(shader_keys); i++) {
        const gf_node *value = gf_node_get(call->label.node, shader_keys[i]);
        if (value)
            gf_node_put(arena, pass, shader_keys[i], value);
    }
    gf_node_append(arena, list, pass);
    return list;
}
