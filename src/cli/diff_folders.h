/* diff_folders.h: `goldframe diff` of two folders. */
#ifndef GF_CLI_DIFF_FOLDERS_H
#define GF_CLI_DIFF_FOLDERS_H

#include "cli/command.h"
#include "cli/diff_pair.h"

/* Compares the images of the same name in two folders, and prints the result.
 */
gf_exit gf_diff_folders(const gf_diff_job *job, gf_invocation *call);

#endif
