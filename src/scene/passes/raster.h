/* raster.h: the fixed-function state of a draw. Zero is OpenGL's default, but
 * for the depth test. */
#ifndef GF_SCENE_PASSES_RASTER_H
#define GF_SCENE_PASSES_RASTER_H

#include "scene/reader/schema.h"

/* Each but the last leaves premultiplied colour in the target. */
typedef enum {
    GF_BLEND_NONE,
    GF_BLEND_ALPHA,         /* the shader writes straight alpha */
    GF_BLEND_PREMULTIPLIED, /* ONE, ONE_MINUS_SRC_ALPHA */
    GF_BLEND_ADD,           /* SRC_ALPHA, ONE; alpha as for GF_BLEND_ALPHA */
    GF_BLEND_SUM,           /* ONE, ONE in all four channels */
    GF_BLEND_MULTIPLY,      /* DST_COLOR, ZERO; alpha is kept */
    GF_BLEND_MAX,
    GF_BLEND_CUSTOM, /* as a gf_blend_function says */
} gf_blend;

typedef enum {
    GF_BLEND_FACTOR_ZERO,
    GF_BLEND_FACTOR_ONE,
    GF_BLEND_FACTOR_SRC_COLOR,
    GF_BLEND_FACTOR_ONE_MINUS_SRC_COLOR,
    GF_BLEND_FACTOR_SRC_ALPHA,
    GF_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
    GF_BLEND_FACTOR_DST_COLOR,
    GF_BLEND_FACTOR_ONE_MINUS_DST_COLOR,
    GF_BLEND_FACTOR_DST_ALPHA,
    GF_BLEND_FACTOR_ONE_MINUS_DST_ALPHA,
    GF_BLEND_FACTOR_CONSTANT_COLOR,
    GF_BLEND_FACTOR_ONE_MINUS_CONSTANT_COLOR,
    GF_BLEND_FACTOR_CONSTANT_ALPHA,
    GF_BLEND_FACTOR_ONE_MINUS_CONSTANT_ALPHA,
    GF_BLEND_FACTOR_SRC_ALPHA_SATURATE,
} gf_blend_factor;

typedef enum {
    GF_BLEND_EQUATION_ADD,
    GF_BLEND_EQUATION_SUBTRACT,
    GF_BLEND_EQUATION_REVERSE_SUBTRACT,
    GF_BLEND_EQUATION_MIN,
    GF_BLEND_EQUATION_MAX,
} gf_blend_equation;

typedef struct {
    gf_blend_factor source, destination;
    gf_blend_equation equation;
} gf_blend_rule;

typedef struct {
    gf_label label;
    gf_blend_rule color, alpha;
    double constant[4];
} gf_blend_function;

typedef enum {
    GF_DEPTH_LESS,
    GF_DEPTH_LESS_EQUAL,
    GF_DEPTH_GREATER,
    GF_DEPTH_GREATER_EQUAL,
    GF_DEPTH_EQUAL,
    GF_DEPTH_NOT_EQUAL,
    GF_DEPTH_ALWAYS,
    GF_DEPTH_OFF,
} gf_depth_test;

/* The reference is on the left. */
typedef enum {
    GF_STENCIL_ALWAYS,
    GF_STENCIL_NEVER,
    GF_STENCIL_LESS,
    GF_STENCIL_LESS_EQUAL,
    GF_STENCIL_GREATER,
    GF_STENCIL_GREATER_EQUAL,
    GF_STENCIL_EQUAL,
    GF_STENCIL_NOT_EQUAL,
} gf_stencil_test;

typedef enum {
    GF_STENCIL_KEEP,
    GF_STENCIL_ZERO,
    GF_STENCIL_REPLACE,
    GF_STENCIL_INCREMENT,
    GF_STENCIL_DECREMENT,
    GF_STENCIL_INCREMENT_WRAP,
    GF_STENCIL_DECREMENT_WRAP,
    GF_STENCIL_INVERT,
} gf_stencil_op;

/* Off if `label.node` is NULL. */
typedef struct {
    gf_label label;
    gf_stencil_test test;
    int reference, read_mask, write_mask;
    gf_stencil_op pass, fail, depth_fail;
} gf_stencil;

typedef enum { GF_CULL_NONE, GF_CULL_BACK, GF_CULL_FRONT } gf_cull;

enum { GF_ALL_CHANNELS = 0xF };

extern const char *const gf_blend_names[];
extern const char *const gf_depth_test_names[];
extern const char *const gf_cull_names[];
extern const gf_schema gf_stencil_schema, gf_blend_schema;

/* Reads a preset's name, a list of factors or a map. Only the last two fill
 * `function`. */
bool gf_blend_read(gf_reader *reader, const gf_node *node, gf_blend *blend,
                   gf_blend_function *function);

/* For any but GF_BLEND_CUSTOM. */
gf_blend_function gf_blend_preset(gf_blend blend);

/* For a CUSTOM field of the type unsigned, with a bit for each channel that is
 * left alone, from red in the lowest. */
bool gf_color_mask_read(gf_reader *reader, const gf_node *node, void *field);

/* Tells whether some outcome changes the stencil buffer. */
bool gf_stencil_writes(const gf_stencil *stencil);

#endif
