#include "gl/dispatch.h"

#include "gl/buffer.h"
#include "gl/context.h"

bool gf_gl_dispatch_check(gf_gl *gl, const int workgroups[3], gf_span origin,
                          gf_diags *diags)
{
    if (10 * gf_gl_integer(gl, GL_MAJOR_VERSION) +
            gf_gl_integer(gl, GL_MINOR_VERSION) <
        43) {
        gf_error(diags, GF_DIAG_DEVICE, origin,
                 "compute shaders need OpenGL 4.3, and %s has %s",
                 gl->info.renderer, gl->info.version);
        gf_hint(diags, "draw with --device software");
        return false;
    }
    for (GLuint axis = 0; axis < 3; axis++) {
        GLint most = 0;
        gl->GetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_COUNT, axis, &most);
        if (workgroups[axis] > most)
            return GF_FAIL(
                diags, GF_DIAG_LIMIT, origin,
                "this asks for %d workgroups along %c, and %s allows "
                "at most %d",
                workgroups[axis], "xyz"[axis], gl -> info.renderer, most);
    }
    return true;
}

void gf_gl_dispatch(gf_gl *gl, const int workgroups[3])
{
    gl->DispatchCompute((GLuint)workgroups[0], (GLuint)workgroups[1],
                        (GLuint)workgroups[2]);
    gf_gl_memory_barrier(gl);
}
