#include "base/path.h"

#include "base/builtin.h"
#include "base/text.h"

#include <string.h>
#include <strings.h>

const char *gf_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *gf_path_extension(const char *path)
{
    const char *name = gf_path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

bool gf_path_has_extension(const char *path, const char *extension)
{
    return strcasecmp(gf_path_extension(path), extension) == 0;
}

bool gf_path_is_scene(const char *path)
{
    return gf_path_has_extension(path, ".yaml") ||
           gf_path_has_extension(path, ".yml");
}

bool gf_path_is_image(const char *path)
{
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".webp",
                                             ".bmp", ".tga", ".exr",  ".hdr"};
    for (size_t i = 0; i < GF_COUNT(extensions); i++) {
        if (gf_path_has_extension(path, extensions[i]))
            return true;
    }
    return false;
}

const char *gf_path_folder(gf_arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/"
                         : gf_arena_copy(arena, path, (size_t)(slash - path));
}

const char *gf_path_join(gf_arena *arena, const char *folder, const char *name)
{
    if (name[0] == '/' || gf_builtin_is_path(name) || !folder[0] ||
        gf_text_equals(folder, "."))
        return gf_arena_format(arena, "%s", name);
    return gf_arena_format(arena, "%s%s%s", folder,
                           gf_text_ends(folder, "/") ? "" : "/", name);
}

const char *gf_path_beside(gf_arena *arena, const char *neighbour,
                           const char *name)
{
    return gf_path_join(arena, gf_path_folder(arena, neighbour), name);
}
