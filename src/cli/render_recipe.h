/* render_recipe.h: a hash of all that a command line asks of an output. */
#ifndef GF_CLI_RENDER_RECIPE_H
#define GF_CLI_RENDER_RECIPE_H

#include "cli/command.h"
#include "output/jobs/job.h"

/* Covers the version, the working folder, these inputs, and every option of the
 * command that is not known to leave a file as it is. */
uint64_t gf_render_recipe(const gf_command *command, const void *settings,
                          const gf_render_input *inputs, size_t count);

#endif
