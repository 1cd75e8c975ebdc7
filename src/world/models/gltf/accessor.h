/* accessor.h: the binary data of a glTF file. Faults are as in document.h. */
#ifndef GF_WORLD_MODELS_GLTF_ACCESSOR_H
#define GF_WORLD_MODELS_GLTF_ACCESSOR_H

#include "world/models/gltf/document.h"

typedef enum {
    GF_GLTF_BYTE = 5120,
    GF_GLTF_UNSIGNED_BYTE = 5121,
    GF_GLTF_SHORT = 5122,
    GF_GLTF_UNSIGNED_SHORT = 5123,
    GF_GLTF_UNSIGNED_INT = 5125,
    GF_GLTF_FLOAT = 5126,
} gf_gltf_component;

/* Elements of `width` finite numbers each, from malloc. Zero is none. Floats
 * hold every index exactly, since a mesh has fewer than 2^24 vertices. */
typedef struct {
    float *values;
    size_t count, width;
} gf_gltf_values;

/* These bytes last as long as the document, and are NULL after a fault. */
gf_gltf_bytes gf_gltf_view_bytes(gf_gltf *gltf, const json_t *view);

/* Decodes the `uri` of `parent`, which starts with "data:". */
gf_gltf_bytes gf_gltf_data_uri(gf_gltf *gltf, const json_t *parent);

/* Gives `values` zeros for its count and width, within the file's limit. */
bool gf_gltf_allocate(gf_gltf *gltf, gf_gltf_values *values);

/* The numbers in an element of an accessor, or 0 after a fault. */
size_t gf_gltf_width(gf_gltf *gltf, const json_t *accessor);

/* Reads the accessor that `key` names, normalised if it says so and with its
 * sparse values in place. Its elements must have from `least` to `most`
 * numbers. An absent key gives none, as does a fault. */
gf_gltf_values gf_gltf_read(gf_gltf *gltf, const json_t *parent,
                            const char *key, size_t least, size_t most);

#endif
