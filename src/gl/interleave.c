#include "gl/interleave.h"

#include "gl/context.h"

bool gf_gl_interleaver_create(gf_gl *gl, gf_gl_interleaver *interleaver,
                              int width, gf_size size, gf_format format,
                              gf_span origin, gf_diags *diags)
{
    *interleaver = (gf_gl_interleaver){.size = size};
    const int pairs = (size.height + 2 * width - 1) / (2 * width);
    const gf_gl_texture_desc desc = {.width = size.width,
                                     .height = 2 * pairs,
                                     .layers = 1,
                                     .format = format};
    for (int i = 0; i < width; i++) {
        if (!gf_gl_texture_create(gl, &interleaver->colors[i], &desc, origin,
                                  diags))
            return false;
    }
    return gf_gl_framebuffer_create(gl, &interleaver->framebuffer,
                                    interleaver->colors, (size_t)width,
                                    &(gf_gl_texture){0}, 0, origin, diags);
}

void gf_gl_interleaver_clear(gf_gl *gl, gf_gl_interleaver *interleaver)
{
    gf_gl_framebuffer_clear(gl, &interleaver->framebuffer);
    for (size_t i = 0; i < GF_COUNT(interleaver->colors); i++)
        gf_gl_texture_clear(gl, &interleaver->colors[i]);
}

void gf_gl_interleaver_begin(gf_gl *gl, gf_gl_interleaver *interleaver)
{
    if (!interleaver->framebuffer.name)
        return;
    interleaver->destination =
        (unsigned)gf_gl_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING);
    gf_gl_framebuffer_bind(gl, &interleaver->framebuffer);
    /* This keeps the screen's diagonal out of sight. Blocks on it are shaded
     * twice, and Mesa 26 ends loops early for their helper pixels. */
    const gf_size size = interleaver->framebuffer.size;
    const GLint most = gf_gl_integer(gl, GL_MAX_RENDERBUFFER_SIZE) / 3;
    if (size.width <= most && size.height <= most)
        gl->Viewport(-size.width, 0, 3 * size.width, 3 * size.height);
}

/* Between equal formats, each blit is a plain copy of memory. */
void gf_gl_interleaver_end(gf_gl *gl, const gf_gl_interleaver *interleaver)
{
    const gf_size size = interleaver->size;
    const int width = (int)interleaver->framebuffer.color_count;
    if (!interleaver->framebuffer.name)
        return;
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, interleaver->framebuffer.name);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, interleaver->destination);
    gl->Viewport(0, 0, size.width, size.height);
    for (int pixel = 0; pixel < width; pixel++) {
        gl->ReadBuffer(GL_COLOR_ATTACHMENT0 + (GLenum)pixel);
        for (int from = 0, to = 2 * pixel; to < size.height;
             from += 2, to += 2 * width) {
            const int rows = to + 1 < size.height ? 2 : 1;
            gl->BlitFramebuffer(0, from, size.width, from + rows, 0, to,
                                size.width, to + rows, GL_COLOR_BUFFER_BIT,
                                GL_NEAREST);
        }
    }
}
