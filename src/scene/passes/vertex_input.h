/* vertex_input.h: what a draw gives the inputs of its vertex shader. */
#ifndef GF_SCENE_PASSES_VERTEX_INPUT_H
#define GF_SCENE_PASSES_VERTEX_INPUT_H

#include "scene/objects/placement.h"

/* What a mesh has for each vertex. A gf_vertex holds those up to the data. */
typedef enum {
    GF_ATTRIBUTE_POSITION,
    GF_ATTRIBUTE_UV,
    GF_ATTRIBUTE_NORMAL,
    GF_ATTRIBUTE_COLOR,
    GF_ATTRIBUTE_TANGENT,
    GF_ATTRIBUTE_DATA,
    GF_ATTRIBUTE_BITANGENT,
    GF_ATTRIBUTE_UV1,
    GF_ATTRIBUTE_JOINTS,
    GF_ATTRIBUTE_WEIGHTS,
    GF_ATTRIBUTE_COUNT,
} gf_attribute;

/* How the vertices of a draw are joined. */
typedef enum {
    GF_TOPOLOGY_TRIANGLES,
    GF_TOPOLOGY_LINES,
    GF_TOPOLOGY_POINTS, /* these three are as in gf_primitive */
    GF_TOPOLOGY_TRIANGLE_STRIP,
    GF_TOPOLOGY_TRIANGLE_FAN,
    GF_TOPOLOGY_LINE_STRIP,
    GF_TOPOLOGY_LINE_LOOP,
    GF_TOPOLOGY_LINES_ADJACENCY,
    GF_TOPOLOGY_LINE_STRIP_ADJACENCY,
    GF_TOPOLOGY_TRIANGLES_ADJACENCY,
    GF_TOPOLOGY_TRIANGLE_STRIP_ADJACENCY,
    GF_TOPOLOGY_COUNT,
} gf_topology;

typedef struct {
    const char *geometry_input; /* the layout of a stage that takes it */
    int first, next;            /* vertices in a primitive, and in each more */
} gf_topology_info;

extern const gf_topology_info gf_topologies[GF_TOPOLOGY_COUNT];

/* Both end with NULL. */
extern const char *const gf_attribute_names[];
extern const char *const gf_topology_names[];

typedef enum {
    GF_INPUT_MESH,
    GF_INPUT_TABLE,     /* `numbers` has every row */
    GF_INPUT_FORMULA,   /* `numbers` is one row, for each `*index` */
    GF_INPUT_TRANSFORM, /* the same, of the matrix of `placement` */
    GF_INPUT_BUFFER,
} gf_input_source;

typedef enum {
    GF_RATE_DRAW, /* one row for all */
    GF_RATE_VERTEX,
    GF_RATE_INSTANCE,
} gf_input_rate;

typedef struct {
    gf_label label; /* named after the input */
    gf_span name_span;
    gf_input_source source;
    gf_input_rate rate;

    gf_attribute attribute;

    const gf_number *numbers;
    size_t count;
    size_t width; /* of a row; 1 also for a flat list of longer rows */
    bool colors;  /* "#rrggbb" values, 4 numbers each; they also fit vec3 */
    gf_placement placement;
    double *index;
    bool animated;

    gf_ref buffer;
    int offset, stride; /* in bytes; a stride of 0 is the input's size */
} gf_vertex_input;

typedef GF_LIST(gf_vertex_input) gf_vertex_inputs;

extern const gf_schema gf_vertex_input_schema, gf_transform_schema;

/* For a CUSTOM field of the type gf_vertex_inputs. */
bool gf_vertex_inputs_read(gf_reader *reader, const gf_node *node, void *field);

/* Returns the entry for an input, or NULL. */
const gf_vertex_input *gf_vertex_inputs_find(const gf_vertex_inputs *inputs,
                                             const char *name);

/* Tells whether no value changes with time. Buffers are not considered. */
bool gf_vertex_inputs_are_still(const gf_vertex_inputs *inputs);

#endif
