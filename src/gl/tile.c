#include "gl/tile.h"

#include "gl/context.h"

#include <sys/param.h>

int gf_gl_max_side(gf_gl *gl)
{
    GLint viewport[2] = {0};
    gl->GetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    const GLint texture = gf_gl_integer(gl, GL_MAX_TEXTURE_SIZE),
                renderbuffer = gf_gl_integer(gl, GL_MAX_RENDERBUFFER_SIZE);
    return MIN(MIN(viewport[0], viewport[1]), MIN(texture, renderbuffer));
}

/* The uniforms are those of shaders/compiler/tiles.glsl. */
void gf_gl_set_tile(gf_gl *gl, const gf_tile *tile)
{
    if (!tile)
        return;
    const gf_size whole = tile->whole, size = tile->size;
    const int right = whole.width - size.width - tile->left;
    const int top = whole.height - size.height - tile->bottom;
    const float clip[4] = {(float)whole.width / (float)size.width,
                           (float)whole.height / (float)size.height,
                           (float)(right - tile->left) / (float)size.width,
                           (float)(top - tile->bottom) / (float)size.height};
    const float origin[3] = {(float)tile->left, (float)tile->bottom,
                             (float)top};
    const GLuint program = (GLuint)gf_gl_integer(gl, GL_CURRENT_PROGRAM);
    gl->Uniform4fv(gl->GetUniformLocation(program, "gf_tile_clip"), 1, clip);
    gl->Uniform3fv(gl->GetUniformLocation(program, "gf_tile_origin"), 1,
                   origin);
}
