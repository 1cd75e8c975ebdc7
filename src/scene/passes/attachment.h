/* attachment.h: one of the images that a pass draws, for a user to look at. */
#ifndef GF_SCENE_PASSES_ATTACHMENT_H
#define GF_SCENE_PASSES_ATTACHMENT_H

#include "scene/scene.h"

/* Given in place of a name on the command line. */
#define GF_ALL_PASSES "all"

typedef enum {
    GF_ATTACHMENT_PICTURE, /* "g": the first target, taken for colour */
    GF_ATTACHMENT_TARGET,  /* "g.normal", or "g.color" if it has no name */
    GF_ATTACHMENT_DEPTH,   /* "g.depth" */
} gf_attachment_kind;

typedef struct {
    size_t pass;
    gf_attachment_kind kind;
    size_t target;
} gf_attachment;

typedef GF_LIST(gf_attachment) gf_attachments;

/* These two ask for any depth to be kept, so call them before a renderer is
 * made. A NULL name stands for the last pass. */
bool gf_attachment_find(gf_scene *scene, const char *name, gf_span origin,
                        gf_attachment *attachment, gf_diags *diags);

/* Appends each target of a pass, and then its depth if it has any. */
void gf_attachments_add(gf_scene *scene, size_t pass, gf_attachments *list);

/* What follows the dot; NULL for a picture. */
const char *gf_attachment_part(const gf_scene *scene, gf_attachment attachment);
const char *gf_attachment_name(gf_arena *arena, const gf_scene *scene,
                               gf_attachment attachment);

/* Tells whether it is what the scene shows. */
bool gf_attachment_is_final(const gf_scene *scene, gf_attachment attachment);

#endif
