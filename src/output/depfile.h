/* depfile.h: lists what an output was made from, in the syntax that compilers
 * write and that Make and Ninja both read. */
#ifndef GF_OUTPUT_DEPFILE_H
#define GF_OUTPUT_DEPFILE_H

#include "base/diag.h"
#include "base/text.h"

/* Appends the rule for one output. Built-in and missing files are left out.
 * Each input also gets an empty rule, so that deleting one stops no build.
 * Fails if the syntax cannot hold a name. */
bool gf_depfile_add(gf_text *text, const char *output, const gf_strings *inputs,
                    gf_diags *diags);

#endif
