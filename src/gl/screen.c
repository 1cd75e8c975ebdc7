#include "gl/screen.h"

#include "gl/context.h"
#include "gl/shader.h"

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

void gf_gl_screen_begin(gf_gl *gl, const gf_gl_framebuffer *target,
                        gf_glsl_screen screen)
{
    gf_size size = target->size;
    if (screen.width) {
        const GLint face = describe_target(
            gl, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE);
        gl->BindImageTexture(
            0,
            (GLuint)describe_target(gl, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME),
            0, GL_FALSE, face ? face - GL_TEXTURE_CUBE_MAP_POSITIVE_X : 0,
            GL_WRITE_ONLY, gf_gl_internal_format(target->formats[0]));
        if (screen.width > 1)
            size.width = 2 * ((size.width - 1) / (2 * screen.width) + 1);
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
    if (screen.width)
        gl->MemoryBarrier(GL_ALL_BARRIER_BITS);
    if (screen.width || screen.position_only)
        gf_gl_framebuffer_bind(gl, target);
}

static GLuint link_mipmap_program(gf_gl *gl)
{
    static const char *const texts[] = {
        [GF_STAGE_VERTEX] =
            "#version 450\nnoperspective out vec2 uv;\nvoid main() {\n"
            "uv = vec2(gl_VertexID == 1 || gl_VertexID == 2, gl_VertexID > "
            "1);\n"
            "gl_Position = vec4(2.0 * uv - 1.0, 0, 1); }\n",
        [GF_STAGE_FRAGMENT] =
            "#version 450\nnoperspective in vec2 uv;\n"
            "uniform sampler2D finer; writeonly uniform image2D coarser;\n"
            "void main() { imageStore(coarser, ivec2(gl_FragCoord.xy),\n"
            "textureLod(finer, uv, 0.0)); }\n"};
    const GLuint program = gl->CreateProgram();
    for (gf_stage stage = 0; stage < GF_COUNT(texts); stage++) {
        const char *log;
        const GLuint shader =
            gf_gl_shader_compile(gl, stage, texts[stage], &gl->arena, &log);
        gl->AttachShader(program, shader);
        gl->DeleteShader(shader);
    }
    gl->LinkProgram(program);
    return program;
}

void gf_gl_store_mipmaps(gf_gl *gl, const gf_gl_texture *texture)
{
    if (!gl->mipmap_program)
        gl->mipmap_program = link_mipmap_program(gl);
    gl->UseProgram(gl->mipmap_program);
    gf_gl_texture_bind(gl, 0, texture, (gf_sampling){0}, (gf_size){0});
    gf_size size = {texture->desc.width, texture->desc.height};
    for (int level = 1; size.width > 1 || size.height > 1; level++) {
        size = (gf_size){size.width > 1 ? size.width / 2 : 1,
                         size.height > 1 ? size.height / 2 : 1};
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, level - 1);
        gl->BindImageTexture(0, texture->name, level, GL_FALSE, 0,
                             GL_WRITE_ONLY,
                             gf_gl_internal_format(texture->desc.format));
        bind_invocations(gl, size);
        gl->DrawArraysInstanced(GL_TRIANGLE_FAN, 0, 4, 1);
        gl->MemoryBarrier(GL_ALL_BARRIER_BITS);
    }
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 0);
}
