/* scene_source.h: a scene as a source of finished frames: one of its passes,
 * with any supersampling, scaling, motion blur and cross-fade applied. */
#ifndef GF_OUTPUT_PIPELINE_SCENE_SOURCE_H
#define GF_OUTPUT_PIPELINE_SCENE_SOURCE_H

#include "load/load.h"
#include "output/pipeline/accumulator.h"
#include "output/pipeline/pipeline.h"
#include "render/data_view.h"

/* Zero gives the last pass as it is drawn. Supersampling and depth are among
 * the load options. */
typedef struct {
    const char *pass; /* or a part of one, which is shown as data */
    bool all_passes;  /* for a sheet, which reads them from the renderer */
    int width;        /* to scale down to */
    int blur_samples; /* pictures for each frame */
    double shutter;   /* the part of a frame's time that they span */
    double crossfade_seconds;
} gf_scene_source_options;

/* Start from zero. Callers may read the first four members. */
typedef struct {
    gf_inputs inputs;
    gf_scene *scene;
    gf_size size; /* of a finished frame */
    gf_renderer *renderer;

    gf_load_options load;
    gf_scene_source_options options;
    gf_attachment shown;
    gf_data_range range; /* in which the last frame was shown */
    int fade_frames;
    gf_renderer *tail_renderer;  /* for the frames after the end */
    gf_accumulator *accumulator; /* NULL if frames need no averaging */
    gf_image picture;            /* or a band of it, if it is drawn in tiles */
    bool reads_late;
    size_t reported_files; /* of `inputs`; the caller's to count */
} gf_scene_source;

/* Loads the scene, using no GL. What the options point to is retained. */
bool gf_scene_source_load(gf_scene_source *scene_source, const char *path,
                          const gf_load_options *load,
                          const gf_scene_source_options *options,
                          gf_diags *diags);

/* Tells whether drawing a frame needs those before it to be drawn. */
bool gf_scene_source_has_history(const gf_scene_source *scene_source);

/* Scales frames down to this width instead. Call it before starting. */
void gf_scene_source_set_width(gf_scene_source *scene_source, int width);

/* Reads the scene's files and compiles its shaders. */
bool gf_scene_source_start(gf_scene_source *scene_source, gf_gl *gl,
                           const gf_renderer_desc *desc, int threads,
                           gf_diags *diags);

/* These need a started scene source. The hash covers all but the driver that
 * decides its pixels, and not where the files lie. */
gf_frame_source gf_scene_source_frames(gf_scene_source *scene_source);
uint64_t gf_scene_source_fingerprint(const gf_scene_source *scene_source);

void gf_scene_source_clear(gf_scene_source *scene_source);

#endif
