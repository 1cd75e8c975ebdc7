/* glsl.h: from the text that an author wrote to the text that a driver gets.
 *
 * gf_glsl_load() preprocesses and parses one stage, and lists what it declares.
 * gf_glsl_emit() runs the passes over some stages, and prints them so that they
 * link in a desktop compatibility context of version 3.3 or later.
 * gf_glsl_report() maps the driver's complaints back to the author's lines.
 * Results live in the arena of the gf_inputs. Nothing here needs a driver. */
#ifndef GF_GLSL_GLSL_H
#define GF_GLSL_GLSL_H

#include "base/inputs.h"
#include "base/units.h"

typedef enum {
    GF_STAGE_VERTEX,
    GF_STAGE_FRAGMENT,
    GF_STAGE_TESS_CONTROL,
    GF_STAGE_TESS_EVALUATION,
    GF_STAGE_GEOMETRY,
    GF_STAGE_COMPUTE,
    GF_STAGE_COUNT,
} gf_stage;

extern const char *const gf_stage_names[GF_STAGE_COUNT];

typedef GF_LIST(const gf_source *) gf_sources;

typedef struct {
    const char *name;
    const char *value; /* the replacement text */
} gf_define;

typedef GF_LIST(gf_define) gf_defines;

/* A uniform whose value never changes, for the compiler to fold in. */
typedef struct {
    const char *name;
    /* Every component of every element, by column; NULL for its initialiser. */
    const double *values;
} gf_glsl_constant;

typedef GF_LIST(gf_glsl_constant) gf_glsl_constants;

typedef struct {
    gf_stage stage;
    gf_sources parts;   /* read in order, as if they were one file */
    gf_defines defines; /* a later one replaces an earlier one of its name */
    /* Searched after the including file's folder, and before the built-in
     * library: <goldframe/x.glsl> is builtin:shaders/goldframe/x.glsl. */
    gf_strings include_folders;
    /* Give the shader what WebGL gives: GL_ES defined, ES 1.00 unless it has a
     * #version, zeroed variables and full precision. */
    bool web;
} gf_glsl_desc;

typedef enum {
    GF_GLSL_FLOAT,
    GF_GLSL_DOUBLE,
    GF_GLSL_INT,
    GF_GLSL_UINT,
    GF_GLSL_BOOL,
    GF_GLSL_SAMPLER_2D,
    GF_GLSL_SAMPLER_3D,
    GF_GLSL_SAMPLER_CUBE,
    GF_GLSL_SAMPLER, /* any other: shadow, array, integer, ... */
    GF_GLSL_IMAGE,
    GF_GLSL_BUFFER,        /* a storage block */
    GF_GLSL_SAMPLER_STATE, /* Vulkan's `sampler`, which has no image */
    GF_GLSL_OTHER,         /* an atomic counter, or an extension's type */
} gf_glsl_base;

static inline bool gf_glsl_is_sampler(gf_glsl_base base)
{
    return base >= GF_GLSL_SAMPLER_2D && base <= GF_GLSL_SAMPLER;
}

/* What a sampler or an image is declared to hold. */
typedef struct {
    const char *shape;  /* as in its type's name: "2D", "Cube", "2DArray" */
    gf_glsl_base texel; /* FLOAT, INT or UINT */
    bool shadow;
    const char *sampler; /* the SAMPLER_STATE that it is read with; or NULL */
    const char *format;  /* an image's layout qualifier, as "r32f"; or NULL */
} gf_glsl_texture;

/* A uniform, an input or an output. Structs and blocks are flattened into their
 * members, named as the author reaches them: "lights[1].color". A member of a
 * block with an instance name is "instance.member", else "member". A storage
 * block is listed whole, by its instance's name or else its own. */
typedef struct {
    const char *name;
    const char *driver_name; /* as the driver's reflection will know it */
    const char *type_name;   /* "vec3" */
    gf_glsl_base base;
    int rows, columns; /* vec3 is 3 by 1, mat4 is 4 by 4 */
    int array_length;  /* 0 if it is not an array */
    int location;      /* from a layout qualifier; else -1 */
    int binding;       /* likewise, of its block; never in Vulkan's GLSL */
    bool in_block;
    const char *block_name, *instance_name; /* of that block; or NULL */
    bool flat;
    bool initialised;       /* it has an initialiser */
    bool referenced;        /* the preprocessed source names it elsewhere too */
    bool vulkan;            /* it takes projections with depths of 0 to 1 */
    bool specialisation;    /* a constant that gf_glsl_specialise() can set */
    const char *open_array; /* that it is or is in, whose size that can set */
    gf_glsl_texture texture;
    bool read, written; /* of an image's texels, or of a storage block */
    double least_bytes; /* that a storage block needs */
    size_t global;      /* its number among the declarations; see storage.h */
    gf_span span;
} gf_glsl_variable;

typedef GF_LIST(gf_glsl_variable) gf_glsl_variables;

typedef struct gf_glsl_module gf_glsl_module;

typedef struct {
    gf_stage stage;
    int version; /* as written or implied: 110, 300, 450, ... */
    bool es, web, vulkan;
    gf_glsl_variables uniforms, inputs, outputs;
    const char *input_primitive; /* of a geometry stage: "points"; or NULL */
    int local_size[3];           /* of a compute stage's work group */
    gf_glsl_module *module;
} gf_glsl;

/* Returns NULL with located errors if it cannot be parsed. Mistakes of name and
 * type wait for gf_glsl_emit(), so a shader can be looked at without its host's
 * declarations. It is read as Vulkan's GLSL if it has what only Vulkan allows,
 * or if the defines have VULKAN. The defines and the folders are retained. */
const gf_glsl *gf_glsl_load(gf_inputs *inputs, const gf_glsl_desc *desc,
                            gf_diags *diags);

/* Returns the shader read again as Vulkan's, with one number for some of its
 * specialisation constants and open arrays. Equal requests give equal pointers.
 * The constants are retained. */
const gf_glsl *gf_glsl_specialise(gf_inputs *inputs, const gf_glsl *shader,
                                  gf_glsl_constants constants, gf_diags *diags);

/* Tells whether the preprocessed source holds this identifier. */
bool gf_glsl_mentions(const gf_glsl *shader, const char *identifier);

/* Tells whether it mentions gl_FragDepth, by any of its names. */
bool gf_glsl_writes_depth(const gf_glsl *shader);

/* Returns its first mention, or nowhere. */
gf_span gf_glsl_find(const gf_glsl *shader, const char *identifier);

/* Returns a bit for each subscript that an array is used with; all bits if it
 * is used whole, or with one that is not a constant below 32. */
unsigned gf_glsl_subscripts(const gf_glsl *shader, const char *identifier);

/* Tells whether it defines a function of this name. */
bool gf_glsl_defines_function(const gf_glsl *shader, const char *name);

/* For a shader that cannot be used: if it is in another language, or for
 * another stage, adds an error that says so and returns true. */
bool gf_glsl_explain_foreign(const gf_glsl *shader, gf_diags *diags);

typedef enum {
    GF_TOKEN_END,
    GF_TOKEN_NAME,
    GF_TOKEN_NUMBER,
    GF_TOKEN_SYMBOL,
    GF_TOKEN_STRAY,   /* a character that GLSL has no use for */
    GF_TOKEN_COMMENT, /* with its delimiters; only gf_glsl_scan() gives these */
} gf_token_kind;

typedef struct {
    gf_token_kind kind;
    const char *text;
    gf_span span;
    bool starts_line; /* only white space and comments are before it */
} gf_lexeme;

/* Returns the tokens and comments of a source as it was written, directives and
 * all. The last is GF_TOKEN_END, whose text is empty. */
const gf_lexeme *gf_glsl_scan(gf_arena *arena, const gf_source *source);

/* Where a fragment shader's only colour goes, which must be the first target.
 * Zero is unknown, and keeps the shader from being rebuilt for speed. */
typedef struct {
    double pixels; /* in a frame, at most */
    int frames;    /* that such a scene is likely to be drawn for */
    /* Of a target whose every pixel is replaced, with no blending, depth or
     * multisampling; else zero. An invocation may then shade several pixels. */
    gf_size screen;
    size_t pixel_bytes;
    bool normalised;   /* it holds values from 0 to 1 */
    bool wide_vectors; /* see gf_device_mode; there is a `screen` then */
    bool mipmaps;      /* the shader may sample some */
    bool streams;      /* it reads an image that is too large for the cache */
} gf_glsl_target;

/* Below this, compiling is likely to take longer than drawing. */
enum { GF_GLSL_SMALL_PIXELS = 640 * 360 };

/* What differs between versions of llvmpipe. */
typedef struct {
    bool gathers_uniforms;   /* each read is a load for each lane */
    bool runs_every_branch;  /* even if no lane takes it */
    bool scalar_conversions; /* from float to integer */
    bool multiplies_powers;  /* of 2, 3 and 4, also after inlining */
} gf_glsl_quirks;

typedef struct gf_instrumentation gf_instrumentation; /* see instrument.h */

typedef struct {
    const gf_glsl *stages[GF_STAGE_COUNT]; /* NULL where there is none */
    /* Offers: one that cannot be folded stays a uniform, so set them all. */
    const gf_glsl_constant *constants;
    size_t constant_count;
    /* The driver is llvmpipe. It silently ends all loops once a shader has run
     * 65,535 iterations (see gf_glsl_program.guarded), misreads deep branches,
     * and drops a division by zero. */
    bool llvmpipe;
    gf_glsl_quirks quirks;
    bool standard_vertex; /* the vertex shader is ours */
    bool multisampled;    /* every draw is into a pass with several samples */
    bool tiled; /* it is drawn into one tile of a pass; see gl/tile.h */
    /* Run no pass. If a driver refuses this too, the fault is the author's. */
    bool as_written;
    /* Optional statements to run after the fragment stage's main(); they
     * know variables by their `driver_name`. */
    const char *epilogue;
    gf_instrumentation *instrumentation; /* optional */
    gf_glsl_target target;               /* optional */
} gf_glsl_emit_desc;

typedef struct gf_glsl_map gf_glsl_map;

/* How a shader wants the draw that replaces its target. Zero is as any other.
 */
typedef struct {
    /* Unless zero, it has no output. Each invocation stores this many pixels to
     * image unit 0, by rows: each quad of invocations fills so many quads. */
    gf_size footprint;
    bool position_only; /* it has no input but gl_FragCoord */
} gf_glsl_screen;

typedef struct {
    const char *text[GF_STAGE_COUNT]; /* NULL where there is none */
    /* The loops might spend that budget, so the program has a guard. It needs
     * the int uniform GF_GLSL_GUARD_STEPS set to 3, and reports by writing a
     * non-zero uint to the storage block GF_GLSL_GUARD_BLOCK. */
    bool guarded;
    gf_glsl_screen screen;
    double size; /* of the fragment stage, in nodes, with calls inlined */
    /* Unless zero, its position is invariant and depth alone decides what is
     * hidden; culling this many fragments in a frame is worth a probe. */
    double probe_from;
    gf_glsl_map *map;
} gf_glsl_program;

enum { GF_GLSL_MAX_WIDTH = 16 };

/* A target with pixels of this size is bound as `r32i`. */
enum { GF_GLSL_PACKED_BYTES = 4 };

#define GF_GLSL_GUARD_STEPS "gf_guard_steps"
#define GF_GLSL_GUARD_BLOCK "gf_guard_block"

bool gf_glsl_emit(gf_inputs *inputs, const gf_glsl_emit_desc *desc,
                  gf_glsl_program *program, gf_diags *diags);

/* Tells whether a fragment shader runs as usual where llvmpipe interprets the
 * vertex stage; see gf_device_mode. */
bool gf_glsl_allows_interpreter(const gf_glsl *shader);

/* Tells whether such a shader gives the same pixels with `wide_vectors`,
 * and adds the milliseconds that they are likely to save, or to cost. */
bool gf_glsl_weigh_wide_vectors(const gf_glsl *shader, gf_glsl_target target,
                                double *saved_ms);

/* Adds at least one error, from a compiler's log for `stage`. */
void gf_glsl_report(const gf_glsl_program *program, gf_stage stage,
                    const char *log, gf_diags *diags);

/* Adds at least one error, from a linker's log. */
void gf_glsl_report_link(const gf_glsl_program *program, const char *log,
                         gf_diags *diags);

#endif
