#include "world/models/gltf/accessor.h"

#include "base/text.h"
#include "world/models/model_assets.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* An accessor can be all zeros, or be used many times, so a file's size does
 * not bound what it unpacks to. */
#ifdef GF_FUZZING
enum { MAX_NUMBERS = 1 << 16 };
#else
enum { MAX_NUMBERS = 1 << 29 };
#endif

static gf_gltf_bytes keep(gf_gltf *gltf, gf_blob blob)
{
    *GF_PUSH(&gltf->arena, &gltf->blobs) = blob;
    return (gf_gltf_bytes){blob.bytes, blob.size};
}

gf_gltf_bytes gf_gltf_data_uri(gf_gltf *gltf, const json_t *parent)
{
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256] = {0}; /* one more than each digit's */
    for (uint8_t i = 0; i < 64; i++)
        values[(uint8_t)digits[i]] = i + 1;
    const char *text = strstr(gf_gltf_text(gltf, parent, "uri"), ";base64,");
    if (text) {
        text += strlen(";base64,");
        gf_blob blob = {gf_memory_require(calloc(strlen(text) + 1, 1)), 0};
        for (unsigned bits = 0, held = 0; values[(uint8_t)*text]; text++) {
            bits = bits << 6 | (values[(uint8_t)*text] - 1U);
            held += 6;
            if (held >= 8) {
                held -= 8;
                blob.bytes[blob.size++] = (uint8_t)(bits >> held);
            }
        }
        const gf_gltf_bytes bytes = keep(gltf, blob);
        if (!text[strspn(text, "=")])
            return bytes;
    }
    gf_gltf_fail(gltf, parent, "uri", "is not valid base64");
    return (gf_gltf_bytes){0};
}

static gf_gltf_bytes load_buffer(gf_gltf *gltf, gf_gltf_item buffer)
{
    const char *uri = gf_gltf_text(gltf, buffer.json, "uri");
    if (!uri && (buffer.index > 0 || !gltf->chunk.bytes))
        gf_gltf_fail(gltf, buffer.json, "uri", "is missing");
    if (!uri)
        return gltf->chunk;
    if (gf_text_starts(uri, "data:"))
        return gf_gltf_data_uri(gltf, buffer.json);
    gf_inputs *inputs = gltf->scene->inputs;
    gf_blob blob;
    if (gf_inputs_blob(inputs, gf_model_side_file(inputs, gltf->file.path, uri),
                       gltf->file.span, &blob, gltf->diags))
        return keep(gltf, blob);
    gf_hint(gltf->diags, "'%s' names it", gltf->file.path);
    gltf->failed = true;
    return (gf_gltf_bytes){0};
}

gf_gltf_bytes gf_gltf_view_bytes(gf_gltf *gltf, const json_t *view)
{
    const gf_gltf_item item = gf_gltf_require(gltf, view, "buffer", "buffers");
    const size_t offset = gf_gltf_size(gltf, view, "byteOffset", 0);
    const size_t size = gf_gltf_size(gltf, view, "byteLength", GF_GLTF_NONE);
    const size_t stated =
        gf_gltf_size(gltf, item.json, "byteLength", GF_GLTF_NONE);
    if (gltf->failed)
        return (gf_gltf_bytes){0};
    gf_gltf_bytes *buffer = &gltf->buffers[item.index];
    if (!buffer->bytes)
        *buffer = load_buffer(gltf, item);
    if (buffer->size < stated)
        gf_gltf_fail(gltf, item.json, NULL,
                     "is cut short: it has %zu of its %zu bytes", buffer->size,
                     stated);
    if (offset + size > buffer->size)
        gf_gltf_fail(gltf, view, NULL, "ends at byte %zu of a buffer of %zu",
                     offset + size, buffer->size);
    return gltf->failed ? (gf_gltf_bytes){0}
                        : (gf_gltf_bytes){buffer->bytes + offset, size};
}

static size_t component_bytes(size_t type)
{
    return type == GF_GLTF_BYTE || type == GF_GLTF_UNSIGNED_BYTE     ? 1
           : type == GF_GLTF_SHORT || type == GF_GLTF_UNSIGNED_SHORT ? 2
           : type == GF_GLTF_UNSIGNED_INT || type == GF_GLTF_FLOAT   ? 4
                                                                     : 0;
}

/* Where the elements of an accessor, or of a sparse part of one, lie. */
typedef struct {
    const uint8_t *bytes;
    size_t type, width, stride_bytes;
    bool normalized;
} layout;

static bool locate(gf_gltf *gltf, const json_t *parent, size_t count,
                   layout *where)
{
    const json_t *view =
        gf_gltf_require(gltf, parent, "bufferView", "bufferViews").json;
    const gf_gltf_bytes bytes = gf_gltf_view_bytes(gltf, view);
    const size_t offset = gf_gltf_size(gltf, parent, "byteOffset", 0);
    const size_t size = component_bytes(where->type) * where->width;
    const size_t stride = gf_gltf_size(gltf, view, "byteStride", 0);
    where->stride_bytes = stride ? stride : size;
    const size_t end = offset + (count - 1) * where->stride_bytes + size;
    if (!size)
        gf_gltf_fail(gltf, parent, "componentType", "cannot be %zu",
                     where->type);
    if (where->stride_bytes < size || where->stride_bytes > 252)
        gf_gltf_fail(gltf, view, "byteStride",
                     "must be from %zu to 252 for its accessor", size);
    if (end > bytes.size)
        gf_gltf_fail(gltf, parent, NULL,
                     "ends at byte %zu of a buffer view of %zu", end,
                     bytes.size);
    if (gltf->failed || !bytes.bytes)
        return false;
    where->bytes = bytes.bytes + offset;
    return true;
}

static inline double component(const layout *from, size_t element, size_t index)
{
    const uint8_t *at = from->bytes + element * from->stride_bytes +
                        index * component_bytes(from->type);
    union {
        uint8_t u8;
        int8_t i8;
        uint16_t u16;
        int16_t i16;
        uint32_t u32;
        float f32;
    } value;
    switch (from->type) {
    case GF_GLTF_BYTE:
        value.u8 = *at;
        return from->normalized ? fmax(value.i8 / 127.0, -1) : value.i8;
    case GF_GLTF_UNSIGNED_BYTE:
        return from->normalized ? *at / 255.0 : *at;
    case GF_GLTF_SHORT:
        memcpy(&value, at, 2);
        return from->normalized ? fmax(value.i16 / 32767.0, -1) : value.i16;
    case GF_GLTF_UNSIGNED_SHORT:
        memcpy(&value, at, 2);
        return from->normalized ? value.u16 / 65535.0 : value.u16;
    default:
        memcpy(&value, at, 4);
        return from->type == GF_GLTF_FLOAT ? (double)value.f32 : value.u32;
    }
}

static void unpack(const layout *from, size_t element, float *to)
{
    const uint8_t *at = from->bytes + element * from->stride_bytes;
    for (size_t i = 0; i < from->width; i++) {
        if (from->type == GF_GLTF_FLOAT)
            memcpy(&to[i], at + i * sizeof *to, sizeof *to);
        else
            to[i] = (float)component(from, element, i);
    }
}

static void apply_sparse(gf_gltf *gltf, const json_t *sparse, layout from,
                         gf_gltf_values *values)
{
    const size_t count = gf_gltf_size(gltf, sparse, "count", GF_GLTF_NONE);
    const json_t *indices = gf_gltf_object(gltf, sparse, "indices");
    const json_t *replacements = gf_gltf_object(gltf, sparse, "values");
    if (!indices || !replacements || !count)
        gf_gltf_fail(gltf, sparse, NULL, "needs a count, indices and values");
    layout places = {
        .type = gf_gltf_size(gltf, indices, "componentType", GF_GLTF_NONE),
        .width = 1};
    if (!locate(gltf, indices, count, &places) ||
        !locate(gltf, replacements, count, &from))
        return;
    for (size_t i = 0; !gltf->failed && i < count; i++) {
        const double place = component(&places, i, 0);
        if (place >= 0 && place < (double)values->count)
            unpack(&from, i, &values->values[(size_t)place * values->width]);
        else
            gf_gltf_fail(gltf, indices, NULL,
                         "has the index %.0f, but there are %zu elements",
                         place, values->count);
    }
}

bool gf_gltf_allocate(gf_gltf *gltf, gf_gltf_values *values)
{
    const size_t count = values->count * values->width;
    gltf->numbers_read += count;
    if (gltf->numbers_read > MAX_NUMBERS)
        gf_gltf_fail(gltf, NULL, NULL,
                     "its accessors hold more than %d numbers", MAX_NUMBERS);
    values->values = gltf->failed ? NULL : calloc(count + 1, sizeof(float));
    if (!values->values)
        gf_gltf_fail(gltf, NULL, NULL, "out of memory for %zu numbers", count);
    return values->values != NULL;
}

size_t gf_gltf_width(gf_gltf *gltf, const json_t *accessor)
{
    static const char *const types[] = {"",     "SCALAR", "VEC2", "VEC3",
                                        "VEC4", "MAT4",   NULL};
    const int type = gf_gltf_choice(gltf, accessor, "type", types);
    if (!type)
        gf_gltf_fail(gltf, accessor, "type", "is missing");
    return type == 5 ? 16 : (size_t)type;
}

static void fill(gf_gltf *gltf, const json_t *accessor, gf_gltf_values *values)
{
    layout from = {
        .type = gf_gltf_size(gltf, accessor, "componentType", GF_GLTF_NONE),
        .width = values->width,
        .normalized = gf_gltf_flag(gltf, accessor, "normalized", false)};
    const bool dense = json_object_get(accessor, "bufferView");
    if ((dense && !locate(gltf, accessor, values->count, &from)) ||
        !gf_gltf_allocate(gltf, values))
        return;
    for (size_t i = 0; dense && i < values->count; i++)
        unpack(&from, i, &values->values[i * values->width]);
    const json_t *sparse = gf_gltf_object(gltf, accessor, "sparse");
    if (sparse)
        apply_sparse(gltf, sparse, from, values);
    for (size_t i = 0; i < values->count * values->width; i++) {
        if (!isfinite(values->values[i]))
            gf_gltf_fail(gltf, accessor, NULL,
                         "has a value that is not a finite number, in element "
                         "%zu",
                         i / values->width);
    }
}

gf_gltf_values gf_gltf_read(gf_gltf *gltf, const json_t *parent,
                            const char *key, size_t least, size_t most)
{
    const json_t *accessor =
        gf_gltf_follow(gltf, parent, key, "accessors").json;
    if (!accessor)
        return (gf_gltf_values){0};
    gf_gltf_values values = {
        .count = gf_gltf_size(gltf, accessor, "count", GF_GLTF_NONE),
        .width = gf_gltf_width(gltf, accessor)};
    if (!values.count)
        gf_gltf_fail(gltf, accessor, "count", "must be at least 1");
    if (values.width < least || values.width > most)
        gf_gltf_fail(gltf, parent, key, "cannot have the type %s",
                     gf_gltf_text(gltf, accessor, "type"));
    if (!gltf->failed)
        fill(gltf, accessor, &values);
    if (!gltf->failed)
        return values;
    free(values.values);
    return (gf_gltf_values){0};
}
