#include "gl/framebuffer.h"

#include "gl/context.h"

#include <sys/param.h>

gf_gl_rect gf_gl_rect_whole(gf_size size)
{
    return (gf_gl_rect){0, 0, size.width, size.height};
}

static bool is_empty(gf_gl_rect rect)
{
    return rect.left >= rect.right || rect.bottom >= rect.top;
}

gf_gl_rect gf_gl_rect_union(gf_gl_rect a, gf_gl_rect b)
{
    if (is_empty(a) || is_empty(b))
        return is_empty(a) ? b : a;
    return (gf_gl_rect){MIN(a.left, b.left), MIN(a.bottom, b.bottom),
                        MAX(a.right, b.right), MAX(a.top, b.top)};
}

static GLenum color_attachment(size_t target)
{
    return GL_COLOR_ATTACHMENT0 + (GLenum)target;
}

static void attach(gf_gl *gl, GLenum attachment, const gf_gl_texture *texture,
                   int face, int level)
{
    if (texture->desc.samples > 1) {
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER,
                                    texture->name);
        return;
    }
    if (face == GF_GL_ALL_FACES) {
        gl->FramebufferTexture(GL_FRAMEBUFFER, attachment, texture->name,
                               level);
        return;
    }
    if (texture->desc.shape == GF_TEXELS_3D ||
        texture->desc.shape == GF_TEXELS_ARRAY) {
        gl->FramebufferTextureLayer(GL_FRAMEBUFFER, attachment, texture->name,
                                    level, face);
        return;
    }
    const GLenum target = texture->desc.shape == GF_TEXELS_CUBE
                              ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face
                              : GL_TEXTURE_2D;
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, attachment, target, texture->name,
                             level);
}

static void draw_into_all(gf_gl *gl, const gf_gl_framebuffer *framebuffer)
{
    GLenum attachments[GF_MAX_TARGETS];
    for (size_t i = 0; i < framebuffer->color_count; i++)
        attachments[i] = color_attachment(i);
    gl->DrawBuffers((GLsizei)framebuffer->color_count, attachments);
}

bool gf_gl_framebuffer_create(gf_gl *gl, gf_gl_framebuffer *framebuffer,
                              const gf_gl_texture *colors, size_t color_count,
                              const gf_gl_texture *depth, int face,
                              gf_span origin, gf_diags *diags)
{
    *framebuffer = (gf_gl_framebuffer){
        .size = {colors->desc.width, colors->desc.height},
        .color_count = color_count,
        .has_stencil = depth->desc.stencil,
    };
    gl->GenFramebuffers(1, &framebuffer->name);
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer->name);
    for (size_t i = 0; i < color_count; i++) {
        framebuffer->formats[i] = colors[i].desc.format;
        attach(gl, color_attachment(i), &colors[i], face, 0);
    }
    if (depth->name)
        attach(gl,
               depth->desc.stencil ? GL_DEPTH_STENCIL_ATTACHMENT
                                   : GL_DEPTH_ATTACHMENT,
               depth, face, 0);
    draw_into_all(gl, framebuffer);

    const GLenum status = gl->CheckFramebufferStatus(GL_FRAMEBUFFER);
    if (!gf_gl_check(gl, "preparing this pass", origin, diags))
        return false;
    if (status == GL_FRAMEBUFFER_COMPLETE)
        return true;
    gf_error(diags, GF_DIAG_DEVICE, origin,
             "the driver cannot draw into this pass's targets (status 0x%04X)",
             status);
    gf_hint(diags, "try a smaller size, fewer samples or another format");
    return false;
}

void gf_gl_framebuffer_clear(gf_gl *gl, gf_gl_framebuffer *framebuffer)
{
    if (framebuffer->name)
        gl->DeleteFramebuffers(1, &framebuffer->name);
    *framebuffer = (gf_gl_framebuffer){0};
}

void gf_gl_framebuffer_bind(gf_gl *gl, const gf_gl_framebuffer *framebuffer)
{
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer->name);
    gl->Viewport(0, 0, framebuffer->size.width, framebuffer->size.height);
    /* The masks of the last draw would apply to fills too. */
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->DepthMask(GL_TRUE);
    gl->StencilMask(0xFF);
    gl->Disable(GL_STENCIL_TEST);
    gl->raster_key = 0;
}

void gf_gl_fill_color(gf_gl *gl, const gf_gl_framebuffer *framebuffer,
                      size_t target, const double color[4])
{
    const gf_format format = framebuffer->formats[target];
    const gf_glsl_base base = gf_format_base(format);
    GLfloat floats[4];
    GLint integers[4];
    for (int i = 0; i < 4; i++) {
        floats[i] = (float)color[i];
        integers[i] = gf_gl_integer_bits(format, color[i]);
    }
    if (base == GF_GLSL_FLOAT)
        gl->ClearBufferfv(GL_COLOR, (GLint)target, floats);
    else if (base == GF_GLSL_INT)
        gl->ClearBufferiv(GL_COLOR, (GLint)target, integers);
    else
        gl->ClearBufferuiv(GL_COLOR, (GLint)target, (const GLuint *)integers);
}

void gf_gl_fill_depth(gf_gl *gl, const gf_gl_framebuffer *framebuffer,
                      double depth, int stencil)
{
    if (framebuffer->has_stencil)
        gl->ClearBufferfi(GL_DEPTH_STENCIL, 0, (float)depth, stencil);
    else
        gl->ClearBufferfv(GL_DEPTH, 0, &(GLfloat){(float)depth});
}

static void read_from(gf_gl *gl, const gf_gl_framebuffer *from, size_t target)
{
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, from->name);
    gl->ReadBuffer(color_attachment(target));
}

static void blit(gf_gl *gl, gf_gl_rect from, gf_gl_rect to, GLbitfield what,
                 GLenum filter)
{
    const bool scaled = from.right != to.right || from.top != to.top;
    gl->BlitFramebuffer(from.left, from.bottom, from.right, from.top, to.left,
                        to.bottom, to.right, to.top, what,
                        scaled ? filter : GL_NEAREST);
}

static GLbitfield depth_bits(const gf_gl_framebuffer *framebuffer)
{
    return GL_DEPTH_BUFFER_BIT |
           (framebuffer->has_stencil ? GL_STENCIL_BUFFER_BIT : 0);
}

static void choose_color(gf_gl *gl, const gf_gl_framebuffer *from,
                         size_t target)
{
    read_from(gl, from, target);
    gl->DrawBuffer(color_attachment(target));
}

void gf_gl_copy_color(gf_gl *gl, const gf_gl_framebuffer *from,
                      const gf_gl_framebuffer *to, size_t target)
{
    gf_gl_framebuffer_bind(gl, to);
    choose_color(gl, from, target);
    blit(gl, gf_gl_rect_whole(from->size), gf_gl_rect_whole(to->size),
         GL_COLOR_BUFFER_BIT,
         gf_format_is_integer(to->formats[target]) ? GL_NEAREST : GL_LINEAR);
    draw_into_all(gl, to);
}

void gf_gl_copy_depth(gf_gl *gl, const gf_gl_framebuffer *from,
                      const gf_gl_framebuffer *to)
{
    read_from(gl, from, 0);
    gf_gl_framebuffer_bind(gl, to);
    blit(gl, gf_gl_rect_whole(from->size), gf_gl_rect_whole(to->size),
         depth_bits(to), GL_NEAREST);
}

void gf_gl_copy_to_level(gf_gl *gl, const gf_gl_framebuffer *from,
                         size_t target, const gf_gl_texture *to, int face,
                         int level)
{
    gf_gl_framebuffer into = {.size = from->size};
    gl->GenFramebuffers(1, &into.name);
    gf_gl_framebuffer_bind(gl, &into);
    attach(gl, color_attachment(0), to, face, level);
    read_from(gl, from, target);
    const gf_gl_rect whole = gf_gl_rect_whole(from->size);
    blit(gl, whole, whole, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    gf_gl_framebuffer_clear(gl, &into);
}

void gf_gl_copy_rect(gf_gl *gl, const gf_gl_framebuffer *from,
                     const gf_gl_framebuffer *to, gf_gl_rect rect, bool depth)
{
    gf_gl_framebuffer_bind(gl, to);
    if (is_empty(rect))
        return;
    for (size_t i = 0; i < to->color_count; i++) {
        choose_color(gl, from, i);
        blit(gl, rect, rect, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    draw_into_all(gl, to);
    if (depth)
        blit(gl, rect, rect, depth_bits(to), GL_NEAREST);
}

void gf_gl_read_rows(gf_gl *gl, const gf_gl_framebuffer *from, size_t target,
                     int first, int count, void *rows, size_t stride_bytes)
{
    static const GLenum types[] = {
        [GF_FORMAT_RGBA8] = GL_UNSIGNED_BYTE,
        [GF_FORMAT_RGBA16F] = GL_HALF_FLOAT,
        [GF_FORMAT_RGBA32F] = GL_FLOAT,
        [GF_FORMAT_RGBA16] = GL_UNSIGNED_SHORT,
        [GF_FORMAT_SRGB8] = GL_UNSIGNED_BYTE,
        [GF_FORMAT_RGBA32UI] = GL_UNSIGNED_INT,
        [GF_FORMAT_RGBA32I] = GL_INT,
    };
    const gf_format format = gf_format_widened(from->formats[target]);
    read_from(gl, from, target);
    gl->PixelStorei(GL_PACK_ROW_LENGTH,
                    (GLint)(stride_bytes / gf_format_bytes(format)));
    /* Drivers disagree on whether a read decodes sRGB while this is on. */
    if (format == GF_FORMAT_SRGB8)
        gl->Disable(GL_FRAMEBUFFER_SRGB);
    gl->ReadPixels(0, first, from->size.width, count,
                   gf_format_is_integer(format) ? GL_RGBA_INTEGER : GL_RGBA,
                   types[format], rows);
    gl->Enable(GL_FRAMEBUFFER_SRGB);
}

void gf_gl_read_depth(gf_gl *gl, const gf_gl_framebuffer *from, float *depths)
{
    read_from(gl, from, 0);
    gl->PixelStorei(GL_PACK_ROW_LENGTH, 0);
    gl->ReadPixels(0, 0, from->size.width, from->size.height,
                   GL_DEPTH_COMPONENT, GL_FLOAT, depths);
}

void gf_gl_transfer_start(gf_gl *gl, gf_gl_transfer *transfer,
                          const gf_gl_framebuffer *from)
{
    const size_t stride_bytes =
        (size_t)from->size.width *
        gf_format_bytes(gf_format_widened(from->formats[0]));
    const size_t bytes = stride_bytes * (size_t)from->size.height;
    if (!transfer->buffer)
        gl->GenBuffers(1, &transfer->buffer);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, transfer->buffer);
    if (bytes != transfer->bytes)
        gl->BufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)bytes, NULL,
                       GL_STREAM_READ);
    transfer->bytes = bytes;
    gf_gl_read_rows(gl, from, 0, 0, from->size.height, NULL, stride_bytes);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl->Flush();
}

const uint8_t *gf_gl_transfer_wait(gf_gl *gl, const gf_gl_transfer *transfer)
{
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, transfer->buffer);
    const uint8_t *rows = gl->MapBuffer(GL_PIXEL_PACK_BUFFER, GL_READ_ONLY);
    if (!rows)
        gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return rows;
}

bool gf_gl_transfer_end(gf_gl *gl)
{
    const bool intact = gl->UnmapBuffer(GL_PIXEL_PACK_BUFFER);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    /* After a reset a driver may hand over black pixels, and no error. */
    return intact && (!gl->platform->reports_resets ||
                      gl->GetGraphicsResetStatusARB() == GL_NO_ERROR);
}

void gf_gl_transfer_clear(gf_gl *gl, gf_gl_transfer *transfer)
{
    if (transfer->buffer)
        gl->DeleteBuffers(1, &transfer->buffer);
    *transfer = (gf_gl_transfer){0};
}
