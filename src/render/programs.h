/* programs.h: compiles the shaders of a scene's draws.
 * Draws with the same shaders share a program, and a uniform that has one
 * constant value in all of them is offered to the compiler as a constant. */
#ifndef GF_RENDER_PROGRAMS_H
#define GF_RENDER_PROGRAMS_H

#include "base/workers.h"
#include "gl/screen.h"
#include "render/uniform_bindings.h"
#include "render/vertex_feed.h"
#include "scene/scene.h"

typedef struct gf_draw_call gf_draw_call;
typedef struct gf_occlusion gf_occlusion;

typedef struct {
    gf_gl_program *linked;               /* NULL until it is compiled */
    int locations[GF_MAX_VERTEX_INPUTS]; /* of the sources of a call's feed */
    gf_glsl_screen screen;
    GF_LIST(gf_draw_call *) calls;       /* at least 1 */
    gf_instrumentation *instrumentation; /* NULL for one that makes pictures */
    gf_occlusion *occlusion;             /* NULL unless its draws are culled */
} gf_program;

/* A draw, ready to be made. */
struct gf_draw_call {
    const gf_pass *pass;
    const gf_draw *draw;
    gf_stages shaders;
    gf_vertex_feed *feed; /* NULL for a compute shader */
    bool layered;         /* it reaches every face of a cube at once */
    bool stores;          /* into a buffer or an image */
    gf_outputs outputs;
    const char *epilogue;         /* runs after the fragment shader */
    gf_uniform_bindings bindings; /* only those that the linked program reads */
    gf_uniform_bindings matched;  /* all of them */
    gf_program *program;
    gf_gl_raster raster;
    int workgroups[3]; /* of a compute shader */
};

/* Tells whether each pixel that it does not discard simply takes its colour,
 * in the pass's only target, with no pixel left out. */
bool gf_draw_call_replaces_target(const gf_draw_call *call);

/* Zero is empty. */
typedef struct {
    gf_draw_call **calls; /* for each pass, one for each of its draws */
    GF_LIST(gf_program *) list;
    gf_gl *gl;
} gf_programs;

/* Zero is the default. */
typedef struct {
    gf_worker *worker; /* told of each compile */
    /* Told of each text, before the driver gets it. */
    void (*show_source)(const char *pass, gf_stage stage, const char *text);
} gf_programs_desc;

/* On failure, adds located errors. Either way, clear the result. */
bool gf_programs_build(gf_programs *programs, gf_gl *gl, const gf_scene *scene,
                       const gf_programs_desc *desc, gf_arena *arena,
                       gf_diags *diags);

/* Prepares the calls of full-screen passes, with no driver and no program to
 * clear. Tells whether they are valid. */
bool gf_programs_foresee(gf_programs *programs, const gf_scene *scene,
                         gf_arena *arena);

/* The two halves of compiling one program, for a copy whose calls have all
 * their bindings. */
bool gf_program_emit(const gf_program *program, gf_gl *gl,
                     const gf_scene *scene, gf_arena *arena,
                     gf_glsl_program *source, gf_diags *diags);
bool gf_program_link(gf_program *program, gf_gl *gl, gf_arena *arena,
                     const gf_glsl_program *source, gf_diags *diags);

/* Fails with an error if a shader has spent llvmpipe's loop budget since the
 * last call. */
bool gf_programs_check_loops(const gf_programs *programs, int frame,
                             gf_diags *diags);

void gf_programs_clear(gf_programs *programs);

#endif
