#include "scene/passes/raster.h"

#include "base/text.h"
#include "scene/reader/object.h"

#include <string.h>

const char *const gf_blend_names[] = {
    "none", "alpha", "premultiplied", "add", "sum", "multiply", "max", NULL};
const char *const gf_depth_test_names[] = {
    "less",   "less_equal", "greater", "greater_equal", "equal", "not_equal",
    "always", "off",        NULL};
const char *const gf_cull_names[] = {"none", "back", "front", NULL};

static const char *const factor_names[] = {"zero",
                                           "one",
                                           "src_color",
                                           "one_minus_src_color",
                                           "src_alpha",
                                           "one_minus_src_alpha",
                                           "dst_color",
                                           "one_minus_dst_color",
                                           "dst_alpha",
                                           "one_minus_dst_alpha",
                                           "constant_color",
                                           "one_minus_constant_color",
                                           "constant_alpha",
                                           "one_minus_constant_alpha",
                                           "src_alpha_saturate",
                                           NULL};
static const char *const equation_names[] = {
    "add", "subtract", "reverse_subtract", "min", "max", NULL};

static bool read_rule(gf_reader *reader, const gf_node *node, void *field)
{
    const gf_term list = gf_term_follow((gf_term){node, reader->scope});
    const size_t count =
        list.node->kind == GF_NODE_LIST ? list.node->entries.count : 0;
    if (count != 2 && count != 3) {
        gf_error(reader->diags, GF_DIAG_BAD_VALUE, list.node->span,
                 "blending takes a source factor, a destination factor and "
                 "perhaps an equation");
        gf_hint(reader->diags, "write [src_alpha, one_minus_src_alpha], or "
                               "[one, one, reverse_subtract]");
        return false;
    }
    int chosen[3] = {0};
    for (size_t i = 0; i < count; i++) {
        if (!gf_reader_choice(reader, gf_term_item(list, i),
                              i < 2 ? factor_names : equation_names,
                              i < 2 ? "a blend factor" : "a blend equation",
                              &chosen[i]))
            return false;
    }
    *(gf_blend_rule *)field =
        (gf_blend_rule){(gf_blend_factor)chosen[0], (gf_blend_factor)chosen[1],
                        (gf_blend_equation)chosen[2]};
    return true;
}

static const gf_field blend_fields[] = {
    {GF_FIELD(gf_blend_function, color, CUSTOM), .read = read_rule,
     .required = true, .type_doc = "[source, destination, equation]",
     .doc = "A factor is `zero`, `one`, `src_alpha_saturate`, or one of "
            "`src_color`, `src_alpha`, `dst_color`, `dst_alpha`, "
            "`constant_color` and `constant_alpha`, perhaps after "
            "`one_minus_`. The equation is `add` unless it is `subtract`, "
            "`reverse_subtract`, `min` or `max`."},
    {GF_FIELD(gf_blend_function, alpha, CUSTOM), .read = read_rule,
     .type_doc = "[source, destination, equation]",
     .doc = "The same as `color` unless given."},
    {GF_FIELD(gf_blend_function, constant, FIXED_COLOR),
     .fallback = "[0, 0, 0, 0]", .doc = "For the `constant` factors."},
    {0},
};

static bool check_blend(void *object, gf_diags *diags)
{
    (void)diags;
    gf_blend_function *function = object;
    if (!gf_label_has(&function->label, "alpha"))
        function->alpha = function->color;
    return true;
}

const gf_schema gf_blend_schema = {
    .title = "blend function",
    .doc = "Blending by OpenGL's own factors. A list is short for `color`.",
    .size_bytes = sizeof(gf_blend_function),
    .fields = blend_fields,
    .shorthand = "color",
    .check = check_blend,
};

gf_blend_function gf_blend_preset(gf_blend blend)
{
#define RULE(source, destination, equation)                                    \
    {                                                                          \
        GF_BLEND_FACTOR_##source, GF_BLEND_FACTOR_##destination,               \
            GF_BLEND_EQUATION_##equation                                       \
    }
#define OVER RULE(ONE, ONE_MINUS_SRC_ALPHA, ADD)
    static const gf_blend_rule rules[GF_BLEND_CUSTOM][2] = {
        [GF_BLEND_NONE] = {RULE(ONE, ZERO, ADD), RULE(ONE, ZERO, ADD)},
        [GF_BLEND_ALPHA] = {RULE(SRC_ALPHA, ONE_MINUS_SRC_ALPHA, ADD), OVER},
        [GF_BLEND_PREMULTIPLIED] = {OVER, OVER},
        [GF_BLEND_ADD] = {RULE(SRC_ALPHA, ONE, ADD), OVER},
        [GF_BLEND_SUM] = {RULE(ONE, ONE, ADD), RULE(ONE, ONE, ADD)},
        [GF_BLEND_MULTIPLY] = {RULE(DST_COLOR, ZERO, ADD),
                               RULE(ZERO, ONE, ADD)},
        [GF_BLEND_MAX] = {RULE(ONE, ONE, MAX), RULE(ONE, ONE, MAX)},
    };
#undef OVER
#undef RULE
    return (gf_blend_function){.color = rules[blend][0],
                               .alpha = rules[blend][1]};
}

bool gf_blend_read(gf_reader *reader, const gf_node *node, gf_blend *blend,
                   gf_blend_function *function)
{
    const gf_term term = {node, reader->scope};
    int index = GF_BLEND_CUSTOM;
    const bool read =
        gf_term_follow(term).node->kind == GF_NODE_TEXT
            ? gf_reader_choice(reader, term, gf_blend_names, "'blend'", &index)
            : gf_object_read(reader, term, &gf_blend_schema, function);
    *blend = (gf_blend)index;
    return read;
}

bool gf_color_mask_read(gf_reader *reader, const gf_node *node, void *field)
{
    static const char channels[] = "rgba";
    gf_term term = {node, reader->scope};
    if (!gf_reader_text(reader, &term, "'color_mask'"))
        return false;
    const char *text = term.node->text;
    if (gf_text_equals(text, "none"))
        text = "";
    unsigned *masked = field;
    *masked = GF_ALL_CHANNELS;
    for (; *text && strchr(channels, *text); text++)
        *masked &= ~(1U << (strchr(channels, *text) - channels));
    if (!*text)
        return true;
    gf_error(reader->diags, GF_DIAG_BAD_VALUE, term.node->span,
             "'%s' is not a colour mask", term.node->text);
    gf_hint(reader->diags,
            "name the channels that are written, as in `rgb`, or write `none`");
    return false;
}

static const char *const stencil_test_names[] = {
    "always",        "never", "less",      "less_equal", "greater",
    "greater_equal", "equal", "not_equal", NULL};
static const char *const stencil_op_names[] = {
    "keep",           "zero",           "replace", "increment", "decrement",
    "increment_wrap", "decrement_wrap", "invert",  NULL};

#define OP_FIELD(name)                                                         \
    GF_FIELD(gf_stencil, name, ENUM), .choices = stencil_op_names,             \
                                      .fallback = "keep"

static const gf_field stencil_fields[] = {
    {GF_FIELD(gf_stencil, test, ENUM), .choices = stencil_test_names,
     .fallback = "always",
     .doc = "Compares the reference, on the left, with the stored value."},
    {GF_FIELD(gf_stencil, reference, INT), .fallback = "0", .max = 255,
     .doc = "For the test, and for `replace`."},
    {GF_FIELD(gf_stencil, read_mask, INT), .fallback = "255", .max = 255,
     .doc = "The bits that are compared."},
    {GF_FIELD(gf_stencil, write_mask, INT), .fallback = "255", .max = 255,
     .doc = "The bits that may change."},
    {OP_FIELD(pass), .doc = "What is done where both tests pass."},
    {OP_FIELD(fail), .doc = "Where the stencil test fails."},
    {OP_FIELD(depth_fail), .doc = "Where only the depth test fails."},
    {0},
};

const gf_schema gf_stencil_schema = {
    .title = "stencil",
    .doc = "A test against the pass's 8-bit stencil buffer, which starts each "
           "frame at 0.",
    .size_bytes = sizeof(gf_stencil),
    .fields = stencil_fields,
};

bool gf_stencil_writes(const gf_stencil *stencil)
{
    return stencil->write_mask && (stencil->pass != GF_STENCIL_KEEP ||
                                   stencil->fail != GF_STENCIL_KEEP ||
                                   stencil->depth_fail != GF_STENCIL_KEEP);
}
