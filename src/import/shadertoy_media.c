/* Shadertoy's media, which a saved shader names but does not hold. */
#include "base/path.h"
#include "base/text.h"
#include "import/shadertoy.h"
#include "media/names.h"

#include <string.h>

/* Files of the site that are more than a picture, by the start of their name.
 */
typedef struct {
    const char *hash;
    int noise_side; /* if it is white noise, so is its placeholder */
    bool red_only;  /* the site loads it as one channel */
} known_file;

static const known_file known_files[] = {
    {"0a40562379b63dfb", 64, true},    {"0c7bf5fe9462d5bf", 256, true},
    {"3083c722c0c738ca", 64, false},   {"f735bee5b64ef988", 256, false},
    {"cb49c003b454385a", 1024, false}, {"27012b4eadd0c3ce", 32, true},
    {"aea6b99da1d53055", 32, false},   {"85a6d68622b36995", 0, true},
    {"ad56fba948dfba9", 0, true},
};

static known_file look_up(const gf_toy_channel *channel)
{
    for (size_t i = 0; i < GF_COUNT(known_files); i++) {
        if (gf_text_starts(gf_path_name(channel->path), known_files[i].hash))
            return known_files[i];
    }
    return (known_file){0};
}

static const char *media_folder(gf_doc *doc)
{
    const gf_node *folder = gf_doc_option(doc, "media", "media");
    if (!folder)
        return NULL;
    if (!gf_doc_given(doc, "media") && doc->desc->media_folder)
        return doc->desc->media_folder;
    return folder->span.source
               ? gf_path_beside(doc->arena, folder->span.source->path,
                                folder->text)
               : folder->text;
}

/* Finds the file whose site name has `ending` in place of its extension: in the
 * folder itself, or in a mirror of the site's folders. Only the name comes from
 * the shader, so that it cannot read outside the folder. */
static const char *locate(gf_doc *doc, const char *folder,
                          const char *site_path, const char *ending,
                          bool *found)
{
    static const char *const places[] = {"", "a/", "media/a/", "presets/"};
    const char *name = gf_path_name(site_path);
    const int stem = (int)(gf_path_extension(name) - name);
    const char *first = NULL;
    for (size_t i = 0; i < GF_COUNT(places); i++) {
        const char *path = gf_arena_format(doc->arena, "%s/%s%.*s%s", folder,
                                           places[i], stem, name, ending);
        *found = gf_inputs_exists(doc->files, path);
        if (*found)
            return path;
        first = first ? first : path;
    }
    return first;
}

static gf_node *path_node(gf_doc *doc, const char *path)
{
    return gf_node_text(doc->arena, GF_NOWHERE, "%s", path);
}

/* Returns the path of the file or of one cube face, or NULL with an error. */
static const gf_node *require(gf_doc *doc, const char *folder,
                              const gf_toy_channel *channel, int face,
                              bool *found)
{
    const char *extension = gf_path_extension(channel->path);
    const char *ending =
        face ? gf_arena_format(doc->arena, "_%d%s", face, extension)
             : extension;
    const char *path = locate(doc, folder, channel->path, ending, found);
    if (*found || doc->desc->placeholders)
        return path_node(doc, path);

    gf_error(doc->diags, GF_DIAG_MISSING_FILE, channel->span,
             "Shadertoy's media file '%s' is missing", gf_path_name(path));
    gf_hint(doc->diags,
            "save https://www.shadertoy.com%.*s%s as '%s', name its folder "
            "with --media, or use --placeholders",
            (int)(extension - channel->path), channel->path, ending, path);
    return NULL;
}

static bool put_faces(gf_doc *doc, const char *folder,
                      const gf_toy_channel *channel, gf_node *texture)
{
    /* Flipped faces only meet again with the top and the bottom swapped. */
    static const int orders[2][6] = {{0, 1, 2, 3, 4, 5}, {0, 1, 3, 2, 4, 5}};
    gf_node *faces = gf_node_list(doc->arena, channel->span);
    for (int i = 0; i < 6; i++) {
        bool found;
        const gf_node *path =
            require(doc, folder, channel, orders[channel->vflip][i], &found);
        if (!path)
            return false;
        gf_node_append(doc->arena, faces, path);
    }
    gf_node_put(doc->arena, texture, "cube", faces);
    return true;
}

static bool put_file(gf_doc *doc, const char *folder,
                     const gf_toy_channel *channel, gf_node *texture)
{
    bool found;
    const gf_node *path = require(doc, folder, channel, 0, &found);
    if (!path)
        return false;
    const known_file known = look_up(channel);
    const bool volume = channel->kind == GF_TOY_VOLUME;
    if (known.red_only)
        gf_doc_set(doc, texture, "red_only", "true");
    if (found || !known.noise_side) {
        gf_node_put(doc->arena, texture, volume ? "volume" : "file", path);
        return true;
    }
    gf_doc_set(doc, texture, "noise", "white");
    gf_doc_set(doc, texture, "size", "%d", known.noise_side);
    gf_doc_set(doc, texture, "slices", "%d", volume ? known.noise_side : 1);
    gf_doc_set(doc, texture, "seeds", "1 2 3 4");
    return true;
}

static void put_orientation(gf_doc *doc, const gf_toy_channel *channel,
                            gf_node *texture)
{
    /* The site's vflip puts v = 0 at the bottom, where ours is unless flipped.
     * Cube faces start from their top row for both. */
    if (channel->kind == GF_TOY_CUBEMAP
            ? channel->vflip
            : channel->kind != GF_TOY_VOLUME && !channel->vflip)
        gf_doc_set(doc, texture, "flip", "true");
}

/* Returns a texture for the video in the folder, or for a still or numbered
 * images that stand for it; or NULL. */
static gf_node *find_video(gf_doc *doc, const char *folder,
                           const gf_toy_channel *channel)
{
    const char *const endings[] = {".png", ".jpg",
                                   gf_path_extension(channel->path)};
    gf_node *texture = gf_node_map(doc->arena, channel->span);
    put_orientation(doc, channel, texture);
    bool found;
    for (size_t i = 0; i < GF_COUNT(endings); i++) {
        const char *path =
            locate(doc, folder, channel->path, endings[i], &found);
        if (found && !gf_file_is_folder(path)) {
            gf_node_put(doc->arena, texture, "file", path_node(doc, path));
            return texture;
        }
    }
    const char *path = locate(doc, folder, channel->path, "", &found);
    if (!found || !gf_file_is_folder(path))
        return NULL;
    gf_node_put(doc->arena, texture, "sequence",
                path_node(doc, gf_path_join(doc->arena, path, "%05d.png")));
    return texture;
}

static const char *number_input(gf_doc *doc, const char *kind)
{
    const char *name = kind;
    for (int number = 2; gf_node_get(doc->inputs, name); number++)
        name = gf_arena_format(doc->arena, "%s%d", kind, number);
    return name;
}

static const char *declare_music(gf_doc *doc, const char *folder,
                                 const gf_toy_channel *channel)
{
    const char *name = number_input(doc, "music");
    gf_node *input = gf_doc_sound_input(doc, name, "analyser", channel->span);
    bool found = false;
    const char *path = gf_path_is_sound(channel->path)
                           ? locate(doc, folder, channel->path,
                                    gf_path_extension(channel->path), &found)
                           : NULL;
    if (found)
        gf_node_put(doc->arena, input, "default", path_node(doc, path));
    return name;
}

static const char *declare_video(gf_doc *doc, const char *folder,
                                 const gf_toy_channel *channel)
{
    const char *name =
        number_input(doc, channel->kind == GF_TOY_VIDEO ? "video" : "webcam");
    const gf_node *video = find_video(doc, folder, channel);
    gf_node *input = gf_doc_input(doc, name, channel->span);
    put_orientation(doc, channel, input);
    if (video)
        gf_node_put(doc->arena, input, "default", video);
    return name;
}

const char *gf_shadertoy_media(gf_doc *doc, const gf_toy_channel *channel)
{
    const char *folder = media_folder(doc);
    if (!folder)
        return NULL;
    if (channel->kind == GF_TOY_VIDEO || channel->kind == GF_TOY_WEBCAM)
        return declare_video(doc, folder, channel);
    if (channel->kind == GF_TOY_AUDIO)
        return declare_music(doc, folder, channel);

    gf_node *texture = gf_node_map(doc->arena, channel->span);
    put_orientation(doc, channel, texture);
    if (!(channel->kind == GF_TOY_CUBEMAP ? put_faces : put_file)(
            doc, folder, channel, texture))
        return NULL;
    const char *name = gf_doc_fresh_name(doc, "media_file");
    gf_node_put(doc->arena, doc->textures, name, texture);
    return name;
}
