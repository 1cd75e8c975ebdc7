#include "scene/passes/buffer.h"

#include "scene/reader/object.h"
#include "scene/values/value.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

typedef union {
    float real;
    int32_t integer;
    uint32_t natural;
} word;

static bool pack(gf_glsl_base base, double value, word *packed)
{
    if (base == GF_GLSL_FLOAT && fabs(value) <= FLT_MAX)
        packed->real = (float)value;
    else if (base == GF_GLSL_INT && value >= INT32_MIN && value <= INT32_MAX)
        packed->integer = (int32_t)value;
    else if (base == GF_GLSL_UINT && value >= 0 && value <= UINT32_MAX)
        packed->natural = (uint32_t)value;
    else
        return false;
    return base == GF_GLSL_FLOAT || value == floor(value);
}

static bool read_words(gf_reader *reader, const gf_node *node,
                       gf_glsl_base base, gf_buffer_contents *contents)
{
    gf_numbers numbers;
    if (!gf_value_read_constant(reader, (gf_term){node, reader->scope},
                                &numbers))
        return false;
    word *words = GF_NEW_ARRAY(reader->arena, word, numbers.count);
    for (size_t i = 0; i < numbers.count; i++) {
        if (!pack(base, numbers.items[i].constant, &words[i]))
            return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, node->span,
                           "%.10g does not fit %s", numbers.items[i].constant,
                           base == GF_GLSL_FLOAT ? "a float"
                           : base == GF_GLSL_INT ? "an int"
                                                 : "a uint");
    }
    *contents = (gf_buffer_contents){words, numbers.count * sizeof *words};
    return true;
}

static bool read_floats(gf_reader *reader, const gf_node *node, void *field)
{
    return read_words(reader, node, GF_GLSL_FLOAT, field);
}

static bool read_ints(gf_reader *reader, const gf_node *node, void *field)
{
    return read_words(reader, node, GF_GLSL_INT, field);
}

static bool read_uints(gf_reader *reader, const gf_node *node, void *field)
{
    return read_words(reader, node, GF_GLSL_UINT, field);
}

static bool read_file(gf_reader *reader, const gf_node *node, void *field)
{
    gf_file_ref file;
    gf_blob blob;
    if (!gf_reader_file(reader, (gf_term){node, reader->scope}, &file) ||
        !gf_inputs_blob(reader->scene->inputs, file.path, file.span, &blob,
                        reader->diags))
        return false;
    *(gf_buffer_contents *)field = (gf_buffer_contents){
        gf_arena_copy(reader->arena, (const char *)blob.bytes, blob.size),
        blob.size};
    gf_blob_clear(&blob);
    return true;
}

#define CONTENTS(name, takes)                                                  \
    .key = #name, .type = GF_FIELD_CUSTOM, .read = read_##name,                \
    .offset = offsetof(gf_buffer, initial), .type_doc = takes

static const gf_field fields[] = {
    {GF_FIELD(gf_buffer, size, INT), .min = 4, .max = INT_MAX,
     .doc = "In bytes, a multiple of 4. Unless given, that of what it starts "
            "with."},
    {CONTENTS(floats, "numbers"),
     .doc = "What it starts with, four bytes each, with no padding. The rest "
            "is zeros."},
    {CONTENTS(ints, "numbers"), .doc = "The same, as `int`."},
    {CONTENTS(uints, "numbers"), .doc = "The same, as `uint`."},
    {CONTENTS(file, "file"), .doc = "The same, as the bytes of a file."},
    {0},
};

static bool check_buffer(void *object, gf_diags *diags)
{
    gf_buffer *buffer = object;
    const gf_label *label = &buffer->label;
    const size_t initial = buffer->initial.size_bytes;
    const gf_span span = gf_label_span(label, "size");
    if (label->node->entries.count > 1U + gf_label_has(label, "size"))
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, label->span,
                       "a buffer starts with only one of floats, ints, uints "
                       "and file");
    buffer->size_bytes = buffer->size ? (size_t)buffer->size : initial;
    if (!buffer->size_bytes)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, span,
                       "a buffer needs a 'size', or something to start with");
    if (buffer->size_bytes % sizeof(word))
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, span,
                       "a buffer's size must be a multiple of 4 bytes, and %zu "
                       "is not",
                       buffer->size_bytes);
    if (initial > buffer->size_bytes)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, span,
                       "this buffer has %zu bytes, but starts with %zu",
                       buffer->size_bytes, initial);
    return true;
}

const gf_schema gf_buffer_schema = {
    .title = "buffer",
    .doc = "Bytes for storage blocks and vertex inputs. They are zeros at "
           "frame 0 unless given, and what shaders write is kept between "
           "frames.",
    .size_bytes = sizeof(gf_buffer),
    .fields = fields,
    .check = check_buffer,
};
