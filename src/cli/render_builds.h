/* render_builds.h: what a build system needs of a render: --resume for outputs
 * that are one file, and --depfile. All of it runs in the supervisor. */
#ifndef GF_CLI_RENDER_BUILDS_H
#define GF_CLI_RENDER_BUILDS_H

#include "output/jobs/job.h"
#include "output/record.h"

/* Fills each input's record, and sets `current` for those whose output was made
 * from the same files and options, by the same driver, and is intact. */
void gf_builds_find_current(gf_arena *arena, const gf_render_options *options,
                            gf_render_input *inputs, gf_record *records,
                            size_t count);

/* Notes how an output has just been made, or that it has been found current. */
void gf_builds_note(const gf_render_options *options,
                    const gf_render_input *input, const gf_record *record,
                    struct timespec started, gf_diags *diags);

/* Fails if the depfile is an output, or lies among goldens. */
bool gf_builds_check_depfile(const gf_render_options *options,
                             const gf_render_input *inputs, size_t count,
                             gf_diags *diags);

bool gf_builds_write_depfile(const gf_render_options *options,
                             const gf_render_input *inputs,
                             const gf_record *records, size_t count,
                             gf_diags *diags);

#endif
