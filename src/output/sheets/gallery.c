#include "output/sheets/gallery.h"

#include "base/path.h"
#include "base/text.h"
#include "output/sheets/sheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Names stay legible in cells this wide. */
enum { MOST_COLUMNS = 8, LEAST_CELL_WIDTH = 96 };

typedef struct {
    gf_image picture; /* none if its input failed */
    int frame;
} cell;

/* Follows a GF_EVENT_MADE, and is followed by the packed pixels. */
typedef struct {
    size_t cell;
    int frame;
    gf_size size;
} cell_header;

typedef struct {
    const gf_batch_desc *desc;
    size_t frames_each, cell_count, failures;
    int columns;
    cell *cells;
    gf_diags diags; /* of all inputs */
    gf_write_guard guard;
    gf_gl *gl; /* each worker's own */
} gallery;

static gf_job job_for(gallery *self, size_t input, size_t input_count,
                      gf_worker *worker)
{
    return (gf_job){.options = self->desc->options,
                    .input = &self->desc->inputs[input],
                    .index = input,
                    .input_count = input_count,
                    .guard = &self->guard,
                    .worker = worker,
                    .gl = &self->gl};
}

static void send_cell(const gf_job *job, size_t index, const gf_frame *frame)
{
    const gf_image *image = &frame->image;
    const gf_event event = {.kind = GF_EVENT_MADE};
    const cell_header header = {
        index, frame->number, {image->width, image->height}};
    gf_text message = {0};
    gf_text_append(&message, (const char *)&event, sizeof event);
    gf_text_append(&message, (const char *)&header, sizeof header);
    for (int y = 0; y < image->height; y++)
        gf_text_append(&message, (const char *)gf_image_row(image, y),
                       4 * (size_t)image->width);
    gf_worker_send(job->worker, message.bytes, message.length);
    gf_text_clear(&message);
}

/* A picture shrinks to the width that is given, or else to fit a square. */
static void fit_cell(const gallery *self, gf_scene_source *source)
{
    const gf_size size = source->size;
    const int width = self->desc->options->scene_source.width;
    const double room = fmax(1, gf_grid_room(self->columns));
    const double scale = width ? (double)width / size.width
                               : room / fmax(size.width, size.height);
    if (scale < 1)
        gf_scene_source_set_width(source,
                                  (int)fmax(1, round(scale * size.width)));
}

static void draw_input(void *context, size_t input, gf_worker *worker,
                       gf_diags *diags)
{
    gallery *self = context;
    gf_job job = job_for(self, input, self->desc->input_count, worker);
    /* An input that is narrower than its cell is no mistake. */
    gf_render_options options = *job.options;
    options.scene_source.width = 0;
    job.options = &options;
    gf_arena arena = {0};
    gf_scene_source source = {0};
    gf_frame_list frames = {0};
    bool drawn =
        gf_job_load(&job, &job.options->load, &source, diags) &&
        gf_job_chosen_frames(&job, source.scene, &arena, &frames, diags);
    if (drawn) {
        /* Many shaders start black, and every transition starts alike. */
        if (!frames.count)
            *GF_PUSH(&arena, &frames) = source.scene->frame_count / 2;
        fit_cell(self, &source);
        drawn = gf_job_start(&job, &source, gf_job_threads(&job, 1), diags);
    }
    for (size_t i = 0; drawn && i < frames.count; i++) {
        gf_frame frame = {.number = frames.items[i]};
        drawn = gf_sheet_draw_frame(&source, &frame, diags);
        if (drawn)
            send_cell(&job, input * self->frames_each + i, &frame);
        gf_image_clear(&frame.image);
    }
    gf_job_end(&job, &source);
    gf_arena_clear(&arena);
}

static void keep_cell(gallery *self, const uint8_t *bytes)
{
    cell_header header;
    memcpy(&header, bytes, sizeof header);
    cell *kept = &self->cells[header.cell];
    kept->frame = header.frame;
    if (gf_image_create(&kept->picture, header.size.width, header.size.height,
                        GF_PIXEL_RGBA8, GF_NOWHERE, &self->diags))
        memcpy(kept->picture.top_row, bytes + sizeof header,
               (size_t)kept->picture.stride_bytes * (size_t)header.size.height);
}

static void receive(void *context, size_t input, const void *bytes, size_t size)
{
    (void)input, (void)size;
    gallery *self = context;
    const gf_event *event = bytes;
    if (event->kind == GF_EVENT_MADE)
        keep_cell(self, (const uint8_t *)bytes + sizeof *event);
    if (event->kind == GF_EVENT_READ)
        gf_write_guard_add_input(&self->guard, event->text);
    self->desc->observe(self->desc->context, 0, event);
}

static void finish_input(void *context, size_t input, const gf_diags *diags)
{
    gallery *self = context;
    self->failures += gf_diags_failed(diags);
    /* A crash does not say which input it befell. */
    for (size_t i = 0; i < diags->count; i++) {
        gf_diag diag = diags->items[i];
        diag.path = diag.path ? diag.path : self->desc->inputs[input].path;
        gf_diags_add(&self->diags, &diag);
    }
}

static bool check_destination(const gf_job *job, gf_diags *diags)
{
    const gf_destination *out = &job->input->destination;
    return gf_write_guard_check(
        job->guard, out->path,
        out->named ? GF_REPLACE_NAMED : GF_REPLACE_RENDERED, diags);
}

static gf_size largest_cell(const gallery *self)
{
    const bool given = self->desc->options->scene_source.width;
    gf_size size = {
        given ? 1 : (int)fmin(LEAST_CELL_WIDTH, gf_grid_room(self->columns)),
        1};
    for (size_t i = 0; i < self->cell_count; i++) {
        const gf_image *picture = &self->cells[i].picture;
        size.width = (int)fmax(size.width, picture->width);
        size.height = (int)fmax(size.height, picture->height);
    }
    return size;
}

/* The length of the folders with which every name begins. */
static size_t shared_folders(const gf_batch_desc *desc)
{
    const char *first = desc->inputs->name;
    size_t length = (size_t)(gf_path_name(first) - first);
    for (size_t i = 1; i < desc->input_count; i++) {
        while (length && (first[length - 1] != '/' ||
                          strncmp(first, desc->inputs[i].name, length) != 0))
            length--;
    }
    return length;
}

static void write_sheet(void *context, size_t only, gf_worker *worker,
                        gf_diags *diags)
{
    gallery *self = context;
    const gf_job job = job_for(self, only, 1, worker);
    const size_t skipped = shared_folders(self->desc);
    gf_grid grid = {0};
    bool done = gf_grid_create(&grid, &job, self->cell_count, self->columns,
                               largest_cell(self), diags) &&
                check_destination(&job, diags);
    for (size_t i = 0; done && i < self->cell_count; i++) {
        const cell *shown = &self->cells[i];
        const char *label =
            self->desc->inputs[i / self->frames_each].name + skipped;
        if (!shown->picture.width) {
            done = gf_grid_cross_out(&grid, i, label, diags);
            continue;
        }
        if (self->frames_each > 1)
            label = gf_arena_format(&grid.inputs.arena, "%s  %d", label,
                                    shown->frame);
        done = gf_grid_paste(&grid, i, &shown->picture, label, diags);
    }
    if (done && gf_grid_write(&grid, diags) && self->failures)
        gf_error(diags, GF_DIAG_BAD_VALUE, GF_NOWHERE,
                 "%zu of %zu inputs failed, and are crossed out in '%s'",
                 self->failures, self->desc->input_count,
                 job.input->destination.path);
    gf_grid_clear(&grid);
}

static void finish_sheet(void *context, size_t only, const gf_diags *diags)
{
    (void)only;
    gf_diags_add_all(&((gallery *)context)->diags, diags);
}

static bool run_workers(gallery *self, gf_diags *diags)
{
    const gf_render_options *options = self->desc->options;
    const size_t count = self->desc->input_count;
    gf_workers_desc workers = {
        .job_count = count,
        .worker_count = (int)fmin((double)count, options->cpus),
        .timeout_seconds = options->timeout_seconds,
        .context = self,
        .run = draw_input,
        .received = receive,
        .finished = finish_input,
    };
    if (!gf_workers_run(&workers, diags))
        return false;
    if (self->failures == count)
        return true;
    /* This worker inherits the cells, and may start threads to compress them.
     */
    workers.job_count = 1;
    workers.worker_count = 1;
    workers.run = write_sheet;
    workers.finished = finish_sheet;
    return gf_workers_run(&workers, diags);
}

static int count_columns(const gallery *self)
{
    int columns = self->desc->options->sheet.columns;
    if (!columns)
        columns =
            self->frames_each > 1
                ? (int)self->frames_each
                : (int)fmin(gf_grid_columns(self->cell_count), MOST_COLUMNS);
    return (int)fmin(columns, (double)self->cell_count);
}

bool gf_gallery_run(const gf_batch_desc *desc, gf_diags *diags)
{
    const size_t frames = desc->options->frames.count;
    gallery self = {desc, .frames_each = frames ? frames : 1};
    self.cell_count = desc->input_count * self.frames_each;
    if (!gf_grid_allows(self.cell_count, diags))
        return false;
    self.columns = count_columns(&self);
    self.cells = gf_memory_require(calloc(self.cell_count, sizeof(cell)));
    gf_write_guard_add_goldens(&self.guard, desc->options->goldens);
    for (size_t i = 0; i < desc->input_count; i++) {
        gf_write_guard_add_goldens(&self.guard, desc->inputs[i].goldens);
        gf_write_guard_add_input(&self.guard, desc->inputs[i].path);
    }
    desc->observe(desc->context, 0,
                  &(gf_event){GF_EVENT_PLANNED, .count = self.cell_count,
                              .frames = self.cell_count});
    const gf_job first = job_for(&self, 0, 1, NULL);
    const bool ran =
        check_destination(&first, diags) && run_workers(&self, diags);
    if (ran)
        desc->finished(desc->context, 0, &self.diags);
    for (size_t i = 0; i < self.cell_count; i++)
        gf_image_clear(&self.cells[i].picture);
    free(self.cells);
    gf_diags_clear(&self.diags);
    gf_write_guard_clear(&self.guard);
    return ran;
}
