#include "scene/values/sound.h"

#include "base/text.h"
#include "media/envelope.h"
#include "media/names.h"
#include "media/still.h"
#include "scene/passes/image_name.h"

bool gf_sound_read(gf_reader *reader, const gf_node *node, void *file)
{
    gf_term term = {node, reader->scope};
    if (!gf_reader_text(reader, &term, "a file's name"))
        return false;
    gf_file_ref *sound = file;
    return gf_text_equals(term.node->text, "none") ||
           (gf_reader_file(reader, term, sound) &&
            gf_media_probe_sound(reader->scene->inputs, sound->path,
                                 sound->span, reader->diags));
}

bool gf_texture_listens(const gf_texture *texture)
{
    const bool told = gf_label_has(&texture->label, "listen");
    if (texture->kind != GF_TEXTURE_FILE)
        return told && texture->kind == GF_TEXTURE_PLACEHOLDER;
    const char *path = texture->file.path;
    return gf_file_exists(path)
               ? (told || gf_path_is_sound(path)) && gf_media_takes(path)
               : told || gf_path_is_sound(path);
}

bool gf_texture_find_sound(const gf_scene *scene, const gf_texture *texture,
                           const gf_media **media, gf_diags *diags)
{
    const gf_file_ref file = texture->file;
    *media = NULL;
    if (!file.path ||
        (scene->placeholders && !gf_inputs_exists(scene->inputs, file.path)))
        return true;
    *media = gf_media_probe_sound(scene->inputs, file.path, file.span, diags);
    return *media != NULL;
}

static double level_at(const void *rule, const double *operands, double seconds)
{
    (void)operands;
    return gf_envelope_level(rule, seconds);
}

bool gf_sound_read_level(gf_reader *reader, gf_term name, gf_number *level)
{
    gf_image_ref image;
    const gf_naming naming = gf_image_name_read(reader, name, &image);
    if (naming == GF_NAMES_ERROR)
        return false;
    const gf_texture *texture =
        naming == GF_NAMES_IMAGE ? gf_image_texture(reader, &image) : NULL;
    if (!texture || (texture->kind != GF_TEXTURE_FILE &&
                     texture->kind != GF_TEXTURE_PLACEHOLDER)) {
        gf_error(reader->diags, GF_DIAG_BAD_VALUE, name.node->span,
                 "'%s' is not a sound", name.node->text);
        gf_hint(reader->diags, "level() takes the name of a texture or an "
                               "input whose file is a sound or a video");
        return false;
    }
    const gf_media *media = NULL;
    if (!gf_texture_find_sound(reader->scene, texture, &media, reader->diags))
        return false;
    const gf_envelope *envelope = gf_envelope_measure(
        reader->scene->inputs, media, name.node->span, reader->diags);
    *level = gf_formula_create(
        reader->arena,
        &(gf_formula_desc){level_at, envelope, .span = name.node->span});
    return envelope != NULL;
}
