/* calculator.h: arithmetic by muparser, with GLSL's functions. One thread. */
#ifndef GF_SCENE_VALUES_CALCULATOR_H
#define GF_SCENE_VALUES_CALCULATOR_H

#include "base/spell.h"

/* noise() and random() take a seed before the arguments that an author writes.
 */
enum { GF_NOISE_MAX_ARGUMENTS = 4 };

typedef struct gf_calculator gf_calculator;

/* Compiles `text`, whose variables `names` are read from `values` on each run.
 * Returns NULL with an error at `span` if it cannot be parsed. */
gf_calculator *gf_calculator_create(const char *text, const char *const *names,
                                    double *values, size_t count, gf_span span,
                                    gf_diags *diags);
double gf_calculator_run(const gf_calculator *calculator);
void gf_calculator_destroy(gf_calculator *calculator);

/* Tells whether `spell->word` is a function, and offers them all if not. */
bool gf_calculator_has_function(gf_spell *spell);

#endif
