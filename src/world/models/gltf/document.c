#include "world/models/gltf/document.h"

#include "base/text.h"
#include "scene/objects/material.h"
#include "world/models/model_assets.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Appends the way from `at` to `target`, if there is one. Only a fault pays for
 * this search, so values need not carry their places. */
static bool find_place(json_t *at, const json_t *target, gf_text *place)
{
    if (at == target)
        return true;
    const size_t length = place->length;
    const char *key;
    json_t *member;
    json_object_foreach(at, key, member)
    {
        gf_text_format(place, "%s%s", length ? "." : "", key);
        if (find_place(member, target, place))
            return true;
        place->bytes[place->length = length] = 0;
    }
    for (size_t i = 0; i < json_array_size(at); i++) {
        gf_text_format(place, "[%zu]", i);
        if (find_place(json_array_get(at, i), target, place))
            return true;
        place->bytes[place->length = length] = 0;
    }
    return false;
}

bool gf_gltf_fail(gf_gltf *gltf, const json_t *parent, const char *key,
                  const char *format, ...)
{
    if (gltf->failed)
        return false;
    gltf->failed = true;
    gf_text text = {0};
    gf_text_add(&text, "");
    if (parent)
        find_place(gltf->root, parent, &text);
    if (key)
        gf_text_format(&text, "%s%s", text.length && *key != '[' ? "." : "",
                       key);
    va_list arguments;
    va_start(arguments, format);
    gf_text_format(&text, "%s%s", text.length ? " " : "",
                   gf_arena_vformat(&gltf->arena, format, arguments));
    va_end(arguments);
    gf_model_fail(gltf->file, text.bytes, gltf->diags);
    gf_text_clear(&text);
    return false;
}

/* Moves `*parent` and `*key` to the last step of the path. */
static json_t *member(gf_gltf *gltf, const json_t **parent, const char **key)
{
    for (const char *slash; *parent && (slash = strchr(*key, '/'));
         *key = slash + 1) {
        const size_t length = (size_t)(slash - *key);
        const json_t *inner = json_object_getn(*parent, *key, length);
        if (inner && !json_is_object(inner)) {
            gf_gltf_fail(gltf, *parent,
                         gf_arena_copy(&gltf->arena, *key, length),
                         "must be an object");
            return NULL;
        }
        *parent = inner;
    }
    return json_object_get(*parent, *key);
}

static json_t *typed(gf_gltf *gltf, const json_t *parent, const char *key,
                     json_type type, const char *what)
{
    json_t *value = member(gltf, &parent, &key);
    if (!value || json_typeof(value) == type ||
        (type == JSON_TRUE && json_is_false(value)))
        return value;
    gf_gltf_fail(gltf, parent, key, "must be %s", what);
    return NULL;
}

json_t *gf_gltf_object(gf_gltf *gltf, const json_t *parent, const char *key)
{
    return typed(gltf, parent, key, JSON_OBJECT, "an object");
}

json_t *gf_gltf_array(gf_gltf *gltf, const json_t *parent, const char *key)
{
    return typed(gltf, parent, key, JSON_ARRAY, "an array");
}

const char *gf_gltf_text(gf_gltf *gltf, const json_t *parent, const char *key)
{
    return json_string_value(typed(gltf, parent, key, JSON_STRING, "a string"));
}

bool gf_gltf_flag(gf_gltf *gltf, const json_t *parent, const char *key,
                  bool fallback)
{
    const json_t *value = typed(gltf, parent, key, JSON_TRUE, "true or false");
    return value ? json_is_true(value) : fallback;
}

static bool is_size(const json_t *value)
{
    const double number = json_real_value(value);
    return json_is_real(value) && number >= 0 && number <= UINT32_MAX &&
           number == floor(number);
}

static bool is_float(const json_t *value)
{
    return json_is_real(value) && fabs(json_real_value(value)) <= FLT_MAX;
}

size_t gf_gltf_size(gf_gltf *gltf, const json_t *parent, const char *key,
                    size_t fallback)
{
    const json_t *value = member(gltf, &parent, &key);
    if (is_size(value))
        return (size_t)json_real_value(value);
    if (value || fallback == GF_GLTF_NONE)
        gf_gltf_fail(gltf, parent, key,
                     value ? "must be a whole number, and not negative"
                           : "is missing");
    return fallback == GF_GLTF_NONE ? 0 : fallback;
}

float gf_gltf_number(gf_gltf *gltf, const json_t *parent, const char *key,
                     float fallback)
{
    const json_t *value = member(gltf, &parent, &key);
    if (is_float(value))
        return (float)json_real_value(value);
    if (value)
        gf_gltf_fail(gltf, parent, key, "must be a number");
    return fallback;
}

bool gf_gltf_numbers(gf_gltf *gltf, const json_t *parent, const char *key,
                     size_t count, float *values)
{
    const json_t *array = gf_gltf_array(gltf, parent, key);
    if (!array)
        return false;
    bool fits = json_array_size(array) == count;
    for (size_t i = 0; fits && i < count; i++) {
        fits = is_float(json_array_get(array, i));
        if (fits)
            values[i] = (float)json_real_value(json_array_get(array, i));
    }
    return fits ||
           gf_gltf_fail(gltf, array, NULL, "must hold %zu numbers", count);
}

int gf_gltf_choice(gf_gltf *gltf, const json_t *parent, const char *key,
                   const char *const *choices)
{
    const char *word = gf_gltf_text(gltf, parent, key);
    for (int i = 0; word && choices[i]; i++) {
        if (gf_text_equals(word, choices[i]))
            return i;
    }
    if (word)
        gf_gltf_fail(gltf, parent, key, "cannot be '%.40s'", word);
    return 0;
}

static const char *subscript(gf_gltf *gltf, size_t index)
{
    return gf_arena_format(&gltf->arena, "[%zu]", index);
}

json_t *gf_gltf_element(gf_gltf *gltf, const json_t *array, size_t index)
{
    json_t *element = json_array_get(array, index);
    if (json_is_object(element))
        return element;
    gf_gltf_fail(gltf, array, subscript(gltf, index), "must be an object");
    return NULL;
}

size_t gf_gltf_count(gf_gltf *gltf, const char *list)
{
    return json_array_size(gf_gltf_array(gltf, gltf->root, list));
}

/* `key` is NULL for the element of `parent` at `place`. */
static gf_gltf_item look_up(gf_gltf *gltf, const json_t *value,
                            const json_t *parent, const char *key, size_t place,
                            const char *list)
{
    const json_t *items = gf_gltf_array(gltf, gltf->root, list);
    const size_t count = json_array_size(items);
    if (is_size(value) && json_real_value(value) < (double)count) {
        const size_t index = (size_t)json_real_value(value);
        return (gf_gltf_item){gf_gltf_element(gltf, items, index), index};
    }
    key = key ? key : subscript(gltf, place);
    if (is_size(value))
        gf_gltf_fail(gltf, parent, key, "is %.0f, but '%s' has %zu entries",
                     json_real_value(value), list, count);
    else
        gf_gltf_fail(gltf, parent, key,
                     value ? "must be an index" : "is missing");
    return (gf_gltf_item){NULL, GF_GLTF_NONE};
}

gf_gltf_item gf_gltf_follow(gf_gltf *gltf, const json_t *parent,
                            const char *key, const char *list)
{
    const json_t *value = member(gltf, &parent, &key);
    return value ? look_up(gltf, value, parent, key, 0, list)
                 : (gf_gltf_item){NULL, GF_GLTF_NONE};
}

gf_gltf_item gf_gltf_require(gf_gltf *gltf, const json_t *parent,
                             const char *key, const char *list)
{
    return look_up(gltf, json_object_get(parent, key), parent, key, 0, list);
}

gf_gltf_item gf_gltf_follow_at(gf_gltf *gltf, const json_t *array, size_t place,
                               const char *list)
{
    return look_up(gltf, json_array_get(array, place), array, NULL, place,
                   list);
}

static size_t read_word(const uint8_t *bytes)
{
    return bytes[0] | (size_t)bytes[1] << 8 | (size_t)bytes[2] << 16 |
           (size_t)bytes[3] << 24;
}

enum { GLB_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

/* Narrows `file` to its JSON chunk. */
static bool split_glb(gf_gltf *gltf, gf_gltf_bytes *file)
{
    const uint8_t *bytes = file->bytes;
    const size_t end = read_word(bytes + 8);
    if (read_word(bytes + 4) != 2)
        return gf_gltf_fail(gltf, NULL, NULL, "its GLB version is not 1 or 2");
    if (end > file->size)
        return gf_gltf_fail(gltf, NULL, NULL, "the file is cut short");
    *file = (gf_gltf_bytes){0};
    for (size_t at = GLB_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= end;) {
        const gf_gltf_bytes chunk = {bytes + at + CHUNK_HEADER_BYTES,
                                     read_word(bytes + at)};
        if (chunk.size > end - at - CHUNK_HEADER_BYTES)
            return gf_gltf_fail(gltf, NULL, NULL, "a chunk is cut short");
        if (!file->bytes && memcmp(bytes + at + 4, "JSON", 4) == 0)
            *file = chunk;
        if (!gltf->chunk.bytes && memcmp(bytes + at + 4, "BIN", 4) == 0)
            gltf->chunk = chunk;
        at += CHUNK_HEADER_BYTES + chunk.size;
    }
    /* Some exporters pad it with zeros, where spaces are asked for. */
    while (file->size && !file->bytes[file->size - 1])
        file->size--;
    return file->bytes ||
           gf_gltf_fail(gltf, NULL, NULL, "it has no JSON chunk");
}

static bool is_supported(gf_gltf *gltf, const char *extension)
{
    static const char *const names[] = {
        "EXT_mesh_gpu_instancing",    "EXT_texture_webp",
        "KHR_draco_mesh_compression", "KHR_lights_punctual",
        "KHR_materials_unlit",        "KHR_materials_variants",
        "KHR_mesh_quantization",      "KHR_node_visibility",
        "KHR_texture_transform"};
    for (size_t i = 0; i < GF_COUNT(names); i++) {
        if (gf_text_equals(extension, names[i]))
            return true;
    }
    const char *path =
        gf_arena_format(&gltf->arena, "extensions/%s/", extension);
    for (size_t i = 0; i < GF_FACTOR_COUNT; i++) {
        if (gf_material_factors[i].gltf &&
            gf_text_starts(gf_material_factors[i].gltf, path))
            return true;
    }
    return false;
}

static void check_extensions(gf_gltf *gltf)
{
    const json_t *names = gf_gltf_array(gltf, gltf->root, "extensionsRequired");
    for (size_t i = 0; !gltf->failed && i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!name) {
            gf_gltf_fail(gltf, names, NULL, "must hold strings");
        } else if (!is_supported(gltf, name)) {
            gf_gltf_fail(gltf, NULL, NULL,
                         "it requires the extension %.80s, which is not "
                         "supported",
                         name);
            gf_hint(gltf->diags, "export it without that extension");
        }
    }
}

/* glTF 1 may state no version, and keeps its objects by name. */
static bool is_version_1(const json_t *root)
{
    const json_t *version =
        json_object_get(json_object_get(root, "asset"), "version");
    return json_is_string(version)
               ? json_string_value(version)[0] <= '1'
               : json_is_object(json_object_get(root, "meshes"));
}

static void check_version(gf_gltf *gltf)
{
    const char *version = gf_gltf_text(gltf, gltf->root, "asset/version");
    const char *least = gf_gltf_text(gltf, gltf->root, "asset/minVersion");
    if (!version)
        gf_gltf_fail(gltf, NULL, "asset.version", "is missing");
    else if (version[0] != '2' || (least && strcmp(least, "2.0") > 0))
        gf_gltf_fail(gltf, NULL, NULL,
                     "it needs glTF %.20s, and the latest that can be read is "
                     "2.0",
                     least ? least : version);
}

bool gf_gltf_open(gf_gltf *gltf, gf_gltf_bytes file)
{
    if (file.size >= GLB_HEADER_BYTES && memcmp(file.bytes, "glTF", 4) == 0) {
        if (read_word(file.bytes + 4) == 1)
            return true;
        if (!split_glb(gltf, &file))
            return false;
    }
    json_error_t error;
    json_t *root = json_loadb((const char *)file.bytes, file.size,
                              JSON_DECODE_INT_AS_REAL, &error);
    if (!root)
        return gf_gltf_fail(gltf, NULL, NULL,
                            "line %d, column %d of its JSON: %s", error.line,
                            error.column, error.text);
    if (is_version_1(root)) {
        json_decref(root);
        return true;
    }
    gltf->root = root;
    check_version(gltf);
    check_extensions(gltf);
    gltf->buffers = GF_NEW_ARRAY(&gltf->arena, gf_gltf_bytes,
                                 gf_gltf_count(gltf, "buffers"));
    return !gltf->failed;
}

void gf_gltf_close(gf_gltf *gltf)
{
    for (size_t i = 0; i < gltf->blobs.count; i++)
        gf_blob_clear(&gltf->blobs.items[i]);
    json_decref(gltf->root);
    gf_arena_clear(&gltf->arena);
}
