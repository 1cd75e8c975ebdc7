#include "output/sheets/sheet.h"

#include "base/text.h"
#include "output/sheets/font.h"
#include "output/sheets/pass_cell.h"

#include <math.h>
#include <string.h>

enum { DEFAULT_CELLS = 12, DEFAULT_WIDTH = 1600, GAP = 4 };
enum { LEAST_PASS_WIDTH = 256 }; /* so that its caption fits */
enum { CAPTION_HEIGHT = GF_FONT_HEIGHT + 2 * GAP };

typedef struct {
    const gf_job *job;
    gf_arena arena;
    size_t cell_count;
    int columns;
    gf_size cell_size; /* of the first; zero until the sheet is laid out */
    gf_image image;
} sheet;

static size_t value_length(const char *text)
{
    int depth = 0;
    char quote = 0;
    const char *at = text;
    for (; *at && (*at != ',' || depth > 0 || quote); at++) {
        if (quote)
            quote = (char)(*at == quote ? 0 : quote);
        else if (*at == '"' || *at == '\'')
            quote = *at;
        else
            depth += !!strchr("([{", *at) - !!strchr(")]}", *at);
    }
    return (size_t)(at - text);
}

static bool parse_sweep(gf_arena *arena, const char *text,
                        gf_param_sweep *sweep)
{
    size_t length = strcspn(text, "=");
    sweep->param = gf_arena_copy(arena, text, length);
    const char *at = text + length;
    while (length && *at) {
        at += 1 + strspn(at + 1, " ");
        length = value_length(at);
        *GF_PUSH(arena, &sweep->values) = gf_arena_copy(arena, at, length);
        at += length;
    }
    return length && sweep->values.count;
}

static size_t count_combinations(const gf_sheet_options *options)
{
    size_t count = 1;
    for (size_t i = 0; i < options->sweeps.count; i++)
        count *= options->sweeps.items[i].values.count;
    return count;
}

static bool check_cell_count(size_t count, gf_diags *diags)
{
    return count <= GF_MAX_SHEET_CELLS ||
           GF_FAIL(diags, GF_DIAG_LIMIT, GF_NOWHERE,
                   "a sheet of %zu cells is over the limit of %d", count,
                   GF_MAX_SHEET_CELLS);
}

bool gf_sheet_add_sweep(gf_arena *arena, const char *text,
                        gf_sheet_options *options, gf_diags *diags)
{
    gf_param_sweep sweep = {0};
    if (!parse_sweep(arena, text, &sweep)) {
        gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE, "'%s' is not a sweep", text);
        gf_hint(diags, "write a name and its values, as in reach=5,10,15");
        return false;
    }
    for (size_t i = 0; i < options->sweeps.count; i++) {
        if (gf_text_equals(options->sweeps.items[i].param, sweep.param))
            return GF_FAIL(
                diags, GF_DIAG_USAGE, GF_NOWHERE,
                "'%s' is swept twice; give all its values in one --sweep",
                sweep.param);
    }
    *GF_PUSH(arena, &options->sweeps) = sweep;
    return check_cell_count(count_combinations(options), diags);
}

static void fill_backdrop(gf_image *image)
{
    static const uint8_t grey[4] = {32, 32, 32, 255};
    for (int y = 0; y < image->height; y++) {
        for (size_t x = 0; x < (size_t)image->width; x++)
            memcpy(gf_image_row(image, y) + 4 * x, grey, 4);
    }
}

static int count_columns(const sheet *self)
{
    const int count = (int)self->cell_count;
    const gf_sheet_options *options = &self->job->options->sheet;
    const size_t sweeps = options->sweeps.count;
    int columns = count <= 4 ? count : (int)ceil(sqrt(count));
    if (sweeps > 1)
        columns = (int)options->sweeps.items[sweeps - 1].values.count;
    if (options->columns)
        columns = options->columns;
    return columns < count ? columns : count;
}

static int room_for_cell(const sheet *self)
{
    return (DEFAULT_WIDTH - GAP) / count_columns(self) - GAP;
}

/* Shrinks the scene source to fit a cell, unless a width was given. */
static void fit_cell(const sheet *self, gf_scene_source *scene_source)
{
    const int room = room_for_cell(self);
    if (!self->job->options->scene_source.width && room > 0 &&
        scene_source->size.width > room)
        gf_scene_source_set_width(scene_source, room);
}

static bool lay_out(sheet *self, const gf_scene *scene, gf_size size,
                    gf_diags *diags)
{
    if (!check_cell_count(self->cell_count, diags))
        return false;
    self->columns = count_columns(self);
    self->cell_size = size;
    const int rows =
        ((int)self->cell_count + self->columns - 1) / self->columns;
    if (!gf_image_create(&self->image, GAP + self->columns * (size.width + GAP),
                         GAP + rows * (size.height + CAPTION_HEIGHT),
                         GF_PIXEL_RGBA8, GF_NOWHERE, diags))
        return false;
    self->image.opaque = !scene->alpha;
    fill_backdrop(&self->image);
    gf_job_send(self->job,
                &(gf_event){GF_EVENT_PLANNED, .count = self->cell_count,
                            .frames = self->cell_count},
                NULL);
    return true;
}

static bool load_source(sheet *self, const gf_load_options *load,
                        gf_scene_source *scene_source, gf_frame_list *frames,
                        gf_diags *diags)
{
    return gf_job_load(self->job, load, scene_source, diags) &&
           gf_job_chosen_frames(self->job, scene_source->scene, &self->arena,
                                frames, diags);
}

static bool start_source(sheet *self, gf_scene_source *scene_source,
                         gf_diags *diags)
{
    fit_cell(self, scene_source);
    if (!self->columns &&
        !lay_out(self, scene_source->scene, scene_source->size, diags))
        return false;
    if (scene_source->size.width != self->cell_size.width ||
        scene_source->size.height != self->cell_size.height)
        return GF_FAIL(
            diags, GF_DIAG_BAD_VALUE, GF_NOWHERE,
            "the values of --sweep give pictures of different sizes");
    return gf_job_start(self->job, scene_source, gf_job_threads(self->job, 1),
                        diags);
}

static void paste(sheet *self, size_t cell, const gf_image *picture,
                  const char *caption)
{
    const gf_size size = self->cell_size;
    const int left = GAP + (int)cell % self->columns * (size.width + GAP);
    const int top =
        GAP + (int)cell / self->columns * (size.height + CAPTION_HEIGHT);
    for (int y = 0; y < picture->height; y++)
        memcpy(gf_image_row(&self->image, top + y) + (size_t)4 * (size_t)left,
               gf_image_row(picture, y), (size_t)4 * (size_t)picture->width);
    gf_font_draw(&self->image, left, top + picture->height + GAP, size.width,
                 caption);
    gf_job_send(self->job, &(gf_event){.kind = GF_EVENT_MADE}, NULL);
}

static bool draw_cell(sheet *self, gf_scene_source *scene_source, size_t cell,
                      int number, const char *caption, gf_diags *diags)
{
    const gf_frame_source source = gf_scene_source_frames(scene_source);
    gf_frame frame = {.number = number};
    const bool drawn =
        gf_image_create(&frame.image, scene_source->size.width,
                        scene_source->size.height, GF_PIXEL_RGBA8, GF_NOWHERE,
                        diags) &&
        source.draw(source.context, &frame, diags) &&
        (!source.complete || source.complete(source.context, diags));
    if (drawn)
        paste(self, cell, &frame.image, caption);
    gf_image_clear(&frame.image);
    return drawn;
}

static bool draw_over_time(sheet *self, gf_scene_source *scene_source,
                           gf_diags *diags)
{
    gf_frame_list frames;
    if (!load_source(self, &self->job->options->load, scene_source, &frames,
                     diags))
        return false;
    const int end = scene_source->scene->frame_count;
    if (!frames.count)
        frames = gf_frame_list_spread(
            &self->arena, end < DEFAULT_CELLS ? end : DEFAULT_CELLS, end);
    self->cell_count = frames.count;
    bool drawn = start_source(self, scene_source, diags);
    for (size_t i = 0; drawn && i < frames.count; i++) {
        const int number = frames.items[i];
        const char *caption =
            gf_arena_format(&self->arena, "%d  %.2f s", number,
                            gf_rate_seconds(scene_source->scene->fps, number));
        drawn = draw_cell(self, scene_source, i, number, caption, diags);
    }
    return drawn;
}

static bool draw_value(sheet *self, gf_scene_source *scene_source, size_t cell,
                       gf_diags *diags)
{
    const gf_job *job = self->job;
    const gf_render_options *options = job->options;
    gf_load_options load = options->load;
    load.sets = (gf_strings){0};
    for (size_t i = 0; i < options->load.sets.count; i++)
        *GF_PUSH(&self->arena, &load.sets) = options->load.sets.items[i];
    const char *caption = "";
    size_t stride = self->cell_count;
    for (size_t i = 0; i < options->sheet.sweeps.count; i++) {
        const gf_param_sweep *sweep = &options->sheet.sweeps.items[i];
        stride /= sweep->values.count;
        const char *set = gf_arena_format(
            &self->arena, "%s=%s", sweep->param,
            sweep->values.items[cell / stride % sweep->values.count]);
        *GF_PUSH(&self->arena, &load.sets) = set;
        caption =
            gf_arena_format(&self->arena, "%s%s%s", caption, i ? " " : "", set);
    }

    gf_frame_list frames;
    return load_source(self, &load, scene_source, &frames, diags) &&
           start_source(self, scene_source, diags) &&
           draw_cell(self, scene_source, cell,
                     frames.count ? frames.items[0] : 0, caption, diags);
}

static bool draw_attachment(sheet *self, const gf_scene_source *scene_source,
                            size_t cell, gf_attachment attachment,
                            gf_diags *diags)
{
    gf_image picture = {0};
    const char *caption = NULL;
    const bool drawn =
        gf_pass_cell_draw(scene_source->renderer, attachment, self->cell_size,
                          &picture, &caption, diags);
    if (drawn)
        paste(self, cell, &picture, caption);
    gf_image_clear(&picture);
    return drawn;
}

static gf_size choose_pass_cell(const sheet *self, gf_size frame)
{
    int width = self->job->options->scene_source.width;
    if (!width)
        width =
            (int)fmax(LEAST_PASS_WIDTH, fmin(frame.width, room_for_cell(self)));
    const double height = round((double)frame.height * width / frame.width);
    return (gf_size){width, (int)fmin(fmax(1, height), DEFAULT_WIDTH)};
}

static bool draw_passes(sheet *self, gf_scene_source *scene_source,
                        gf_diags *diags)
{
    const gf_job *job = self->job;
    gf_frame_list frames;
    if (!load_source(self, &self->job->options->load, scene_source, &frames,
                     diags))
        return false;
    gf_scene *scene = scene_source->scene;
    const gf_attachments cells = gf_pass_cells_list(scene);
    self->cell_count = cells.count;
    const gf_moment moment = {.frame = frames.count ? frames.items[0] : 0};
    bool drawn =
        lay_out(self, scene, choose_pass_cell(self, scene_source->size),
                diags) &&
        gf_job_start(job, scene_source, gf_job_threads(job, 1), diags) &&
        gf_renderer_draw(scene_source->renderer, moment, diags);
    for (size_t i = 0; drawn && i < cells.count; i++)
        drawn = draw_attachment(self, scene_source, i, cells.items[i], diags);
    return drawn;
}

bool gf_sheet_write(const gf_job *job, gf_diags *diags)
{
    const gf_render_options *options = job->options;
    if (!gf_shard_owns(options->shard, job->index))
        return true;
    const size_t combinations = count_combinations(&options->sheet);
    sheet self = {.job = job, .cell_count = combinations};
    bool done = true;
    size_t cell = 0;
    do {
        gf_scene_source scene_source = {0};
        if (options->scene_source.all_passes)
            done = draw_passes(&self, &scene_source, diags);
        else if (options->sheet.sweeps.count)
            done = draw_value(&self, &scene_source, cell, diags);
        else
            done = draw_over_time(&self, &scene_source, diags);
        gf_job_end(job, &scene_source);
    } while (done && ++cell < combinations);

    gf_worker_rest(job->worker);
    const gf_destination *destination = &job->input->destination;
    const gf_png_note mark = {GF_NOTE_STAMP, "sheet"};
    const gf_png_desc how = {.effort = options->effort,
                             .notes = &mark,
                             .note_count = 1,
                             .threads = gf_job_threads(job, 1)};
    done = done && gf_file_make_folders(destination->folder, diags) &&
           gf_png_write(destination->path, &self.image, &how, GF_WRITE_FAST,
                        diags);
    gf_image_clear(&self.image);
    gf_arena_clear(&self.arena);
    return done;
}
