/* job.h: the rendering of one input, in a worker.
 *
 * Several workers may run the same job, each in a lane of its own. They take
 * frames from one counter, which keeps CPUs busier than threads within one
 * context do. Lane 0 always runs; another leaves if it cannot help. */
#ifndef GF_OUTPUT_JOBS_JOB_H
#define GF_OUTPUT_JOBS_JOB_H

#include "output/jobs/ladder.h"
#include "output/pipeline/scene_source.h"
#include "output/sequences/destination.h"
#include "output/write_guard.h"

/* A lane has to compile the scene, and the last frame may leave it idle. */
enum { GF_MAX_LANES = 16, GF_LEAST_LANE_FRAMES = 8 };

typedef struct {
    const char *param;
    gf_strings values;
} gf_param_sweep;

typedef struct {
    bool wanted;
    bool gallery; /* one sheet, with a cell for each input */
    int columns;  /* zero chooses */
    /* If there are any, the cells show each combination of their values, and
     * not the passing of time. The last sweep changes fastest. */
    GF_LIST(gf_param_sweep) sweeps;
} gf_sheet_options;

typedef struct {
    gf_load_options load;
    gf_scene_source_options scene_source;
    gf_sheet_options sheet;
    gf_device device;
    gf_shard shard;
    int cpus;
    double timeout_seconds;

    /* With neither: the whole scene, or frame 0 if one picture is wanted. */
    gf_frame_list frames;
    double time_seconds; /* negative if it is not given */

    const char *goldens; /* of the project that holds the working folder */
    int quality;
    gf_png_effort effort;
    uint64_t max_bytes;  /* of a still, a sheet or a clip; zero is any */
    const char *depfile; /* or NULL */
    bool resume, profile;
} gf_render_options;

typedef struct {
    const char *path;
    const char *name;    /* as GF_NAME_MARK gives it */
    const char *goldens; /* the folder of its project */
    gf_destination destination;
    uint64_t recipe; /* a hash of the options and operands that it is made by */
    bool current;    /* --resume keeps its one file, so it needs no job */
} gf_render_input;

/* What has been written. */
typedef struct {
    uint64_t bytes;
    /* The rest is for one file, and not for a sequence. */
    size_t frames;
    bool unchanged; /* the earlier file showed the same, and is kept */
    bool fitted;    /* to --max-size, by these means: */
    bool has_quality, has_rate;
    gf_encoding encoding;
} gf_written;

/* As in "480x270 at 15 fps, quality 60". */
const char *gf_written_describe(gf_arena *arena, const gf_written *written);

typedef enum {
    GF_EVENT_PLANNED, /* `count` steps will give `frames` frames; by lane 0 */
    GF_EVENT_MADE,    /* one step */
    GF_EVENT_KEPT,    /* one step that was not needed */
    GF_EVENT_READ,    /* `text` is a file that the scene depends on */
    GF_EVENT_TIMED,   /* `seconds` were spent on the stage `text` */
    GF_EVENT_DEVICE,  /* `text` is its renderer and version */
    GF_EVENT_WROTE,   /* `written`; by each lane */
} gf_event_kind;

/* What a job tells its supervisor. */
typedef struct {
    gf_event_kind kind;
    size_t count, frames;
    double seconds;
    gf_written written;
    char text[];
} gf_event;

typedef struct {
    const gf_render_options *options;
    const gf_render_input *input;
    size_t index, input_count; /* among all the inputs of the call */
    int lane;
    atomic_size_t *position; /* shared by the lanes; starts at 0 */
    gf_write_guard *guard;   /* the worker's own */
    gf_worker *worker;
    gf_gl **gl; /* the worker's context, which is opened if it is NULL */
} gf_job;

/* The steps that a job for frames and a job for a sheet share. */

/* Sends an event; `text` may be NULL. */
void gf_job_send(const gf_job *job, const gf_event *event, const char *text);

/* Loads the input with these options in place of the job's own. */
bool gf_job_load(const gf_job *job, const gf_load_options *load,
                 gf_scene_source *scene_source, gf_diags *diags);

/* The frames that the options ask for; empty if they do not say. */
bool gf_job_chosen_frames(const gf_job *job, const gf_scene *scene,
                          gf_arena *arena, gf_frame_list *frames,
                          gf_diags *diags);

/* This worker's share of the CPUs, if the job runs in so many lanes. */
int gf_job_threads(const gf_job *job, int lanes);

/* Opens the worker's context, unless it is open. A job that draws just one
 * scene names it, and may get a context that can draw no other. */
bool gf_job_open_gl(const gf_job *job, const gf_scene *only_scene, int threads,
                    gf_diags *diags);

/* Starts the scene source, and adds the files that it reads to the guard. Fails
 * if the output is one file, and that may not be written. */
bool gf_job_start(const gf_job *job, gf_scene_source *scene_source, int threads,
                  gf_diags *diags);

/* Sends the time of a stage, if a profile is wanted. */
void gf_job_send_time(const gf_job *job, const char *stage, double seconds);

/* Sends what the scene source read and how long it drew, and clears it. */
void gf_job_end(const gf_job *job, gf_scene_source *scene_source);

#endif
