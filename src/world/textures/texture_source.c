#include "world/textures/texture_source.h"

#include "image/animation.h"
#include "media/still.h"
#include "media/timeline.h"
#include "media/video.h"
#include "scene/values/sound.h"
#include "world/media/sound_picture.h"
#include "world/textures/procedural.h"
#include "world/textures/sequence.h"
#include "world/textures/texture_files.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct gf_texture_source {
    const gf_scene *scene;
    const gf_texture *texture;
    gf_sequence sequence;
    gf_blob blob; /* of a `file`, unless a placeholder stands for it */
    gf_animation *animation; /* if that is animated */
    double *end_seconds;     /* of each of its frames */
    const gf_media *media;   /* of a `file` that ffmpeg reads, as is the next */
    gf_video *video;
    gf_sound_picture *sound;
};

static bool open_video(gf_texture_source *source, gf_diags *diags)
{
    const gf_file_ref file = source->texture->file;
    source->media =
        gf_media_probe(source->scene->inputs, file.path, file.span, diags);
    if (!source->media)
        return false;
    if (!source->media->video.frame_count) {
        gf_error(diags, GF_DIAG_BAD_VALUE, file.span,
                 "'%s' has no video stream, only sound", file.path);
        gf_hint(diags, "a texture with `listen: analyser` shows its sound");
        return false;
    }
    source->video =
        gf_video_open(source->media, source->texture->data, file.span, diags);
    return source->video != NULL;
}

static bool open_file(gf_texture_source *source, gf_diags *diags)
{
    const gf_scene *scene = source->scene;
    const gf_file_ref file = source->texture->file;
    if (scene->placeholders && !gf_inputs_exists(scene->inputs, file.path))
        return true;
    if (gf_media_takes(file.path))
        return open_video(source, diags);
    if (!gf_inputs_blob(scene->inputs, file.path, file.span, &source->blob,
                        diags))
        return false;
    if (!gf_image_is_animated(source->blob.bytes, source->blob.size))
        return true;
    source->animation = gf_animation_open(
        &(gf_encoded){source->blob.bytes, source->blob.size, file.path,
                      file.span, diags, .to_srgb = !source->texture->data});
    if (!source->animation)
        return false;
    const size_t count = gf_animation_frame_count(source->animation);
    source->end_seconds = gf_memory_require(calloc(count, sizeof(double)));
    double seconds = 0;
    for (size_t i = 0; i < count; i++) {
        seconds += gf_delay_seconds(gf_animation_delay(source->animation, i));
        source->end_seconds[i] = seconds;
    }
    return true;
}

gf_texture_source *gf_texture_source_open(const gf_scene *scene,
                                          const gf_texture *texture,
                                          gf_diags *diags)
{
    gf_texture_source *source = gf_memory_require(malloc(sizeof *source));
    *source = (gf_texture_source){.scene = scene, .texture = texture};
    bool opened = true;
    if (gf_texture_listens(texture))
        opened = (source->sound =
                      gf_sound_picture_open(scene, texture, diags)) != NULL;
    else if (texture->kind == GF_TEXTURE_FILE)
        opened = open_file(source, diags);
    else if (texture->kind == GF_TEXTURE_SEQUENCE)
        opened = gf_sequence_open(scene->inputs, texture->sequence,
                                  &source->sequence, diags);
    if (opened)
        return source;
    gf_texture_source_close(source);
    return NULL;
}

void gf_texture_source_close(gf_texture_source *source)
{
    if (!source)
        return;
    gf_video_close(source->video);
    gf_sound_picture_close(source->sound);
    gf_animation_close(source->animation);
    gf_blob_clear(&source->blob);
    free(source->end_seconds);
    free(source);
}

bool gf_texture_source_is_animated(const gf_texture_source *source)
{
    return source->animation || source->sequence.count > 1 || source->sound ||
           (source->video && source->media->video.frame_count > 1);
}

static size_t animation_index_at(const gf_texture_source *source,
                                 double seconds)
{
    /* Sums of delays are rounded, yet must meet a frame's time exactly. */
    seconds = fmax(seconds, 0) + 1e-8;
    size_t low = 0, high = gf_animation_frame_count(source->animation) - 1;
    const double length = source->end_seconds[high];
    const uint32_t plays = gf_animation_play_count(source->animation);
    if (plays && seconds >= plays * length)
        return high;
    seconds = fmod(seconds, length);
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (source->end_seconds[middle] <= seconds)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t gf_texture_source_index_at(const gf_texture_source *source, int frame,
                                  double fraction)
{
    const gf_rate fps = source->scene->fps, own = source->texture->fps;
    const double seconds = gf_rate_seconds(fps, frame + fraction);
    if (source->sound)
        return gf_sound_picture_index_at(seconds);
    if (source->video)
        return gf_video_frame_at(&source->media->video, seconds);
    if (source->animation)
        return animation_index_at(source, seconds);
    return (size_t)gf_sequence_index_at(
        &source->sequence, own.numerator ? own : fps, fps, frame, fraction);
}

/* Replaces a view by a copy. */
static bool own_pixels(gf_image *image, gf_span origin, gf_diags *diags)
{
    const gf_image view = *image;
    *image = (gf_image){0};
    if (!gf_image_create(image, view.width, view.height, view.format, origin,
                         diags))
        return false;
    for (int y = 0; y < view.height; y++)
        memcpy(gf_image_row(image, y), gf_image_row(&view, y),
               (size_t)view.width * gf_pixel_bytes(view.format));
    return true;
}

static bool copy_animation_frame(const gf_texture_source *source, size_t index,
                                 gf_image *image, gf_diags *diags)
{
    const gf_image *frame = gf_animation_frame(source->animation, index, diags);
    if (frame)
        *image = *frame;
    return frame && own_pixels(image, source->texture->file.span, diags);
}

static bool read_flat(const gf_texture_source *source, size_t index,
                      gf_image *image, gf_diags *diags)
{
    const gf_texture *texture = source->texture;
    if (source->sound)
        return gf_sound_picture_draw(source->sound, index, image, diags);
    if (source->video)
        return gf_video_read(source->video, index, image, diags);
    if (source->animation)
        return copy_animation_frame(source, index, image, diags);
    if (source->blob.bytes)
        return gf_texture_decode_still(source->blob.bytes, source->blob.size,
                                       texture->file, texture->data, image,
                                       diags);
    gf_arena arena = {0}; /* the scene's would grow with every frame */
    gf_file_ref file = texture->file;
    if (texture->kind == GF_TEXTURE_SEQUENCE)
        file = (gf_file_ref){
            gf_sequence_path(&arena, &source->sequence, (int)index),
            texture->sequence.span};
    const bool read =
        gf_texture_read_image(source->scene, file, texture->data, image, diags);
    gf_arena_clear(&arena);
    return read;
}

static bool produce(const gf_texture_source *source, size_t index,
                    gf_texels *texels, gf_diags *diags)
{
    const gf_texture *texture = source->texture;
    if (!gf_texture_is_from_files(texture) && !source->sound)
        return gf_texture_generate(source->scene, texture, texels, diags);
    if (texture->kind == GF_TEXTURE_CUBE)
        return gf_texture_read_cube(source->scene, texture, texels, diags);
    if (texture->kind == GF_TEXTURE_ARRAY)
        return gf_texture_read_array(source->scene, texture, texels, diags);
    if (texture->kind == GF_TEXTURE_VOLUME)
        return gf_texture_read_volume(source->scene, texture, texels, diags);
    if (!read_flat(source, index, &texels->image, diags))
        return false;
    gf_image_flip(&texels->image);
    texels->width = texels->image.width;
    texels->height = texels->image.height;
    texels->layers = 1;
    return true;
}

static void keep_red_only(gf_image *image)
{
    const size_t channel_bytes = gf_pixel_bytes(image->format) / 4;
    const float one = 1;
    const void *opaque =
        image->format == GF_PIXEL_RGBA32F ? &one : (const void *)"\xFF\xFF";
    for (int y = 0; y < image->height; y++) {
        uint8_t *pixel = gf_image_row(image, y);
        for (int x = 0; x < image->width; x++, pixel += 4 * channel_bytes) {
            memset(pixel + channel_bytes, 0, 2 * channel_bytes);
            memcpy(pixel + 3 * channel_bytes, opaque, channel_bytes);
        }
    }
}

static void finish(const gf_texture *texture, gf_texels *texels)
{
    if (texture->flip && texels->shape == GF_TEXELS_2D)
        gf_image_flip(&texels->image);
    if (texture->red_only)
        keep_red_only(&texels->image);
}

bool gf_texture_source_load(gf_texture_source *source, size_t index,
                            gf_texels *texels, gf_diags *diags)
{
    *texels = (gf_texels){0};
    if (!produce(source, index, texels, diags)) {
        gf_image_clear(&texels->image);
        return false;
    }
    finish(source->texture, texels);
    return true;
}

/* Only a whole image tells whether it needs to be premultiplied. */
bool gf_texture_source_load_strip(gf_texture_source *source, size_t index,
                                  int first_row, gf_texels *texels,
                                  gf_diags *diags)
{
    enum { STRIP_PIXELS = 64 << 10 };
    const gf_texture *texture = source->texture;
    if (!source->video || !gf_video_is_opaque(source->video))
        return gf_texture_source_load(source, index, texels, diags);
    if (!first_row && !gf_video_seek(source->video, index, diags))
        return false;
    const gf_size size = source->media->video.size;
    const int most = STRIP_PIXELS / size.width + 1,
              left = size.height - first_row;
    const int count = most < left ? most : left;
    *texels = (gf_texels){
        GF_TEXELS_2D,
        size.width,
        size.height,
        1,
        gf_video_rows(source->video, texture->flip ? first_row : left - count,
                      count),
        first_row};
    gf_image_flip(&texels->image);
    finish(texture, texels);
    return true;
}

bool gf_texture_load_data(const gf_scene *scene, const gf_texture *texture,
                          gf_texels *texels, gf_diags *diags)
{
    gf_texture as_data = *texture;
    as_data.data = true;
    gf_texture_source *source = gf_texture_source_open(scene, &as_data, diags);
    const bool loaded =
        source && gf_texture_source_load(source, 0, texels, diags) &&
        (texels->image.storage ||
         own_pixels(&texels->image, texture->label.span, diags));
    gf_texture_source_close(source);
    return loaded;
}
