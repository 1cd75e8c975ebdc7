/* buffer.h: bytes that shaders read and write, as a scene describes them. */
#ifndef GF_SCENE_PASSES_BUFFER_H
#define GF_SCENE_PASSES_BUFFER_H

#include "scene/reader/schema.h"

typedef struct {
    const void *bytes;
    size_t size_bytes;
} gf_buffer_contents;

typedef struct {
    gf_label label;
    int size;                   /* as given, or 0 */
    size_t size_bytes;          /* derived; a multiple of 4, and at least 4 */
    gf_buffer_contents initial; /* at frame 0; zeros follow it */
} gf_buffer;

extern const gf_schema gf_buffer_schema;

#endif
