#include "output/sheets/sheet.h"

#include "base/text.h"
#include "output/sheets/pass_cell.h"
#include "render/compound.h"

#include <math.h>
#include <string.h>

enum { DEFAULT_CELLS = 12 };
enum { LEAST_PASS_WIDTH = 256 }; /* so that its caption fits */

typedef struct {
    const gf_job *job;
    gf_arena arena;
    size_t cell_count;
    gf_grid grid;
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
    return gf_grid_allows(count_combinations(options), diags);
}

static int count_columns(const sheet *self)
{
    const int count = (int)self->cell_count;
    const gf_sheet_options *options = &self->job->options->sheet;
    const size_t sweeps = options->sweeps.count;
    int columns = gf_grid_columns(self->cell_count);
    if (sweeps > 1)
        columns = (int)options->sweeps.items[sweeps - 1].values.count;
    if (options->columns)
        columns = options->columns;
    return columns < count ? columns : count;
}

static int room_for_cell(const sheet *self)
{
    return gf_grid_room(count_columns(self));
}

/* Shrinks the scene source to fit a cell, unless a width was given. */
static void fit_cell(const sheet *self, gf_scene_source *scene_source)
{
    const int room = room_for_cell(self);
    if (!self->job->options->scene_source.width && room > 0 &&
        scene_source->size.width > room)
        gf_scene_source_set_width(scene_source, room);
}

static bool lay_out(sheet *self, gf_size size, gf_diags *diags)
{
    if (!gf_grid_create(&self->grid, self->job, self->cell_count,
                        count_columns(self), size, diags))
        return false;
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
    if (!self->grid.columns && !lay_out(self, scene_source->size, diags))
        return false;
    if (scene_source->size.width != self->grid.cell_size.width ||
        scene_source->size.height != self->grid.cell_size.height)
        return GF_FAIL(
            diags, GF_DIAG_BAD_VALUE, GF_NOWHERE,
            "the values of --sweep give pictures of different sizes");
    return gf_job_start(self->job, scene_source, gf_job_threads(self->job, 1),
                        diags);
}

static bool paste(sheet *self, size_t cell, const gf_image *picture,
                  const char *caption, gf_diags *diags)
{
    gf_job_send(self->job, &(gf_event){.kind = GF_EVENT_MADE}, NULL);
    return gf_grid_paste(&self->grid, cell, picture, caption, diags);
}

bool gf_sheet_draw_frame(gf_scene_source *scene_source, gf_frame *frame,
                         gf_diags *diags)
{
    const gf_frame_source source = gf_scene_source_frames(scene_source);
    return gf_image_create(&frame->image, scene_source->size.width,
                           scene_source->size.height, GF_PIXEL_RGBA8,
                           GF_NOWHERE, diags) &&
           source.draw(source.context, frame, diags) &&
           (!source.complete || source.complete(source.context, diags));
}

static bool draw_cell(sheet *self, gf_scene_source *scene_source, size_t cell,
                      int number, const char *caption, gf_diags *diags)
{
    gf_frame frame = {.number = number};
    const bool drawn = gf_sheet_draw_frame(scene_source, &frame, diags) &&
                       paste(self, cell, &frame.image, caption, diags);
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
        gf_pass_cell_draw(scene_source->renderer, attachment,
                          self->grid.cell_size, &picture, &caption, diags) &&
        paste(self, cell, &picture, caption, diags);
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
    return (gf_size){width, (int)fmin(fmax(1, height), GF_SHEET_WIDTH)};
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
    gf_attachments cells = gf_pass_cells_list(scene);
    const gf_moment moment = {.frame = frames.count ? frames.items[0] : 0};
    if (!gf_job_start(job, scene_source, gf_job_threads(job, 1), diags) ||
        !gf_renderer_draw(scene_source->renderer, moment, diags))
        return false;
    /* A film has drawn only the shots that are in view. */
    self->cell_count = 0;
    for (size_t i = 0; i < cells.count; i++) {
        if (gf_renderer_shows(scene_source->renderer, cells.items[i].pass))
            cells.items[self->cell_count++] = cells.items[i];
    }
    cells.count = self->cell_count;
    bool drawn =
        lay_out(self, choose_pass_cell(self, scene_source->size), diags);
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

    done = done && gf_grid_write(&self.grid, diags);
    gf_grid_clear(&self.grid);
    gf_arena_clear(&self.arena);
    return done;
}
