/* rig.h: a model as nodes, skins, morph targets and animation, and its pose at
 * a time. Failures are errors at `origin`. */
#ifndef GF_WORLD_MODELS_RIG_H
#define GF_WORLD_MODELS_RIG_H

#include "world/meshes/model.h"
#include "world/models/channel.h"

typedef struct gf_rig_node gf_rig_node;

struct gf_rig_node {
    gf_rig_node *parent;
    float translation[3], rotation[4], scale[3];
    bool has_matrix; /* which stands for those */
    mat4s matrix;
    float *weights; /* of its mesh's morph targets; from malloc */
    size_t weight_count;
    mat4s *copies; /* places of its mesh within it, or NULL; from malloc */
    size_t copy_count;
    bool moves, morphs; /* a channel changes its transform, or its weights */
    mat4s world;        /* derived */
};

typedef struct {
    const gf_rig_node *node;
    mat4s inverse_bind;
} gf_joint;

typedef struct {
    gf_joint *joints;
    size_t count;
} gf_skin;

typedef enum {
    GF_MORPH_POSITION,
    GF_MORPH_NORMAL,
    GF_MORPH_TANGENT,
    GF_MORPH_COLOR,
    GF_MORPH_UV,
    GF_MORPH_UV1,
} gf_morph_attribute;

/* What one morph target adds to one attribute. */
typedef struct {
    size_t target;
    gf_morph_attribute attribute;
    float *deltas; /* `width` for each vertex; from malloc */
    size_t width;
} gf_morph;

typedef struct {
    uint32_t joint;
    float weight;
} gf_influence;

typedef struct {
    gf_geometry geometry; /* at rest */
    bool flat;            /* its normals follow from its triangles */
    GF_LIST(gf_morph) morphs;
    /* `influence_count` for each vertex, with weights that add up to 1; or
     * NULL. With more than four, the heaviest come first. From malloc. */
    gf_influence *influences;
    size_t influence_count, joints_needed;
    size_t uses; /* by items that have yet to be built, or that are live */
} gf_rig_primitive;

/* A primitive where a node puts it. */
typedef struct {
    gf_rig_primitive *primitive;
    const gf_rig_node *node;
    const gf_skin *skin; /* or NULL */
    bool live;           /* derived: it moves, or has a skin */
} gf_rig_item;

/* Zero is empty. */
typedef struct {
    gf_arena arena;
    gf_rig_node *nodes;
    gf_rig_node **order; /* parents before their children */
    size_t node_count;
    GF_LIST(gf_rig_primitive *) primitives;
    GF_LIST(gf_rig_item) items;
    GF_LIST(gf_channel) channels; /* later ones win */
    bool moves, skinned;          /* derived: some item does, or is */
} gf_rig;

/* Gives an empty rig nodes that change nothing, and room for their order. */
void gf_rig_add_nodes(gf_rig *rig, size_t count);
void gf_rig_clear(gf_rig *rig);

/* Scales, turns by a quaternion of any length, and moves. */
mat4s gf_rig_compose(const float translation[3], const float rotation[4],
                     const float scale[3]);

/* Plays the channels, and places the nodes. */
void gf_rig_seek(gf_rig *rig, double seconds, bool loop);

/* Call once, after a seek. Decides which items are live, and adds the others to
 * `model`. Unless it `plays`, the rig is never sought to another time. */
bool gf_rig_build_still(gf_rig *rig, bool plays, gf_model *model,
                        gf_span origin, gf_diags *diags);

/* Adds a part for each live item. Without `apply_skins`, skinned parts keep
 * their bind pose, and get joints, weights and joint matrices. */
bool gf_rig_build_live(const gf_rig *rig, bool apply_skins, gf_model *model,
                       gf_span origin, gf_diags *diags);

#endif
