/* new_file.h: writes starting points for users, who may have changed theirs. */
#ifndef GF_CLI_NEW_FILE_H
#define GF_CLI_NEW_FILE_H

#include "cli/command.h"

/* Writes `name` within `folder`, unless something is there, and prints which.
 */
bool gf_new_file_write(gf_invocation *call, const char *folder,
                       const char *name, const char *text, size_t length);

#endif
