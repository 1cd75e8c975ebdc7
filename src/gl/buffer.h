/* buffer.h: bytes that the driver holds, for storage blocks and vertices. */
#ifndef GF_GL_BUFFER_H
#define GF_GL_BUFFER_H

#include "gl/device.h"

/* Zero is none. */
typedef struct {
    unsigned name;
    size_t size_bytes;
} gf_gl_buffer;

/* Fails with an error at `origin` if no storage block can be this large. Call
 * it only once a shader with such a block has been linked. */
bool gf_gl_buffer_check_storage(gf_gl *gl, size_t size_bytes, gf_span origin,
                                gf_diags *diags);

/* Its contents are undefined. Even on failure, clear it. */
bool gf_gl_buffer_create(gf_gl *gl, gf_gl_buffer *buffer, size_t size_bytes,
                         gf_span origin, gf_diags *diags);
void gf_gl_buffer_clear(gf_gl *gl, gf_gl_buffer *buffer);

/* Fills it with `bytes`, and then with zeros. */
void gf_gl_buffer_fill(gf_gl *gl, const gf_gl_buffer *buffer, const void *bytes,
                       size_t size_bytes);

/* They have one size. */
void gf_gl_buffer_copy(gf_gl *gl, const gf_gl_buffer *from,
                       const gf_gl_buffer *to);

/* Waits for the drawing to end, and reads a part of it. */
void gf_gl_buffer_read(gf_gl *gl, const gf_gl_buffer *buffer,
                       size_t offset_bytes, size_t size_bytes, void *bytes);

/* Orders what shaders have written to buffers and images before all that
 * follows. Call it only once a shader that can write has been linked. */
void gf_gl_memory_barrier(gf_gl *gl);

#endif
