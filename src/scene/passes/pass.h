/* pass.h: some draws, and the targets that they draw into. */
#ifndef GF_SCENE_PASSES_PASS_H
#define GF_SCENE_PASSES_PASS_H

#include "scene/passes/draw_desc.h"
#include "scene/passes/format.h"
#include "scene/passes/tile.h"

enum { GF_MAX_TARGETS = 8 };

typedef struct {
    const char *name; /* NULL for a pass's only target */
    gf_format format;
} gf_target_desc;

typedef enum {
    GF_CLEAR_COLOR,
    GF_CLEAR_PREVIOUS,        /* its own colours from last frame */
    GF_CLEAR_BEFORE_PREVIOUS, /* from the frame before that */
    GF_CLEAR_PASS, /* the colours of an earlier pass, scaled to fit */
} gf_clear_kind;

typedef struct {
    gf_label label; /* always named; "bloom/blur" inside an effect */
    gf_size size;   /* in pixels, with any scale applied */
    double scale;
    gf_target_desc targets[GF_MAX_TARGETS];
    size_t target_count;
    int samples; /* 1 is no MSAA */
    bool cube;   /* drawn once for each face, and sampled as a cube map */
    int layers; /* of a compute pass that writes a volume or an array; else 0 */
    bool volume; /* derived */
    /* Unless zero, it draws nothing, and its mip levels are copies of this many
     * passes, from `clear_pass` on. */
    int levels;
    gf_sampling sampling;

    gf_clear_kind clear_kind;
    gf_number clear[4]; /* for every target, with straight alpha */
    size_t clear_pass;
    gf_ref depth_from;  /* an earlier pass, for its depth and stencil */
    double clear_depth; /* otherwise these */
    int clear_stencil;

    gf_camera camera;       /* its own, or a copy of the scene's */
    GF_LIST(gf_draw) draws; /* a full-screen pass has one GF_DRAW_SCREEN */

    /* Derived. */
    const gf_tile *tile; /* if it stands for one tile of a larger pass */
    bool has_no_picture; /* it only computes buffers; its target is unused */
    bool has_depth;      /* it needs a depth buffer */
    bool has_stencil;    /* and that has a stencil too */
    bool depth_shown;    /* its depth is read back; set before drawing */
    bool keeps_history;  /* something reads its previous frame */
    /* The next three are decided in load/alpha.c. */
    bool alpha_is_opacity; /* and not data of a shader's own */
    bool mixes_colors;     /* by blending, or by averaging translucent pixels */
    bool premultiplied;
} gf_pass;

static inline bool gf_pass_has_size(const gf_pass *pass, gf_size size)
{
    return pass->size.width == size.width && pass->size.height == size.height;
}

/* How many passes, from `clear_pass` on, it starts as a copy of. */
static inline size_t gf_pass_source_count(const gf_pass *pass)
{
    return pass->levels ? (size_t)pass->levels
                        : pass->clear_kind == GF_CLEAR_PASS;
}

/* Fails with an error at `origin` if the pass has no picture. */
bool gf_pass_require_picture(const gf_pass *pass, gf_span origin,
                             gf_diags *diags);

/* Tells whether this key of a pass describes its only draw. */
bool gf_pass_key_is_for_draw(const char *key);

extern const gf_schema gf_pass_schema;

#endif
