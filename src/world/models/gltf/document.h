/* document.h: a glTF 2 file's JSON, read with checks of type and range.
 *
 * The first fault adds a located error that names its place in the JSON, and
 * sets `failed`. Readers return their fallback for a fault, and take a NULL
 * parent as one that has no members, so callers test `failed` only before they
 * rely on a value. */
#ifndef GF_WORLD_MODELS_GLTF_DOCUMENT_H
#define GF_WORLD_MODELS_GLTF_DOCUMENT_H

#include "scene/scene.h"

#include <jansson.h>

#define GF_GLTF_NONE SIZE_MAX

typedef struct {
    const uint8_t *bytes;
    size_t size;
} gf_gltf_bytes;

/* Set the first three members, and leave the rest zero. */
typedef struct {
    const gf_scene *scene;
    gf_file_ref file;
    gf_diags *diags;

    json_t *root;
    gf_gltf_bytes chunk;    /* a GLB's binary one */
    gf_gltf_bytes *buffers; /* each once it has been read */
    GF_LIST(gf_blob) blobs; /* which hold them */
    size_t numbers_read;
    gf_arena arena; /* lasts as long as the document */
    bool failed;
} gf_gltf;

/* Parses a .gltf or a .glb, whose bytes must outlive the document. For glTF 1
 * it succeeds, and leaves `root` NULL. The caller closes it, even on failure.
 */
bool gf_gltf_open(gf_gltf *gltf, gf_gltf_bytes file);
void gf_gltf_close(gf_gltf *gltf);

/* Adds "PLACE.KEY MESSAGE", unless it has failed before, and returns false.
 * `parent` is an object or an array of the document, and `key` may be NULL. */
bool gf_gltf_fail(gf_gltf *gltf, const json_t *parent, const char *key,
                  const char *format, ...) GF_PRINTF(4, 5);

/* These return NULL for a member that is absent. A key may be a path through
 * objects, such as "extensions/KHR_materials_ior/ior". */
json_t *gf_gltf_object(gf_gltf *gltf, const json_t *parent, const char *key);
json_t *gf_gltf_array(gf_gltf *gltf, const json_t *parent, const char *key);
const char *gf_gltf_text(gf_gltf *gltf, const json_t *parent, const char *key);

bool gf_gltf_flag(gf_gltf *gltf, const json_t *parent, const char *key,
                  bool fallback);

/* A whole number from 0 to 2^32. With a fallback of GF_GLTF_NONE it must be
 * there. */
size_t gf_gltf_size(gf_gltf *gltf, const json_t *parent, const char *key,
                    size_t fallback);

/* Reads an array of `count` numbers, and tells whether it was there. */
bool gf_gltf_numbers(gf_gltf *gltf, const json_t *parent, const char *key,
                     size_t count, float *values);
float gf_gltf_number(gf_gltf *gltf, const json_t *parent, const char *key,
                     float fallback);

/* The index of one of `choices`, which end with NULL; the first if absent. */
int gf_gltf_choice(gf_gltf *gltf, const json_t *parent, const char *key,
                   const char *const *choices);

/* An element that must be an object. */
json_t *gf_gltf_element(gf_gltf *gltf, const json_t *array, size_t index);

/* The length of one of the root's arrays, such as "nodes". */
size_t gf_gltf_count(gf_gltf *gltf, const char *list);

/* An object in one of the root's arrays. With none, `json` is NULL. */
typedef struct {
    json_t *json;
    size_t index;
} gf_gltf_item;

/* Follows an index into `list`: one that may be absent, one that may not, and
 * the one at a place in an array. */
gf_gltf_item gf_gltf_follow(gf_gltf *gltf, const json_t *parent,
                            const char *key, const char *list);
gf_gltf_item gf_gltf_require(gf_gltf *gltf, const json_t *parent,
                             const char *key, const char *list);
gf_gltf_item gf_gltf_follow_at(gf_gltf *gltf, const json_t *array, size_t place,
                               const char *list);

#endif
