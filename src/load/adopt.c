#include "load/adopt.h"

#include "base/path.h"
#include "image/animation.h"
#include "image/row_reader.h"
#include "load/picture.h"
#include "media/names.h"
#include "media/still.h"
#include "media/timeline.h"

#include <math.h>

/* The longer side of a scene's default size. */
enum { PHOTO_SIDE = 640 };

/* A photo has only a size, and a sound only a length. */
typedef struct {
    gf_size size;
    gf_rate rate;
    double seconds;
} extent;

static extent extent_of_video(const gf_video_stream *video)
{
    return video->frame_count > 1
               ? (extent){video->size, video->rate, video->seconds}
               : (extent){.size = video->size};
}

static void time_animation(const gf_animation *animation, extent *found)
{
    const size_t count = gf_animation_frame_count(animation);
    gf_arena arena = {0};
    gf_video_frame *frames = GF_NEW_ARRAY(&arena, gf_video_frame, count + 1);
    const gf_delay first = gf_animation_delay(animation, 0);
    bool steady = first.numerator > 0;
    for (size_t i = 0; i < count; i++) {
        const gf_delay delay = gf_animation_delay(animation, i);
        steady &= delay.numerator == first.numerator &&
                  delay.denominator == first.denominator;
        frames[i + 1].seconds = frames[i].seconds + gf_delay_seconds(delay);
    }
    found->seconds = frames[count].seconds;
    found->rate = steady ? (gf_rate){first.denominator, first.numerator}
                         : gf_timeline_choose_rate(frames, count + 1);
    gf_arena_clear(&arena);
}

static extent extent_of_image(gf_inputs *inputs, const char *path,
                              gf_diags *ignored)
{
    gf_row_reader reader;
    extent found = {0};
    if (gf_row_reader_open(&reader, path, ignored))
        found.size = (gf_size){reader.shape.width, reader.shape.height};
    gf_row_reader_close(&reader);
    gf_blob blob = {0};
    if (gf_inputs_blob(inputs, path, GF_NOWHERE, &blob, ignored) &&
        gf_image_is_animated(blob.bytes, blob.size)) {
        gf_animation *animation = gf_animation_open(
            &(gf_encoded){blob.bytes, blob.size, path, .diags = ignored});
        if (animation && gf_animation_frame_count(animation) > 1)
            time_animation(animation, &found);
        gf_animation_close(animation);
    }
    gf_blob_clear(&blob);
    return found;
}

static extent extent_of(gf_inputs *inputs, const gf_node *value)
{
    const gf_node *name =
        value->kind == GF_NODE_TEXT ? value : gf_node_get(value, "file");
    if (!name || name->kind != GF_NODE_TEXT || !gf_path_is_picture(name->text))
        return (extent){0};
    const char *path = gf_path_beside(
        &inputs->arena, name->span.source ? name->span.source->path : "",
        name->text);
    gf_diags ignored = {0};
    extent found = {0};
    if (gf_media_takes(path)) {
        const gf_media *media =
            gf_media_probe(inputs, path, GF_NOWHERE, &ignored);
        if (media && (gf_path_is_sound(path) || !media->video.frame_count))
            found.seconds = media->audio.seconds;
        else if (media)
            found = extent_of_video(&media->video);
    } else if (gf_file_exists(path)) {
        found = extent_of_image(inputs, path, &ignored);
    }
    gf_diags_clear(&ignored);
    return found;
}

static void keep_larger(extent *kept, extent found)
{
    if ((double)found.size.width * found.size.height >
        (double)kept->size.width * kept->size.height)
        *kept = found;
}

static gf_size shape_of(gf_size size)
{
    const double scale = PHOTO_SIDE / fmax(size.width, size.height);
    return (gf_size){(int)fmax(round(size.width * scale), 1),
                     (int)fmax(round(size.height * scale), 1)};
}

void gf_adopt_media(gf_inputs *inputs, const gf_node *given,
                    gf_load_options *options)
{
    extent video = {0}, photo = {0};
    double sound_seconds = 0;
    for (size_t i = 0; given && i < given->entries.count; i++) {
        const extent found = extent_of(inputs, given->entries.items[i].value);
        keep_larger(found.rate.numerator ? &video : &photo, found);
        if (!found.size.width)
            sound_seconds = fmax(sound_seconds, found.seconds);
    }
    if (!video.size.width)
        video = (extent){photo.size.width ? shape_of(photo.size) : photo.size,
                         .seconds = sound_seconds};
    if (!options->size.width)
        options->size = video.size;
    if (!options->fps.numerator)
        options->fps = video.rate;
    if (options->duration == 0)
        options->duration = video.seconds;
}

const gf_node *gf_adopt_header(gf_inputs *inputs, const gf_node *name)
{
    gf_arena *arena = &inputs->arena;
    const extent found = extent_of(inputs, name);
    gf_node *header = gf_node_map(arena, name->span);
    if (found.size.width)
        gf_node_put(arena, header, "size",
                    gf_node_text(arena, name->span, "%dx%d", found.size.width,
                                 found.size.height));
    if (found.rate.numerator) {
        gf_node_put(arena, header, "fps",
                    gf_node_text(arena, name->span, "%d/%d",
                                 found.rate.numerator, found.rate.denominator));
        gf_node_put(arena, header, "duration",
                    gf_node_text(arena, name->span, "%.17g", found.seconds));
    }
    return header;
}
