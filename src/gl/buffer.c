#include "gl/buffer.h"

#include "gl/context.h"
#include "gl/memory.h"

#include <stdlib.h>
#include <sys/param.h>

bool gf_gl_buffer_check_storage(gf_gl *gl, size_t size_bytes, gf_span origin,
                                gf_diags *diags)
{
    GLint64 limit = 0;
    gl->GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &limit);
    return size_bytes <= (uint64_t)limit ||
           GF_FAIL(diags, GF_DIAG_LIMIT, origin,
                   "a storage buffer of %zu bytes is past this device's limit "
                   "of %lld",
                   size_bytes, (long long)limit);
}

bool gf_gl_buffer_create(gf_gl *gl, gf_gl_buffer *buffer, size_t size_bytes,
                         gf_span origin, gf_diags *diags)
{
    *buffer = (gf_gl_buffer){.size_bytes = size_bytes};
    if (!gf_gl_require_memory(gl, size_bytes, "this buffer", origin, diags))
        return false;
    gl->GenBuffers(1, &buffer->name);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    gl->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size_bytes, NULL,
                   GL_DYNAMIC_COPY);
    return gf_gl_check(gl, "allocating this buffer", origin, diags);
}

void gf_gl_buffer_clear(gf_gl *gl, gf_gl_buffer *buffer)
{
    if (buffer->name)
        gl->DeleteBuffers(1, &buffer->name);
    *buffer = (gf_gl_buffer){0};
}

void gf_gl_buffer_fill(gf_gl *gl, const gf_gl_buffer *buffer, const void *bytes,
                       size_t size_bytes)
{
    enum { CHUNK_BYTES = 1 << 20 };
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    if (size_bytes)
        gl->BufferSubData(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)size_bytes,
                          bytes);
    void *zeros = gf_memory_require(calloc(1, CHUNK_BYTES));
    for (size_t at = size_bytes; at < buffer->size_bytes; at += CHUNK_BYTES)
        gl->BufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)at,
                          (GLsizeiptr)MIN(CHUNK_BYTES, buffer->size_bytes - at),
                          zeros);
    free(zeros);
}

void gf_gl_buffer_copy(gf_gl *gl, const gf_gl_buffer *from,
                       const gf_gl_buffer *to)
{
    gl->BindBuffer(GL_COPY_READ_BUFFER, from->name);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, to->name);
    gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0,
                          (GLsizeiptr)from->size_bytes);
}

void gf_gl_buffer_read(gf_gl *gl, const gf_gl_buffer *buffer,
                       size_t offset_bytes, size_t size_bytes, void *bytes)
{
    gl->BindBuffer(GL_COPY_READ_BUFFER, buffer->name);
    gl->GetBufferSubData(GL_COPY_READ_BUFFER, (GLintptr)offset_bytes,
                         (GLsizeiptr)size_bytes, bytes);
}

void gf_gl_memory_barrier(gf_gl *gl)
{
    gl->MemoryBarrier(GL_ALL_BARRIER_BITS);
}
