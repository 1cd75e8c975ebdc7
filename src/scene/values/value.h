/* value.h: reads anything that stands for numbers: a number, an expression, a
 * colour, a list, keyframes, seeded random values or a parameter. */
#ifndef GF_SCENE_VALUES_VALUE_H
#define GF_SCENE_VALUES_VALUE_H

#include "scene/reader/reader.h"

/* Fills `numbers`, whose items may be shared and must not be changed. */
bool gf_value_read(gf_reader *reader, gf_term term, gf_numbers *numbers);

/* The same, for a value that must not depend on time. */
bool gf_value_read_constant(gf_reader *reader, gf_term term,
                            gf_numbers *numbers);

/* Reads exactly one constant. */
bool gf_value_read_real(gf_reader *reader, gf_term term, double *value);

/* Reads three or four numbers; alpha is 1 unless given. */
bool gf_value_read_color(gf_reader *reader, gf_term term, gf_number color[4]);
bool gf_value_read_fixed_color(gf_reader *reader, gf_term term, double rgba[4]);

/* Tells whether a map is keyframes or random values, and not a struct. */
bool gf_value_is_generator(const gf_node *map);

/* Tells whether the text is true, false, yes, no, on or off, and which. */
bool gf_value_is_boolean(const char *text, bool *value);

/* Makes `param->numbers` known. */
bool gf_param_read(gf_reader *reader, gf_variable *param);

/* Tries the same, and adds no error. */
bool gf_param_is_numeric(gf_reader *reader, gf_variable *param);

#endif
