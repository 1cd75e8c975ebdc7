/* dispatch.h: runs a compute shader. */
#ifndef GF_GL_DISPATCH_H
#define GF_GL_DISPATCH_H

#include "gl/device.h"

/* Fails with an error at `origin` unless the device has compute shaders, and
 * takes this many workgroups at once. */
bool gf_gl_dispatch_check(gf_gl *gl, const int workgroups[3], gf_span origin,
                          gf_diags *diags);

/* Runs the program in use. Whatever follows sees what it wrote. */
void gf_gl_dispatch(gf_gl *gl, const int workgroups[3]);

#endif
