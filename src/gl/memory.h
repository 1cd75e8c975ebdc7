/* memory.h: room for a driver to work in.
 * Short of memory, llvmpipe drops draws without an error, and a GPU's driver
 * allocates until the kernel kills the process. So the question is asked first.
 */
#ifndef GF_GL_MEMORY_H
#define GF_GL_MEMORY_H

#include "gl/device.h"

#include <stdint.h>

/* Fails with an error at `origin` about `what` unless `bytes` more can be
 * allocated with a reserve left for the driver. */
bool gf_gl_require_memory(gf_gl *gl, uint64_t bytes, const char *what,
                          gf_span origin, gf_diags *diags);

#endif
