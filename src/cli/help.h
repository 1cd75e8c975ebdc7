/* help.h: what --help prints. */
#ifndef GF_CLI_HELP_H
#define GF_CLI_HELP_H

#include "cli/command.h"

void gf_help_print_overview(FILE *out);
void gf_help_print_command(FILE *out, const gf_command *command);

#endif
