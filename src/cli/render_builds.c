#include "cli/render_builds.h"

#include "base/path.h"
#include "base/real_path.h"
#include "output/depfile.h"
#include "output/sequences/stamp.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    gf_arena *arena;
    gf_device device;
    const char *answer;
} device_query;

static void describe_device(void *context, size_t job, gf_worker *worker,
                            gf_diags *diags)
{
    (void)job;
    const device_query *query = context;
    gf_worker_step(worker, "opening the device");
    const gf_gl *gl = gf_gl_open(query->device, 1, diags);
    if (gl) {
        const char *note = gf_renderer_note(query->arena, gf_gl_describe(gl));
        gf_worker_send(worker, note, strlen(note));
    }
}

static void note_device(void *context, size_t job, const void *bytes,
                        size_t size)
{
    (void)job;
    device_query *query = context;
    query->answer = gf_arena_copy(query->arena, bytes, size);
}

static void leave_errors_to_the_render(void *context, size_t job,
                                       const gf_diags *diags)
{
    (void)context, (void)job, (void)diags;
}

/* Returns "" if it cannot be opened. */
static const char *ask_device(gf_arena *arena, const gf_render_options *options)
{
    device_query query = {arena, options->device, ""};
    gf_diags ignored = {0};
    gf_workers_run(&(gf_workers_desc){1, 1, options->timeout_seconds, &query,
                                      describe_device, .received = note_device,
                                      .finished = leave_errors_to_the_render},
                   &ignored);
    gf_diags_clear(&ignored);
    return query.answer;
}

static bool is_one_file(const gf_destination *destination)
{
    return destination->kind != GF_OUT_SEQUENCE && destination->folder;
}

void gf_builds_find_current(gf_arena *arena, const gf_render_options *options,
                            gf_render_input *inputs, gf_record *records,
                            size_t count)
{
    const char *device = NULL;
    for (size_t i = 0; i < count; i++) {
        const gf_destination *out = &inputs[i].destination;
        const bool matches =
            options->resume && is_one_file(out) &&
            gf_shard_owns(options->shard, i) &&
            gf_record_read(arena, out->path, inputs[i].recipe, &records[i]);
        if (matches && !device)
            device = ask_device(arena, options);
        inputs[i].current =
            matches && gf_text_equals(device, records[i].device);
        if (!inputs[i].current)
            records[i] = (gf_record){.recipe = inputs[i].recipe};
    }
}

static bool has_newer_input(const char *output, const gf_record *record)
{
    struct stat made, read;
    bool newer = stat(output, &made) != 0;
    for (size_t i = 0; !newer && i < record->inputs.count; i++)
        newer = stat(record->inputs.items[i], &read) == 0 &&
                (read.st_mtim.tv_sec != made.st_mtim.tv_sec
                     ? read.st_mtim.tv_sec > made.st_mtim.tv_sec
                     : read.st_mtim.tv_nsec > made.st_mtim.tv_nsec);
    return newer;
}

static const char *target_of(const gf_destination *destination)
{
    return is_one_file(destination) ? destination->path : destination->folder;
}

void gf_builds_note(const gf_render_options *options,
                    const gf_render_input *input, const gf_record *record,
                    struct timespec started, gf_diags *diags)
{
    const gf_destination *out = &input->destination;
    if (!out->folder || !record->frames)
        return;
    /* Make would run this command for ever if its target stayed older than a
     * prerequisite, and with a depfile it may have others than ours. */
    if ((options->depfile ||
         (input->current && has_newer_input(out->path, record))) &&
        utimensat(AT_FDCWD, target_of(out), NULL, 0) != 0)
        gf_error_errno(diags, GF_NOWHERE, "set the time of", target_of(out));
    gf_diags own = {0};
    if (is_one_file(out) && !input->current && record->device &&
        !gf_record_write(out->path, record, started, &own) && options->resume) {
        gf_error(diags, GF_DIAG_WARNING, GF_NOWHERE,
                 "--resume will draw '%s' again: %s", out->path,
                 own.items->message);
        gf_hint(diags, "set XDG_CACHE_HOME to a folder that can be written");
    }
    gf_diags_clear(&own);
}

static bool guard_depfile(const gf_render_options *options,
                          const gf_render_input *inputs,
                          const gf_record *records, size_t count,
                          gf_diags *diags)
{
    gf_write_guard guard = {0};
    gf_write_guard_add_goldens(&guard, options->goldens);
    for (size_t i = 0; i < count; i++) {
        gf_write_guard_add_goldens(&guard, inputs[i].goldens);
        gf_write_guard_add_input(&guard, inputs[i].path);
        for (size_t f = 0; records && f < records[i].inputs.count; f++)
            gf_write_guard_add_input(&guard, records[i].inputs.items[f]);
    }
    const bool allowed =
        gf_write_guard_check(&guard, options->depfile, GF_REPLACE_NAMED, diags);
    gf_write_guard_clear(&guard);
    return allowed;
}

bool gf_builds_check_depfile(const gf_render_options *options,
                             const gf_render_input *inputs, size_t count,
                             gf_diags *diags)
{
    gf_arena arena = {0};
    const char *real = gf_real_path(&arena, options->depfile);
    bool distinct = true;
    for (size_t i = 0; distinct && i < count; i++)
        distinct = !gf_text_equals(
            real, gf_real_path(&arena, target_of(&inputs[i].destination)));
    gf_arena_clear(&arena);
    return distinct ? guard_depfile(options, inputs, NULL, count, diags)
                    : GF_FAIL(diags, GF_DIAG_USAGE, GF_NOWHERE,
                              "'%s' cannot be both the output and the depfile",
                              options->depfile);
}

bool gf_builds_write_depfile(const gf_render_options *options,
                             const gf_render_input *inputs,
                             const gf_record *records, size_t count,
                             gf_diags *diags)
{
    gf_arena arena = {0};
    gf_text text = {0};
    bool done = guard_depfile(options, inputs, records, count, diags);
    for (size_t i = 0; done && i < count; i++)
        done = !records[i].frames ||
               gf_depfile_add(&text, target_of(&inputs[i].destination),
                              &records[i].inputs, diags);
    done =
        done &&
        gf_file_make_folders(gf_path_folder(&arena, options->depfile), diags) &&
        gf_file_write(options->depfile, text.bytes, text.length, GF_WRITE_FAST,
                      diags);
    gf_text_clear(&text);
    gf_arena_clear(&arena);
    return done;
}
