#include "base/builtin.h"

#include "base/text.h"

#include <string.h>

bool gf_builtin_is_path(const char *path)
{
    return gf_text_starts(path, GF_BUILTIN);
}

/* Appends "/step" for each step of `path` that is left once dots are done. */
static void add_steps(gf_text *plain, const char *path)
{
    while (*path) {
        const size_t length = strcspn(path, "/");
        if (length == 2 && gf_text_starts(path, "..")) {
            char *slash = strrchr(plain->bytes, '/');
            plain->length = slash ? (size_t)(slash - plain->bytes) : 0;
            plain->bytes[plain->length] = '\0';
        } else if (length > 1 || (length == 1 && path[0] != '.')) {
            gf_text_format(plain, "/%.*s", (int)length, path);
        }
        path += length + (path[length] == '/');
    }
}

const gf_builtin *gf_builtin_find(const char *path)
{
    if (!gf_builtin_is_path(path))
        return NULL;
    const size_t prefix = strlen(GF_BUILTIN);
    gf_text plain = {0};
    gf_text_add(&plain, "");
    add_steps(&plain, path + prefix);

    const gf_builtin *file = gf_builtins;
    while (file->path && !(plain.length && gf_text_equals(file->path + prefix,
                                                          plain.bytes + 1)))
        file++;
    gf_text_clear(&plain);
    return file->path ? file : NULL;
}

size_t gf_builtin_item_name(const gf_builtin *file, const char *folder)
{
    if (!gf_text_starts(file->path, folder))
        return 0;
    const char *name = file->path + strlen(folder);
    const size_t length = strcspn(name, "./");
    return name[0] != '_' && gf_text_equals(name + length, ".yaml") ? length
                                                                    : 0;
}
