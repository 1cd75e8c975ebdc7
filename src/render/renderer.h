/* renderer.h: draws a scene's frames. Use it on the thread of its gf_gl.
 * A frame's pixels never depend on which frames were drawn before it. */
#ifndef GF_RENDER_RENDERER_H
#define GF_RENDER_RENDERER_H

#include "base/workers.h"
#include "gl/device.h"
#include "image/image.h"
#include "render/bad_pixel.h"
#include "render/executor.h"
#include "render/findings.h"
#include "scene/scene.h"

typedef struct gf_renderer gf_renderer;

typedef struct {
    gf_worker *worker; /* optional; told of each compile and each frame */
    bool profile; /* time each pass, which makes them wait for each other */
    bool buffered_reads; /* read back as on a GPU, on any device */
    /* For tests: every pass but the last is read as it is stored, alpha
     * included, since that may be data. */
    bool raw_inner_passes;
    /* For tests: larger frames are drawn in tiles, which are smaller still. */
    int max_side;
    bool live_textures; /* the caller replaces their texels between frames */
    const gf_invocation_place *traced; /* optional; in place of any pixel */
    gf_render_checks checks;           /* they never change a pixel */
    /* Optional; told of each shader's text, before the driver gets it. */
    void (*show_source)(const char *pass, gf_stage stage, const char *text);
} gf_renderer_desc;

/* Reads every file that the scene needs, compiles every shader, and checks
 * uniforms and inputs. Draws nothing. `gl` and `scene` must outlive the result.
 * Returns NULL with located errors on failure. */
gf_renderer *gf_renderer_create(gf_gl *gl, const gf_scene *scene,
                                const gf_renderer_desc *desc, gf_diags *diags);

/* Leaves the context ready for another scene. NULL is accepted. */
void gf_renderer_destroy(gf_renderer *renderer);

/* Works out every value of frame 0, for the errors in it, and draws nothing. */
bool gf_renderer_dry_run(gf_renderer *renderer, gf_diags *diags);

typedef struct {
    int frame;
    /* For motion blur: a part of a frame's time, added to it. History is always
     * that of whole frames, whichever parts were drawn. */
    double fraction;
} gf_moment;

/* Draws every pass. Frames may come in any order: if a pass has history, the
 * frames that lead up to this one are replayed first. */
bool gf_renderer_draw(gf_renderer *renderer, gf_moment moment, gf_diags *diags);

/* Copies the first target of a pass into `image`, which the caller has created
 * with the pass's size and any format. It may negate the stride, and sets
 * `opaque`. Alpha is straight if the scene has `alpha`, else at its maximum. */
bool gf_renderer_read(gf_renderer *renderer, size_t pass, gf_image *image,
                      gf_diags *diags);

/* The same in two halves, so that a GPU can draw the next frame meanwhile. Up
 * to two reads may be under way; `finish` completes the older one, and leaves
 * its image filled. */
bool gf_renderer_read_start(gf_renderer *renderer, size_t pass, gf_image *image,
                            gf_diags *diags);
bool gf_renderer_read_finish(gf_renderer *renderer, gf_diags *diags);

/* Reads a part of scene.buffers[buffer], as the frame last drawn has left it.
 * The part lies within it. */
bool gf_renderer_read_buffer(gf_renderer *renderer, size_t buffer,
                             size_t offset_bytes, size_t size_bytes,
                             void *bytes, gf_diags *diags);

/* Finds the first one in the float targets of the frame last drawn. */
bool gf_renderer_find_bad_pixel(gf_renderer *renderer, gf_bad_pixel *pixel,
                                gf_diags *diags);

/* The first undefined behaviour in any frame so far, replayed ones included; or
 * NULL. */
const gf_fault *gf_renderer_fault(const gf_renderer *renderer);

/* Every statement and branch of the scene's shaders, once a frame is drawn.
 * Code that several programs share is listed for each. */
gf_coverage_points gf_renderer_coverage(gf_renderer *renderer);

/* Traces a pixel, from the top left, of a pass of the frame last drawn. */
bool gf_renderer_trace(gf_renderer *renderer, size_t pass, int x, int y,
                       gf_trace *trace, gf_diags *diags);

/* What it draws with, for those who read its targets. */
const gf_executor *gf_renderer_executor(const gf_renderer *renderer);

/* Seconds spent so far; `pass_seconds` is zeros unless profiling. */
typedef struct {
    double load_seconds, compile_seconds, simulate_seconds, read_seconds;
    const double *pass_seconds; /* one for each of the scene's passes */
} gf_render_profile;

gf_render_profile gf_renderer_profile(const gf_renderer *renderer);

#endif
