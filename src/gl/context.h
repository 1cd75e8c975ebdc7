/* context.h: the inside of a gf_gl. Only this folder's .c files include it. */
#ifndef GF_GL_CONTEXT_H
#define GF_GL_CONTEXT_H

#include "gl/device.h"
#include "image/image.h"
#include "scene/passes/format.h"
#include "scene/passes/texture.h"

/* The prototypes lend their types to the table below; none is linked. */
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

/* All are in OpenGL 3.3, but those of the last five rows, which are called
 * only once a shader or the platform has shown that they exist. */
// clang-format off
#define GF_GL_FUNCTIONS(F)                                                     \
    F(Enable) F(Disable) F(Finish) F(Flush) F(GetError) F(GetIntegerv)         \
    F(GetString) F(PixelStorei) F(Viewport) F(ClampColor)                      \
    F(BlendEquation) F(BlendFuncSeparate) F(ColorMask) F(ColorMaski)           \
    F(CullFace) F(DepthFunc) F(DepthMask) F(MatrixMode) F(LoadMatrixf)         \
    F(GenTextures) F(DeleteTextures) F(ActiveTexture) F(BindTexture)           \
    F(TexImage2D) F(TexImage3D) F(TexSubImage2D) F(TexSubImage3D)              \
    F(TexParameteri) F(TexParameteriv) F(GenerateMipmap)                       \
    F(GenSamplers) F(BindSampler) F(SamplerParameteri) F(SamplerParameterf)    \
    F(GenRenderbuffers) F(DeleteRenderbuffers) F(BindRenderbuffer)             \
    F(RenderbufferStorageMultisample)                                          \
    F(GenFramebuffers) F(DeleteFramebuffers) F(BindFramebuffer)                \
    F(FramebufferTexture2D) F(FramebufferTextureLayer)                         \
    F(FramebufferRenderbuffer)                                                 \
    F(CheckFramebufferStatus) F(DrawBuffer) F(DrawBuffers) F(ReadBuffer)       \
    F(ClearBufferfv) F(BlitFramebuffer) F(ReadPixels)                          \
    F(GenBuffers) F(DeleteBuffers) F(BindBuffer) F(BindBufferBase)             \
    F(BufferData) F(GetBufferSubData) F(MapBuffer) F(UnmapBuffer)              \
    F(EnableVertexAttribArray) F(DisableVertexAttribArray)                     \
    F(VertexAttribPointer) F(VertexAttrib4fv) F(Color4fv) F(Rectf)             \
    F(EnableClientState) F(DisableClientState) F(VertexPointer)                \
    F(NormalPointer) F(ColorPointer) F(TexCoordPointer) F(DrawElements)        \
    F(CreateShader) F(DeleteShader) F(ShaderSource) F(CompileShader)           \
    F(GetShaderiv) F(GetShaderInfoLog)                                         \
    F(CreateProgram) F(DeleteProgram) F(AttachShader) F(LinkProgram)           \
    F(GetProgramiv) F(GetProgramInfoLog) F(UseProgram)                         \
    F(BindFragDataLocation) F(GetAttribLocation) F(GetUniformLocation)         \
    F(GetUniformIndices) F(GetActiveUniformsiv) F(GetActiveUniformBlockiv)     \
    F(GetUniformBlockIndex) F(UniformBlockBinding)                             \
    F(Uniform1fv) F(Uniform2fv) F(Uniform3fv) F(Uniform4fv)                    \
    F(Uniform1iv) F(Uniform2iv) F(Uniform3iv) F(Uniform4iv)                    \
    F(Uniform1uiv) F(Uniform2uiv) F(Uniform3uiv) F(Uniform4uiv)                \
    F(UniformMatrix2fv) F(UniformMatrix2x3fv) F(UniformMatrix2x4fv)            \
    F(UniformMatrix3x2fv) F(UniformMatrix3fv) F(UniformMatrix3x4fv)            \
    F(UniformMatrix4x2fv) F(UniformMatrix4x3fv) F(UniformMatrix4fv)            \
    F(DrawArraysInstanced) F(DrawElementsInstanced) F(VertexAttribDivisor)     \
    F(VertexAttribIPointer) F(BufferSubData) F(CopyBufferSubData)              \
    F(StencilFunc) F(StencilOp) F(StencilMask) F(PolygonOffset)                \
    F(BlendEquationSeparate) F(BlendColor) F(SamplerParameterfv)               \
    F(ClearBufferiv) F(ClearBufferuiv) F(ClearBufferfi) F(FramebufferTexture)  \
    F(GetIntegeri_v) F(GetInteger64v) F(SamplerParameterIiv) F(Scissor)        \
    F(GenQueries) F(DeleteQueries) F(BeginQuery) F(EndQuery)                   \
    F(GetQueryObjectuiv)                                                       \
    F(DispatchCompute) F(BindImageTexture)                                     \
    F(Uniform1dv) F(Uniform2dv) F(Uniform3dv) F(Uniform4dv)                    \
    F(FramebufferParameteri) F(GetFramebufferAttachmentParameteriv)            \
    F(GetGraphicsResetStatusARB) F(GetTextureSubImage)                         \
    F(GetProgramResourceiv) F(GetProgramInterfaceiv)                           \
    F(GetProgramResourceIndex) F(ShaderStorageBlockBinding) F(MemoryBarrier)
// clang-format on

typedef void gf_gl_function(void);

/* The window system's side of a context that is current. */
typedef struct gf_platform gf_platform;
struct gf_platform {
    gf_gl_function *(*find)(const char *name);
    void (*close)(gf_platform *platform);
    bool reports_resets; /* glGetGraphicsResetStatusARB() may be called */
};

/* It has no padding, so it can be compared as bytes. */
typedef struct {
    GLint min_filter, mag_filter, wrap, wrap_v, compare_mode;
    GLfloat max_lod;
    GLint integers; /* which member of `border` is set */
    union {
        GLfloat floats[4];
        GLint integers[4];
    } border;
} gf_gl_sampling;

typedef struct {
    GLuint name;
    gf_gl_sampling state;
} gf_gl_sampler;

struct gf_gl {
#define GF_GL_MEMBER(name) __typeof__(gl##name) *name;
    GF_GL_FUNCTIONS(GF_GL_MEMBER)
#undef GF_GL_MEMBER

    gf_platform *platform;
    gf_gl_info info;
    GF_LIST(gf_gl_sampler) samplers; /* those used so far */
    uint32_t raster_key;      /* of the state that raster.c has set; or 0 */
    GLuint empty_framebuffer; /* of screen.c; made when needed */
    gf_arena arena;
};

GLint gf_gl_integer(gf_gl *gl, GLenum name);
GLenum gf_gl_internal_format(gf_format format);
GLenum gf_gl_sample_type(gf_pixel_format format);

/* Each makes a context current, or returns NULL with an error. */
gf_platform *gf_egl_open_software(gf_diags *diags);
gf_platform *gf_egl_open_gpu(int index, gf_diags *diags);
gf_platform *gf_osmesa_open(gf_diags *diags);

int gf_egl_count_gpus(void);

#endif
