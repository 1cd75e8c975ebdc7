#include "scene/test_plan.h"

#include "base/text.h"
#include "scene/reader/field.h"
#include "scene/values/value.h"

#include <math.h>
#include <string.h>

enum { MAX_VARIANT_NAME = 64 };

/* What rounding alone can do to a sample of 16 bits. */
#define ONE_DEEP_STEP_LEVELS 0.004

static bool are_whole(const double *values, size_t count, const gf_label *label,
                      const char *key, gf_diags *diags)
{
    for (size_t i = 0; i < count; i++) {
        if (values[i] != floor(values[i])) {
            gf_error(diags, GF_DIAG_BAD_VALUE, gf_label_span(label, key),
                     "'%s' takes whole numbers, not %g", key, values[i]);
            gf_hint(diags, "it counts %s",
                    strcmp(key, "frames") ? "pixels from the top left"
                                          : "frames from 0, not seconds");
            return false;
        }
    }
    return true;
}

static bool check_frames(const gf_table *frames, const gf_label *label,
                         gf_diags *diags)
{
    return are_whole(frames->values, frames->rows, label, "frames", diags);
}

static bool check_region(const double region[4], const gf_label *label,
                         const char *key, gf_diags *diags)
{
    if (region[2] < 1 || region[3] < 1)
        return GF_FAIL(
            diags, GF_DIAG_BAD_VALUE, gf_label_span(label, key),
            "a region is [x, y, width, height], and cannot be empty");
    return are_whole(region, 4, label, key, diags);
}

static bool read_probe_color(gf_reader *reader, const gf_node *node,
                             void *field)
{
    gf_probe *probe = field;
    const gf_term term = {node, reader->scope};
    gf_numbers numbers = {0};
    if (!gf_value_read(reader, term, &numbers))
        return false;
    probe->single = numbers.count == 1;
    if (probe->single)
        probe->color[0] = numbers.items[0];
    return probe->single || gf_value_read_color(reader, term, probe->color);
}

static bool check_probe(void *object, gf_diags *diags)
{
    gf_probe *probe = object;
    if (probe->single && !(probe->pass && gf_text_ends(probe->pass, ".depth")))
        return GF_FAIL(
            diags, GF_DIAG_BAD_VALUE, gf_label_span(&probe->label, "color"),
            "a colour has 3 or 4 numbers; one is enough only for a depth");
    const bool single = gf_label_has(&probe->label, "pixel");
    if (single) {
        memcpy(probe->region, probe->pixel, sizeof probe->pixel);
        probe->region[2] = probe->region[3] = 1;
    }
    return check_frames(&probe->frames, &probe->label, diags) &&
           check_region(probe->region, &probe->label,
                        single ? "pixel" : "region", diags);
}

static const gf_schema probe_schema = {
    .title = "probe",
    .doc = "A colour that the test asserts, whatever the goldens hold. "
           "`--update` cannot accept a probe that fails.",
    .size_bytes = sizeof(gf_probe),
    .one_of = (const char *const[]){"pixel", "region", NULL},
    .check = check_probe,
    .fields =
        (const gf_field[]){
            {GF_FIELD(gf_probe, pixel, REAL), .count = 2, .max = GF_MAX_SIDE,
             .doc =
                 "`[x, y]` in pixels from the top left, at the test's size."},
            {GF_FIELD(gf_probe, region, REAL), .count = 4, .max = GF_MAX_SIDE,
             .doc = "`[x, y, width, height]` in pixels; its mean is checked."},
            {"color", GF_FIELD_CUSTOM, .read = read_probe_color,
             .required = true, .type_doc = "colour, or one number for a depth",
             .doc = "The expected colour; alpha is checked if it is given. It "
                    "may depend on time, and exceed 1 "
                    "in a float pass."},
            {GF_FIELD(gf_probe, tolerance, REAL), .fallback = "0.01",
             .max = 1e6,
             .doc = "How far each channel may be off, where white is 1."},
            {GF_FIELD(gf_probe, frames, TABLE), .count = 1, .max_count = 1,
             .max = GF_MAX_FRAMES,
             .doc = "The frames to look at; else every frame that is tested."},
            {GF_FIELD(gf_probe, pass, TEXT),
             .doc = "The pass to look at, or a part such as `g.normal` or "
                    "`g.depth`; else the last."},
            {0},
        },
};

/* The name becomes part of a file's name, on any system. */
static bool check_variant(void *object, gf_diags *diags)
{
    const gf_variant *variant = object;
    const char *name = variant->label.name;
    const size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-"
                                       "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (!length || name[length] || length > MAX_VARIANT_NAME)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, variant->label.span,
                       "a variant cannot be named '%s': use up to %d letters, "
                       "digits, '_' and '-'",
                       name, MAX_VARIANT_NAME);
    return check_frames(&variant->frames, &variant->label, diags);
}

static const gf_schema variant_schema = {
    .title = "test variant",
    .doc = "The scene with other settings, tested against goldens of its own.",
    .size_bytes = sizeof(gf_variant),
    .check = check_variant,
    .fields =
        (const gf_field[]){
            {GF_FIELD(gf_variant, params, NODE), .type_doc = "map of values",
             .doc = "Parameters to change."},
            {GF_FIELD(gf_variant, defines, NODE), .type_doc = "map of macros",
             .doc = "Macros to define in every shader."},
            {GF_FIELD(gf_variant, frames, TABLE), .count = 1, .max_count = 1,
             .max = GF_MAX_FRAMES,
             .doc = "The frames that have goldens; else those of the test."},
            {GF_FIELD(gf_variant, probes, OBJECTS), .schema = &probe_schema,
             .doc = "Colours to assert in this variant."},
            {0},
        },
};

/* A count may be an expression, like any other number. */
static bool read_pixel_limit(gf_reader *reader, const gf_node *node,
                             void *field)
{
    static const gf_field count_field = {.key = "allowed_pixels",
                                         .type = GF_FIELD_INT,
                                         .max =
                                             (double)GF_MAX_SIDE * GF_MAX_SIDE};
    const gf_term term = {node, reader->scope};
    const gf_node *value = gf_term_follow(term).node;
    if (value->kind == GF_NODE_TEXT && gf_text_ends(value->text, "%"))
        return gf_pixel_limit_parse(value->text, "'allowed_pixels'",
                                    value->span, field, reader->diags);
    int count = 0;
    const bool read = gf_field_read(reader, term, &count_field, &count);
    *(gf_pixel_limit *)field = (gf_pixel_limit){.count = (size_t)count};
    return read;
}

static bool check_plan(void *object, gf_diags *diags)
{
    gf_test_plan *plan = object;
    if (!gf_label_has(&plan->label, "threshold"))
        plan->threshold = -1;
    if (plan->depth != 8 && plan->depth != 16)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE,
                       gf_label_span(&plan->label, "depth"),
                       "'depth' must be 8 or 16");
    /* The other metrics round to 8 bits. */
    if (plan->depth == 16 && !gf_label_has(&plan->label, "metric")) {
        plan->metric = GF_METRIC_EXACT;
        if (plan->threshold < 0)
            plan->threshold = ONE_DEEP_STEP_LEVELS;
    }
    for (size_t i = 0; i < plan->ignore.rows; i++) {
        if (!check_region(plan->ignore.values + 4 * i, &plan->label, "ignore",
                          diags))
            return false;
    }
    return check_frames(&plan->frames, &plan->label, diags);
}

const gf_schema gf_test_plan_schema = {
    .title = "test",
    .doc = "What `goldframe test` checks.",
    .size_bytes = sizeof(gf_test_plan),
    .check = check_plan,
    .fields =
        (const gf_field[]){
            {GF_FIELD(gf_test_plan, frames, TABLE), .count = 1, .max_count = 1,
             .max = GF_MAX_FRAMES,
             .doc = "The frames that have goldens; else the first, the middle "
                    "and the last. `[]` leaves only the probes."},
            {GF_FIELD(gf_test_plan, size, SIZE),
             .doc = "The frame size in tests; else the scene's."},
            {GF_FIELD(gf_test_plan, depth, INT), .fallback = "8",
             .doc = "8 or 16 bits a channel in the goldens. With 16, passes "
                    "are drawn "
                    "as for `render --depth 16`, and unless `metric` is given, "
                    "a sample "
                    "may be off by only 1 in 65535."},
            {GF_FIELD(gf_test_plan, metric, ENUM), .fallback = "drift",
             .choices = gf_metric_names,
             .doc = "How a frame is compared with its golden."},
            {GF_FIELD(gf_test_plan, threshold, REAL), .max = 1e6,
             .doc = "How strict the metric is; else its own default."},
            {GF_FIELD(gf_test_plan, allowed_pixels, CUSTOM),
             .read = read_pixel_limit,
             .type_doc = "whole number, or a share such as `0.5%`",
             .doc = "How many pixels may differ, for metrics that count them."},
            {GF_FIELD(gf_test_plan, flip, BOOL),
             .doc = "The goldens are upside down, as a dump of a framebuffer "
                    "is. `ignore` then counts from the golden's top left."},
            {GF_FIELD(gf_test_plan, ignore_alpha, BOOL),
             .doc = "Compare colours alone, also where alpha is zero."},
            {GF_FIELD(gf_test_plan, ignore, TABLE), .count = 4, .max_count = 4,
             .max = GF_MAX_SIDE,
             .doc =
                 "Regions that are not compared, each `[x, y, width, "
                 "height]` in pixels from the top left, at the test's size."},
            {GF_FIELD(gf_test_plan, passes, TEXTS),
             .doc = "Inner passes, or parts such as `g.normal`, that also have "
                    "goldens, so that a failure "
                    "names the first pass that diverged."},
            {GF_FIELD(gf_test_plan, probes, OBJECTS), .schema = &probe_schema,
             .doc = "Colours to assert in the scene as it is written."},
            {GF_FIELD(gf_test_plan, variants, NAMED), .schema = &variant_schema,
             .doc = "Other settings to test, by name."},
            {GF_FIELD(gf_test_plan, allow_nan, BOOL),
             .doc = "Accept NaN and infinity in float passes, which otherwise "
                    "fail the test."},
            {GF_FIELD(gf_test_plan, allow_undefined, BOOL),
             .doc = "Do not look for undefined behaviour, such as a variable "
                    "that is used before it is set."},
            {GF_FIELD(gf_test_plan, calls, OBJECTS),
             .schema = &gf_test_call_schema,
             .doc = "Functions to test. A file that has only these needs no "
                    "`passes`."},
            {0},
        },
};
