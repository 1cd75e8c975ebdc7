/* device.h: a GL context without a display. It includes no GL header.
 * Open one only in a worker, use it on the thread that opened it, and never
 * carry it across a fork. */
#ifndef GF_GL_DEVICE_H
#define GF_GL_DEVICE_H

#include "glsl/glsl.h"

typedef enum {
    GF_DEVICE_AUTO,     /* the first GPU if there is one, else software */
    GF_DEVICE_SOFTWARE, /* llvmpipe through EGL, else OSMesa */
    GF_DEVICE_OSMESA,
    GF_DEVICE_GPU,
} gf_device_kind;

/* What llvmpipe is set up to draw, for as long as the process lives. Each mode
 * is faster than the one before, for the scenes that render/device_mode.h picks
 * for it, and may be unable to draw others. */
typedef enum {
    GF_DEVICE_GENERAL,
    GF_DEVICE_SCREENS,      /* vertex shaders are interpreted, not compiled */
    GF_DEVICE_WIDE_SCREENS, /* and vectors have 512 bits */
} gf_device_mode;

typedef struct {
    gf_device_kind kind;
    int index; /* of a GPU, from 0 */
    gf_device_mode mode;
} gf_device;

/* Reads "auto", "software", "osmesa", "gpu" or "gpu:N". Loads no driver. */
bool gf_device_parse(const char *text, gf_device *device, gf_diags *diags);

typedef struct gf_gl gf_gl;

typedef struct {
    const char *renderer, *version; /* GL_RENDERER and GL_VERSION */
    /* Lower-case letters and digits, the same across versions, for a golden of
     * this renderer's own: "llvmpipe", "nvidia", "amd", "intel", ... */
    const char *family;
    bool software;
    bool wide_vectors; /* see gf_device_mode */
    gf_glsl_quirks quirks;
} gf_gl_info;

/* `threads` is how many a software renderer may draw with. Call it before the
 * process starts any thread, since it edits the environment. An absent device
 * is an error that names the package to install. */
gf_gl *gf_gl_open(gf_device device, int threads, gf_diags *diags);
const gf_gl_info *gf_gl_describe(const gf_gl *gl);

/* Counts the GPUs that EGL lists, usable or not. It loads drivers and edits
 * the environment, as gf_gl_open() does. */
int gf_device_count_gpus(void);

/* Turns any error that the driver has noted into one of ours, about `doing`
 * ("drawing"), and returns false. */
bool gf_gl_check(gf_gl *gl, const char *doing, gf_span origin, gf_diags *diags);

/* Starts the work that has been asked for; `finish` also waits for it. */
void gf_gl_flush(gf_gl *gl);
void gf_gl_finish(gf_gl *gl);

/* NULL is accepted. */
void gf_gl_close(gf_gl *gl);

#endif
