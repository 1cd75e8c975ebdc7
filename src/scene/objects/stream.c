#include "scene/objects/stream.h"

#include "scene/reader/companion.h"

static bool check_stream(void *object, gf_diags *diags)
{
    static const gf_companion companions[] = {{"period", "loads"}, {0}};
    const gf_stream *stream = object;
    for (size_t i = 0; i < stream->loads.rows; i++) {
        const double *load = &stream->loads.values[2 * i];
        if (load[1] < load[0]) {
            gf_error(diags, GF_DIAG_BAD_VALUE,
                     gf_label_span(&stream->label, "loads"),
                     "load %zu stops at %g s, before it starts at %g s", i + 1,
                     load[1], load[0]);
            gf_hint(diags, "write each load as [on, off], in seconds");
            return false;
        }
    }
    return gf_companions_check(&stream->label, companions, diags);
}

static const gf_field stream_fields[] = {
    {GF_FIELD(gf_stream, path, REF), .section = GF_SECTION_PATHS,
     .required = true,
     .doc = "It enters at the start of this path, and leaves at the end."},
    {GF_FIELD(gf_stream, speed, REAL), .fallback = "1", .min = 1e-6, .max = 1e6,
     .doc = "Units a second."},
    {GF_FIELD(gf_stream, loads, TABLE), .count = 2, .max_count = 2,
     GF_SIGNED_RANGE,
     .doc = "When the input flows, as `[on, off]` in seconds. Without it, the "
            "input has always flowed."},
    {GF_FIELD(gf_stream, period, REAL), .max = 1e6,
     .doc = "The loads repeat after this many seconds, and did so before frame "
            "0."},
    {GF_FIELD(gf_stream, fade, REAL), .fallback = "1", .min = 1e-3, .max = 1e6,
     .doc = "The length of a load's head, and of its tail."},
    {GF_FIELD(gf_stream, width, REAL), .fallback = "1", .above_min = true,
     .max = 1e6, .doc = "Across the strip."},
    {GF_FIELD(gf_stream, height, REAL), .fallback = "0", .max = 1e6,
     .doc = "How far the middle of a full load is raised."},
    {GF_FIELD(gf_stream, lift, REAL), .fallback = "0", GF_SIGNED_RANGE,
     .doc = "How far the whole strip is above the path."},
    {GF_FIELD(gf_stream, texture_length, REAL), .fallback = "1", .min = 1e-3,
     .max = 1e6,
     .doc = "The length over which v grows by 1. It moves with the load; u "
            "runs across."},
    {0},
};

const gf_schema gf_stream_schema = {
    .title = "stream",
    .doc =
        "A strip that flows along a path, switched on and off by a schedule.",
    .size_bytes = sizeof(gf_stream),
    .fields = stream_fields,
    .check = check_stream,
};
