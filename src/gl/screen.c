#include "gl/screen.h"

#include "gl/context.h"

/* A framebuffer with no attachments: it only says where the shader runs. */
static void bind_invocations(gf_gl *gl, gf_size size)
{
    if (!gl->empty_framebuffer)
        gl->GenFramebuffers(1, &gl->empty_framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, gl->empty_framebuffer);
    gl->DrawBuffer(GL_NONE);
    gl->FramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_WIDTH,
                              size.width);
    gl->FramebufferParameteri(GL_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_HEIGHT,
                              size.height);
    gl->Viewport(0, 0, size.width, size.height);
}

static GLint describe_target(gf_gl *gl, GLenum property)
{
    GLint value = 0;
    gl->GetFramebufferAttachmentParameteriv(
        GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, property, &value);
    return value;
}

/* Along one side, in whole quads. */
static int count_invocations(int pixels, int footprint)
{
    return footprint > 1 ? 2 * ((pixels - 1) / (2 * footprint) + 1) : pixels;
}

void gf_gl_screen_begin(gf_gl *gl, const gf_gl_framebuffer *target,
                        gf_glsl_screen screen)
{
    gf_size size = target->size;
    if (screen.footprint.width) {
        const GLint face = describe_target(
            gl, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE);
        gl->BindImageTexture(
            0,
            (GLuint)describe_target(gl, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME),
            0, GL_FALSE, face ? face - GL_TEXTURE_CUBE_MAP_POSITIVE_X : 0,
            GL_WRITE_ONLY,
            gf_format_bytes(target->formats[0]) == GF_GLSL_PACKED_BYTES
                ? GL_R32I
                : gf_gl_internal_format(target->formats[0]));
        size =
            (gf_size){count_invocations(size.width, screen.footprint.width),
                      count_invocations(size.height, screen.footprint.height)};
        bind_invocations(gl, size);
    }
    if (!screen.position_only)
        return;
    /* This keeps the screen's diagonal out of sight. Blocks on it are shaded
     * twice, and Mesa 26 ends loops early for their helper pixels. */
    const GLint most = gf_gl_integer(gl, GL_MAX_RENDERBUFFER_SIZE) / 3;
    if (size.width <= most && size.height <= most)
        gl->Viewport(-size.width, 0, 3 * size.width, 3 * size.height);
}

void gf_gl_screen_end(gf_gl *gl, const gf_gl_framebuffer *target,
                      gf_glsl_screen screen)
{
    if (screen.footprint.width)
        gl->MemoryBarrier(GL_ALL_BARRIER_BITS);
    if (screen.footprint.width || screen.position_only)
        gf_gl_framebuffer_bind(gl, target);
}
