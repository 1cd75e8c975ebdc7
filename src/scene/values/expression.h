/* expression.h: arithmetic over time and parameters. */
#ifndef GF_SCENE_VALUES_EXPRESSION_H
#define GF_SCENE_VALUES_EXPRESSION_H

#include "scene/reader/reader.h"

/* Reads a text node. One that names a vector gives a number for each component.
 * Whatever does not depend on time is computed now. */
bool gf_expression_read(gf_reader *reader, gf_term term, gf_numbers *numbers);

/* Releases what a scene's expressions hold. NULL is accepted. */
void gf_formulas_destroy(gf_formulas *formulas);

#endif
