#include "cli/new_file.h"

#include "base/file.h"
#include "base/path.h"

#include <sys/stat.h>

bool gf_new_file_write(gf_invocation *call, const char *folder,
                       const char *name, const char *text, size_t length)
{
    const char *path = gf_path_join(&call->arena, folder, name);
    struct stat status;
    const bool taken = lstat(path, &status) == 0;
    if (!taken &&
        (!gf_file_make_folders(gf_path_folder(&call->arena, path),
                               &call->diags) ||
         !gf_file_write(path, text, length, GF_WRITE_FAST, &call->diags)))
        return false;
    fputs(taken ? "kept   " : "wrote  ", stdout);
    gf_print_plain(stdout, path);
    puts(taken ? " (it exists)" : "");
    return true;
}
