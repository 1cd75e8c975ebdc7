#include "base/real_path.h"

#include "base/path.h"
#include "base/text.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char *resolved_or_same(gf_arena *arena, const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) ? gf_arena_format(arena, "%s", real) : path;
}

const char *gf_real_path(gf_arena *arena, const char *path)
{
    const char *real = resolved_or_same(arena, path);
    if (real != path)
        return real;
    real = path[0] == '/' ? "/" : resolved_or_same(arena, ".");
    while (*(path += strspn(path, "/"))) {
        const char *step = gf_arena_copy(arena, path, strcspn(path, "/"));
        path += strlen(step);
        if (gf_text_equals(step, ".."))
            real = gf_path_folder(arena, real);
        else if (!gf_text_equals(step, "."))
            real = resolved_or_same(
                arena,
                gf_arena_format(arena, "%s/%s", real[1] ? real : "", step));
    }
    return real;
}

bool gf_real_path_holds(const char *folder, const char *path)
{
    const size_t length = strlen(folder);
    return length == 1 || (strncmp(path, folder, length) == 0 &&
                           (!path[length] || path[length] == '/'));
}

const char *gf_real_path_relative(gf_arena *arena, const char *folder,
                                  const char *path)
{
    const char *up = ".";
    for (; !gf_real_path_holds(folder, path);
         folder = gf_path_folder(arena, folder))
        up = gf_path_join(arena, up, "..");
    const char *rest = path + strlen(folder);
    rest += *rest == '/';
    return *rest ? gf_path_join(arena, up, rest) : up;
}
