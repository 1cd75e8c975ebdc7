#include "scene/reader/preset.h"

#include "base/builtin.h"
#include "base/path.h"

#include <string.h>

bool gf_preset_find(gf_reader *reader, gf_term name, const char *folder,
                    const char *what, gf_file_ref *file)
{
    if (!gf_reader_text(reader, &name, what))
        return false;
    if (strpbrk(name.node->text, "./:"))
        return gf_reader_file(reader, name, file);

    gf_strings names = {0}, paths = {0};
    for (const gf_builtin *b = gf_builtins; b->path; b++) {
        const size_t length = gf_builtin_item_name(b, folder);
        if (length) {
            *GF_PUSH(reader->arena, &names) =
                gf_arena_copy(reader->arena, gf_path_name(b->path), length);
            *GF_PUSH(reader->arena, &paths) = b->path;
        }
    }
    *GF_PUSH(reader->arena, &names) = NULL;
    const int found = gf_spell_choose(name.node->text, names.items, what,
                                      name.node->span, reader->diags);
    if (found < 0 || !paths.items)
        return false;
    *file = (gf_file_ref){paths.items[found], name.node->span};
    return true;
}
