/* record.h: how a still, a sheet or a clip was made, for --resume.
 *
 * That cannot be noted in the file, whose bytes must not change with a comment
 * in a shader. So it is kept in the user's cache folder, where losing it costs
 * only one more drawing. */
#ifndef GF_OUTPUT_RECORD_H
#define GF_OUTPUT_RECORD_H

#include "base/diag.h"

#include <stdint.h>
#include <time.h>

typedef struct {
    uint64_t recipe;    /* a hash of the options and operands */
    const char *device; /* its renderer and version */
    size_t frames;
    gf_strings inputs; /* also those that were looked for in vain */
} gf_record;

/* Notes the present contents of the output and the inputs. If an input has
 * changed since `started`, it notes nothing, and succeeds. */
bool gf_record_write(const char *output, const gf_record *record,
                     struct timespec started, gf_diags *diags);

/* Fills `record` and returns true if there is one for this recipe, and neither
 * the output nor any input has changed since. */
bool gf_record_read(gf_arena *arena, const char *output, uint64_t recipe,
                    gf_record *record);

#endif
