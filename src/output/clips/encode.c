#include "output/clips/encode.h"

#include "base/parallel.h"
#include "image/animation.h"
#include "image/row_reader.h"
#include "image/srgb.h"
#include "output/keep.h"
#include "output/pipeline/pipeline.h"
#include "output/sequences/sequence.h"
#include "output/sequences/stamp.h"

#include <stdatomic.h>

enum { DEFAULT_FPS = 30 };

typedef struct {
    const gf_encode_desc *desc;
    gf_arena arena;
    gf_frame_list frames;
    gf_clip_desc clip;
    gf_provenance provenance; /* unknown, unless all frames share it */
    gf_inputs inputs;         /* the sound */
    gf_soundtrack sound;
    size_t step_count;
    atomic_bool has_alpha; /* of any frame */
} encoding;

/* A frame of another program has a zero stamp. */
static gf_stamp stamp_of(const encoding *self, int frame)
{
    gf_arena arena = {0};
    gf_stamp stamp;
    if (!gf_stamp_read(gf_destination_path(&arena, self->desc->sequence, frame),
                       frame, &stamp))
        stamp = (gf_stamp){0};
    gf_arena_clear(&arena);
    return stamp;
}

/* The stamps reveal frames that are missing from either end, as when the shard
 * that had the last frame failed. */
static void expect_frames(encoding *self, const gf_frame_list *found)
{
    const int scene_end = stamp_of(self, found->items[0]).frame_count;
    const int found_end = found->items[found->count - 1] + 1;
    for (int frame = scene_end ? 0 : found->items[0];
         frame < scene_end || frame < found_end; frame++)
        *GF_PUSH(&self->arena, &self->frames) = frame;
}

static bool check_gaps(encoding *self, const gf_frame_list *found,
                       gf_diags *diags)
{
    gf_frame_list missing = {0};
    for (size_t i = 0; i < self->frames.count; i++) {
        if (!gf_frame_list_has(found, self->frames.items[i]))
            *GF_PUSH(&self->arena, &missing) = self->frames.items[i];
    }
    if (!missing.count)
        return true;
    gf_frame_list_sort(&missing);
    gf_error(diags, GF_DIAG_MISSING_FILE, GF_NOWHERE,
             "frames are missing from '%s': %s", self->desc->sequence->folder,
             gf_frame_list_describe(&self->arena, &missing));
    gf_hint(diags, "render them with --resume, or choose those that are there "
                   "with --frames");
    return false;
}

static bool check_output(encoding *self, const gf_frame_list *found,
                         gf_diags *diags)
{
    const gf_encode_desc *desc = self->desc;
    const gf_destination *out = desc->clip.destination;
    for (size_t i = 0; out->folder && i < found->count; i++)
        gf_write_guard_add_input(
            desc->guard,
            gf_destination_path(&self->arena, desc->sequence, found->items[i]));
    if (desc->sound)
        gf_write_guard_add_input(desc->guard, desc->sound);
    return !out->folder || gf_write_guard_check(desc->guard, out->path,
                                                GF_REPLACE_NAMED, diags);
}

static bool find_frames(encoding *self, gf_diags *diags)
{
    const gf_destination *sequence = self->desc->sequence;
    gf_frame_list found = {0};
    if (!gf_sequence_list(&self->arena, sequence, &found, diags))
        return false;
    if (!found.count) {
        gf_error(diags, GF_DIAG_MISSING_FILE, GF_NOWHERE,
                 "no file is named like '%s'", sequence->path);
        gf_hint(diags, "for other names, give a pattern such as f_%%04d.png");
        return false;
    }
    self->frames = self->desc->frames;
    if (!self->frames.count)
        expect_frames(self, &found);
    return check_gaps(self, &found, diags) && check_output(self, &found, diags);
}

static bool check_stamps(const encoding *self, const gf_stamp *first,
                         gf_diags *diags)
{
    const char *folder = self->desc->sequence->folder;
    bool one_driver = true;
    for (size_t i = 1; i < self->frames.count; i++) {
        const gf_stamp stamp = stamp_of(self, self->frames.items[i]);
        one_driver &= stamp.driver == first->driver;
        if (stamp.fingerprint != first->fingerprint) {
            gf_error(diags, GF_DIAG_BAD_VALUE, GF_NOWHERE,
                     "frames %d and %d in '%s' are not from the same inputs "
                     "and options",
                     self->frames.items[0], self->frames.items[i], folder);
            gf_hint(diags, "render with --resume to redo the outdated ones");
            return false;
        }
    }
    if (!one_driver)
        gf_error(diags, GF_DIAG_WARNING, GF_NOWHERE,
                 "the frames in '%s' are from more than one renderer, so the "
                 "clip may flicker",
                 folder);
    return true;
}

static gf_provenance provenance_of(const encoding *self, gf_arena *arena,
                                   size_t index)
{
    return gf_provenance_read(arena,
                              gf_destination_path(arena, self->desc->sequence,
                                                  self->frames.items[index]));
}

static gf_provenance shared_provenance(encoding *self)
{
    const gf_provenance first = provenance_of(self, &self->arena, 0);
    bool shared = true;
    for (size_t i = 1; shared && i < self->frames.count; i++) {
        gf_arena arena = {0};
        shared = gf_provenance_same(first, provenance_of(self, &arena, i));
        gf_arena_clear(&arena);
    }
    return shared ? first : (gf_provenance){0};
}

static bool read_image(const encoding *self, int number, gf_image *image,
                       gf_diags *diags)
{
    gf_arena arena = {0};
    gf_image_clear(image);
    const char *path =
        gf_destination_path(&arena, self->desc->sequence, number);
    gf_blob file;
    const bool read =
        gf_file_read(path, GF_FILE_MAX_BYTES, GF_NOWHERE, &file, diags) &&
        (!gf_image_is_animated(file.bytes, file.size) ||
         GF_FAIL(diags, GF_DIAG_BAD_VALUE, GF_NOWHERE,
                 "'%s' is animated, and so cannot be one frame", path)) &&
        gf_image_decode_srgb(file.bytes, file.size, path, GF_NOWHERE, image,
                             diags);
    gf_blob_clear(&file);
    gf_arena_clear(&arena);
    return read;
}

/* A tool that shrinks PNG files drops the alpha of those that are opaque, so
 * the first frame cannot speak for all. Damage is reported when it is read. */
static void look_for_alpha(void *context, size_t index)
{
    encoding *self = context;
    if (self->has_alpha)
        return;
    gf_arena arena = {0};
    gf_diags ignored = {0};
    gf_row_reader reader;
    const char *path = gf_destination_path(&arena, self->desc->sequence,
                                           self->frames.items[index]);
    if (gf_row_reader_open(&reader, path, &ignored) && !reader.shape.opaque)
        self->has_alpha = true;
    gf_row_reader_close(&reader);
    gf_diags_clear(&ignored);
    gf_arena_clear(&arena);
}

static bool describe_clip(encoding *self, gf_diags *diags)
{
    const gf_stamp stamp = stamp_of(self, self->frames.items[0]);
    gf_image first = {0};
    if (!check_stamps(self, &stamp, diags) ||
        !read_image(self, self->frames.items[0], &first, diags))
        return false;
    gf_clip_desc *clip = &self->clip;
    *clip = self->desc->clip;
    clip->size = (gf_size){first.width, first.height};
    gf_parallel_for(self->frames.count, clip->threads, look_for_alpha, self);
    clip->alpha = self->has_alpha;
    clip->frame_count = self->frames.count;
    self->provenance = shared_provenance(self);
    clip->provenance = &self->provenance;
    if (!clip->fps.numerator)
        clip->fps = stamp.frame_count ? stamp.fps : (gf_rate){DEFAULT_FPS, 1};
    gf_image_clear(&first);
    return true;
}

static bool add_sound(encoding *self, gf_diags *diags)
{
    if (!self->desc->sound)
        return true;
    const gf_media *media = gf_media_probe_sound(
        &self->inputs, self->desc->sound, GF_NOWHERE, diags);
    self->sound =
        (gf_soundtrack){.frames = &self->frames, .fps = self->clip.fps};
    GF_PUSH(&self->arena, &self->sound.parts)->media = media;
    self->clip.sound = &self->sound;
    return media != NULL;
}

static void encode_srgb(const gf_image *image)
{
    for (int y = 0; y < image->height; y++) {
        float *row = (float *)gf_image_row(image, y);
        for (int i = 0; i < 4 * image->width; i++)
            row[i] = i % 4 == 3 ? row[i] : (float)gf_srgb_from_linear(row[i]);
    }
}

static bool read_frame(void *context, gf_frame *frame, gf_diags *diags)
{
    const encoding *self = context;
    const gf_size size = self->clip.size;
    gf_image *image = &frame->image;
    if (!read_image(self, frame->number, image, diags))
        return false;
    if (image->width != size.width || image->height != size.height)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, GF_NOWHERE,
                       "frame %d in '%s' is %dx%d, but the first is %dx%d",
                       frame->number, self->desc->sequence->folder,
                       image->width, image->height, size.width, size.height);
    /* Floats are linear, but ours hold what a clip of the scene would show. */
    if (image->format == GF_PIXEL_RGBA32F &&
        !stamp_of(self, frame->number).frame_count)
        encode_srgb(image);
    if (self->clip.destination->kind != GF_OUT_MOV ||
        image->format != GF_PIXEL_RGBA16)
        gf_image_narrow(image);
    return true;
}

static void report_step(void *context, bool kept)
{
    (void)kept;
    const encoding *self = context;
    if (self->desc->progress)
        self->desc->progress(self->desc->context, self->step_count);
}

static size_t write_clip(encoding *self, gf_diags *diags)
{
    gf_sink *sink = gf_clip_create(&self->clip, diags);
    if (!sink)
        return 0;
    gf_keep_clip(sink, &self->clip);
    self->step_count = gf_pipeline_steps(sink, self->frames.count);
    const gf_pipeline_desc line = {
        .source = {.context = self, .read = read_frame},
        .sink = sink,
        .frames = &self->frames,
        .threads = self->clip.threads,
        .progress = report_step,
        .context = self,
    };
    const size_t count =
        gf_pipeline_run(&line, &(gf_pipeline_profile){0}, diags)
            ? gf_sink_taken(sink, self->frames.count)
            : 0;
    gf_sink_destroy(sink);
    return count;
}

size_t gf_encode(const gf_encode_desc *desc, gf_diags *diags)
{
    encoding self = {.desc = desc};
    const size_t count = find_frames(&self, diags) &&
                                 describe_clip(&self, diags) &&
                                 add_sound(&self, diags)
                             ? write_clip(&self, diags)
                             : 0;
    gf_inputs_clear(&self.inputs);
    gf_arena_clear(&self.arena);
    return count;
}
