/* program.h: linked shaders, and the values of their uniforms. */
#ifndef GF_GL_PROGRAM_H
#define GF_GL_PROGRAM_H

#include "gl/device.h"
#include "glsl/glsl.h"

#include <stdint.h>

typedef struct gf_gl_program gf_gl_program;

/* Where a fragment output that has no layout qualifier goes. */
typedef struct {
    const char *driver_name;
    size_t target;
} gf_gl_output;

/* Returns NULL with errors at the author's lines on failure. */
gf_gl_program *gf_gl_program_create(gf_gl *gl, const gf_glsl_program *source,
                                    const gf_gl_output *outputs,
                                    size_t output_count, gf_diags *diags);

/* NULL is accepted. */
void gf_gl_program_destroy(gf_gl_program *program);

/* The location of a vertex input, or -1 if the program does not read it. */
int gf_gl_program_attribute(const gf_gl_program *program,
                            const gf_glsl_variable *input);

/* Some elements of a uniform, as the driver has laid them out. */
typedef struct {
    const gf_glsl_variable *variable;
    int count;    /* of elements; 0 if the program reads none of them */
    int location; /* outside a block */
    int block, offset_bytes, array_stride_bytes, matrix_stride_bytes;
    bool row_major;
    int first; /* of an array of storage blocks */
} gf_gl_uniform;

/* Finds `count` elements from `first`; a uniform that is no array has one. */
gf_gl_uniform gf_gl_program_uniform(const gf_gl_program *program,
                                    const gf_glsl_variable *variable, int first,
                                    int count);

/* To draw: use the program, set its uniforms, and then commit them. */
void gf_gl_program_use(gf_gl_program *program);

/* `values` has each component of each element, by column; for a sampler, the
 * unit. Those of an integer are whole and in its range. */
void gf_gl_program_set(gf_gl_program *program, const gf_gl_uniform *uniform,
                       const double *values);
void gf_gl_program_commit(gf_gl_program *program);

/* Backs the elements of a storage block with a buffer object. */
void gf_gl_program_set_storage(gf_gl_program *program,
                               const gf_gl_uniform *uniform, unsigned buffer);

/* Backs them with zeros. What a shader writes there is lost. */
void gf_gl_program_zero_storage(gf_gl_program *program,
                                const gf_gl_uniform *uniform);

/* Fills the storage block `block`, in which an instrumented program reports.
 * A program has one such block. Returns false if the compiler has dropped it.
 */
bool gf_gl_program_write_report(gf_gl_program *program, const char *block,
                                const uint32_t *words, size_t count);

/* Waits for the drawing to end, and reads the start of that block. */
void gf_gl_program_read_report(gf_gl_program *program, uint32_t *words,
                               size_t count);

/* Tells whether the loop guard has reported since the last call. If the program
 * has one and has been used, this waits for the drawing to end. */
bool gf_gl_program_overran(gf_gl_program *program);

#endif
