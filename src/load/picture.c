#include "load/picture.h"

#include "base/frame_pattern.h"
#include "base/path.h"
#include "base/text.h"
#include "image/formats.h"
#include "load/adopt.h"
#include "media/names.h"

#include <string.h>

bool gf_path_is_picture(const char *path)
{
    return gf_has_picture_extension(path) || gf_path_is_media(path);
}

/* A name is relative to the file in which it is written. */
static const gf_node *name_of(gf_arena *arena, gf_file_ref file)
{
    const char *folder = gf_path_beside(
        arena, file.span.source ? file.span.source->path : "", "");
    const size_t skip = gf_text_starts(file.path, folder) ? strlen(folder) : 0;
    return gf_node_text(arena, file.span, "%s", file.path + skip);
}

static const gf_node *map_of(gf_arena *arena, const char *key,
                             const gf_node *value)
{
    gf_node *map = gf_node_map(arena, value->span);
    gf_node_put(arena, map, key, value);
    return map;
}

const gf_node *gf_picture_show(gf_reader *reader, gf_file_ref file,
                               const gf_node *scene)
{
    if (gf_path_is_sound(file.path)) {
        gf_error(reader->diags, GF_DIAG_BAD_VALUE, file.span,
                 "'%s' is a sound, and has no picture to show", file.path);
        gf_hint(reader->diags, "give it as a scene's `sound`, or with --sound");
        return NULL;
    }
    gf_arena *arena = reader->arena;
    const gf_node *name = name_of(arena, file);
    const bool sequence = gf_frame_pattern_places(name->text);
    /* No scene is there to give it a size and a length. */
    if (sequence && !file.span.source) {
        gf_error(reader->diags, GF_DIAG_USAGE, file.span,
                 "'%s' stands for numbered images, and not for a scene",
                 file.path);
        gf_hint(reader->diags, "`goldframe encode` joins them into a clip");
        return NULL;
    }
    const gf_node *texture =
        map_of(arena, sequence ? "sequence" : "file", name);
    gf_node *whole = gf_node_merge(
        arena, gf_adopt_header(reader->scene->inputs, name), scene, 0);
    gf_node_put(arena, whole, "textures", map_of(arena, "picture", texture));
    return whole;
}

const gf_node *gf_picture_lend_header(gf_reader *reader, const gf_node *scene,
                                      const gf_node *given)
{
    const gf_node *passes = gf_node_get(scene, "passes");
    if (!passes || passes->kind != GF_NODE_LIST || !passes->entries.count)
        return scene;
    const gf_node *name = gf_node_get(passes->entries.items->value, "effect");
    if (!name || name->kind != GF_NODE_TEXT)
        return scene;
    const gf_node *value = gf_node_get(given, name->text);
    value =
        value ? value : gf_node_get(gf_node_get(scene, "params"), name->text);
    name = value ? value : name;
    if (name->kind != GF_NODE_TEXT || !gf_path_is_picture(name->text))
        return scene;
    return gf_node_merge(
        reader->arena, gf_adopt_header(reader->scene->inputs, name), scene, 0);
}
