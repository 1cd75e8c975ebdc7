#include "output/jobs/one_file.h"

#include "output/clips/clip.h"
#include "output/keep.h"
#include "output/pipeline/spool.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

/* A finished file that is not yet in its place. Zero is none. */
typedef struct {
    gf_atomic_file file;
    gf_written written;
    uint64_t digest;
    gf_diags diags; /* warnings, which matter only if it is chosen */
} candidate;

typedef struct {
    const gf_one_file_desc *desc;
    gf_pipeline_desc line;
    gf_pipeline_profile *profile;
    gf_sink *spool;
    candidate chosen;
    gf_written last;
    gf_diags *diags;
} search;

gf_encoding gf_one_file_encoding(const gf_job *job, gf_size size, gf_rate fps)
{
    const int quality = job->options->quality;
    return (gf_encoding){size, 1, fps, quality ? quality : GF_DEFAULT_QUALITY};
}

static bool take_file(void *context, gf_atomic_file *file, gf_diags *diags)
{
    candidate *made = context;
    struct stat status;
    made->file = *file;
    *file = (gf_atomic_file){.fd = -1};
    if (fstat(made->file.fd, &status) != 0) {
        gf_error_errno(diags, GF_NOWHERE, "write", made->file.path);
        return false;
    }
    made->written.bytes = (uint64_t)status.st_size;
    return true;
}

static void clear_candidate(candidate *made)
{
    gf_atomic_file_discard(&made->file);
    gf_diags_clear(&made->diags);
    *made = (candidate){0};
}

static bool encode(const search *self, gf_pipeline_desc line,
                   const gf_encoding *encoding, candidate *made)
{
    const gf_one_file_desc *desc = self->desc;
    gf_sink *own = NULL;
    if (!line.sink)
        line.sink = own =
            desc->create_sink(desc->context, encoding, &made->diags);
    if (!line.sink)
        return false;
    line.sink->taker = (gf_file_taker){take_file, made};
    made->written.encoding = *encoding;
    made->written.frames = gf_sink_taken(line.sink, line.frames->count);
    const bool done = gf_pipeline_run(&line, self->profile, &made->diags);
    made->digest = line.sink->digest;
    gf_sink_destroy(own);
    return done;
}

static gf_fit attempt(void *context, const gf_encoding *encoding)
{
    search *self = context;
    gf_arena arena = {0};
    gf_frame_list positions = {0};
    for (int i = 0; (size_t)i < self->line.frames->count; i += encoding->step)
        *GF_PUSH(&arena, &positions) = i;
    const gf_pipeline_desc line = {
        .source = gf_spool_frames(self->spool, encoding->size),
        .frames = &positions,
        .threads = self->line.threads,
        .worker = self->line.worker};
    candidate made = {0};
    const bool done = encode(self, line, encoding, &made);
    gf_arena_clear(&arena);
    self->last = made.written;
    if (done && made.written.bytes <= self->desc->job->options->max_bytes) {
        clear_candidate(&self->chosen);
        self->chosen = made;
        return GF_FITS;
    }
    if (!done)
        gf_diags_add_all(self->diags, &made.diags);
    clear_candidate(&made);
    return done ? GF_TOO_LARGE : GF_FIT_FAILED;
}

static bool has_quality(const gf_destination *destination)
{
    return destination->kind == GF_OUT_PICTURE
               ? gf_still_has_quality(destination->format)
               : destination->kind != GF_OUT_APNG &&
                     destination->kind != GF_OUT_Y4M;
}

static bool refuse(search *self, const gf_ladder_desc *ladder)
{
    gf_arena arena = {0};
    self->last.has_quality = ladder->has_quality;
    self->last.has_rate = ladder->has_rate;
    gf_error(self->diags, GF_DIAG_LIMIT, GF_NOWHERE,
             "'%s' cannot fit --max-size, of %" PRIu64
             " bytes: even as %s, it takes %" PRIu64,
             self->desc->destination->path, self->desc->job->options->max_bytes,
             gf_written_describe(&arena, &self->last), self->last.bytes);
    gf_hint(self->diags, "%s; any earlier file is untouched",
            ladder->has_rate ? "allow more, shorten the clip, or try .mp4"
                             : "allow more, or try .webp");
    gf_arena_clear(&arena);
    return false;
}

static bool fit(search *self, gf_encoding best)
{
    const gf_destination *destination = self->desc->destination;
    if (!gf_file_make_folders(destination->folder, self->diags))
        return false;
    self->spool = self->line.sink =
        gf_spool_create(destination->path, self->diags);
    if (!self->spool ||
        !gf_pipeline_run(&self->line, self->profile, self->diags))
        return false;
    const gf_ladder_desc ladder = {best, has_quality(destination),
                                   gf_destination_is_clip(destination), attempt,
                                   self};
    const gf_fit result = gf_ladder_search(&ladder);
    gf_written *written = &self->chosen.written;
    written->fitted = true;
    written->has_quality = ladder.has_quality;
    written->has_rate = ladder.has_rate;
    return result == GF_TOO_LARGE ? refuse(self, &ladder) : result == GF_FITS;
}

bool gf_one_file_write(const gf_one_file_desc *desc, gf_pipeline_desc line,
                       gf_pipeline_profile *profile, gf_diags *diags)
{
    const gf_render_options *options = desc->job->options;
    const gf_encoding asked =
        gf_one_file_encoding(desc->job, line.source.size, desc->fps);
    search self = {desc, line, profile, .diags = diags};
    candidate *chosen = &self.chosen;
    bool done = options->max_bytes ? fit(&self, asked)
                                   : encode(&self, line, &asked, chosen);
    gf_diags_add_all(diags, &chosen->diags);
    const gf_keep_desc keep = {
        desc->destination->kind == GF_OUT_PICTURE, chosen->digest,
        options->effort == GF_PNG_COMPACT, options->max_bytes};
    /* Standard output leaves no file. */
    if (done && chosen->file.path)
        done =
            gf_destination_names_frame(desc->destination, line.frames->items[0])
                ? gf_atomic_file_commit(&chosen->file, GF_WRITE_FAST, diags)
                : gf_keep_commit(&chosen->file, &keep,
                                 &chosen->written.unchanged, diags);
    if (done)
        gf_job_send(desc->job,
                    &(gf_event){GF_EVENT_WROTE, .written = chosen->written},
                    NULL);
    clear_candidate(chosen);
    gf_sink_destroy(self.spool);
    return done;
}

typedef struct {
    gf_sink sink;
    const gf_job *job;
    int quality;
} sheet_sink;

static bool encode_sheet(const gf_sink *sink, gf_frame *frame,
                         gf_packet *packet, gf_diags *diags)
{
    (void)packet;
    const sheet_sink *self = (const sheet_sink *)sink;
    const gf_destination *destination = &self->job->input->destination;
    const gf_png_note mark = {GF_NOTE_STAMP, "sheet"};
    const gf_still_desc still = {destination->format,
                                 self->quality,
                                 {.effort = self->job->options->effort,
                                  .notes = &mark,
                                  .note_count = 1,
                                  .threads = gf_job_threads(self->job, 1)}};
    gf_blob file = {0};
    const bool written = gf_file_make_folders(destination->folder, diags) &&
                         gf_still_encode(&frame->image, &still, &file, diags) &&
                         gf_sink_write_file(sink, destination->path, file.bytes,
                                            file.size, diags);
    gf_blob_clear(&file);
    return written;
}

static gf_sink *create_sheet_sink(void *context, const gf_encoding *encoding,
                                  gf_diags *diags)
{
    (void)diags;
    sheet_sink *self = gf_memory_require(malloc(sizeof *self));
    *self = (sheet_sink){{.encode = encode_sheet}, context, encoding->quality};
    return &self->sink;
}

static bool lend_sheet(void *context, gf_frame *frame, gf_diags *diags)
{
    (void)diags;
    frame->image = *(const gf_image *)context;
    frame->image.storage = NULL;
    return true;
}

bool gf_one_file_write_sheet(const gf_job *job, const gf_image *sheet,
                             gf_diags *diags)
{
    gf_job own_job = *job;
    gf_image view = *sheet;
    const gf_one_file_desc desc = {job,
                                   &job->input->destination,
                                   {1, 1},
                                   .create_sink = create_sheet_sink,
                                   .context = &own_job};
    const gf_pipeline_desc line = {
        {&view, {view.width, view.height}, view.format, .read = lend_sheet},
        .frames = &(gf_frame_list){.items = &(int){0}, .count = 1},
        .worker = job->worker};
    return gf_one_file_write(&desc, line, &(gf_pipeline_profile){0}, diags);
}
