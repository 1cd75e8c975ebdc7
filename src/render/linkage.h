/* linkage.h: how a draw's shaders connect to each other and to the
 * targets of a pass. What nothing supplies is a located error. */
#ifndef GF_RENDER_LINKAGE_H
#define GF_RENDER_LINKAGE_H

#include "gl/draw.h"
#include "gl/program.h"

/* The shaders of one draw; NULL where there is none. */
typedef union {
    const gf_glsl *stages[GF_STAGE_COUNT];
    struct {
        const gf_glsl *vertex, *fragment, *tess_control, *tess_evaluation,
            *geometry, *compute;
    };
} gf_stages;

/* The last stage before the rasteriser. */
static inline const gf_glsl *gf_stages_placing(gf_stages shaders)
{
    return shaders.geometry ? shaders.geometry : shaders.vertex;
}

/* Where to blame a whole shader: the key that names it, or else its start. */
gf_span gf_linkage_fragment_span(const gf_draw *draw);

/* Checks the inputs that one stage gives the next, and the built-in ones of old
 * GLSL. */
bool gf_linkage_check_inputs(gf_stages shaders, const gf_draw *draw,
                             gf_diags *diags);

typedef struct {
    gf_gl_output placed[GF_MAX_TARGETS]; /* those without a location */
    size_t placed_count;
    unsigned written_targets; /* a bit for each */
    /* In GLSL, the output of each target, if it has an alpha; else NULL. */
    const char *colors[GF_MAX_TARGETS];
    /* The same whatever its type, but NULL for a built-in one. */
    const gf_glsl_variable *declared[GF_MAX_TARGETS];
} gf_outputs;

/* An output goes to its location, else to the target of its name, else to the
 * first target that is left. */
bool gf_linkage_place_outputs(gf_arena *arena, const gf_glsl *fragment,
                              const gf_pass *pass, const gf_draw *draw,
                              gf_outputs *outputs, gf_diags *diags);

#endif
