#include "gl/shader.h"

#include "gl/context.h"

unsigned gf_gl_shader_compile(gf_gl *gl, gf_stage stage, const char *text,
                              gf_arena *arena, const char **log)
{
    static const GLenum kinds[GF_STAGE_COUNT] = {
        GL_VERTEX_SHADER,          GL_FRAGMENT_SHADER, GL_TESS_CONTROL_SHADER,
        GL_TESS_EVALUATION_SHADER, GL_GEOMETRY_SHADER, GL_COMPUTE_SHADER};
    const GLuint shader = gl->CreateShader(kinds[stage]);
    /* Mesa's cache knows a shader by its text alone, and would take one stage's
     * success for another's. */
    const char *const parts[] = {text, "// ", gf_stage_names[stage]};
    gl->ShaderSource(shader, GF_COUNT(parts), parts, NULL);
    gl->CompileShader(shader);
    GLint compiled = GL_FALSE, length = 0;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        return shader;
    gl->GetShaderiv(shader, GL_INFO_LOG_LENGTH, &length);
    char *written = GF_NEW_ARRAY(arena, char, (size_t)length + 1);
    gl->GetShaderInfoLog(shader, length + 1, NULL, written);
    *log = written;
    gl->DeleteShader(shader);
    return 0;
}

const char *gf_gl_shader_validate(gf_gl *gl, gf_stage stage, const char *text,
                                  gf_arena *arena)
{
    const char *log = NULL;
    gl->DeleteShader(gf_gl_shader_compile(gl, stage, text, arena, &log));
    return log;
}
