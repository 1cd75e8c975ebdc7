#include "output/clips/encode.h"
#include "base/cpu.h"
#include "base/path.h"
#include "cli/encode_options.h"
#include "cli/progress.h"
#include "harness/run/discover.h"

typedef struct {
    const char *out, *sound;
    gf_rate fps;
    int jobs;
    gf_encode_options encoding;
} settings;

#define AT(member) .offset = offsetof(settings, member)

static const gf_option options[] = {
    {"output", 'o', .type = GF_OPTION_TEXT, AT(out), .once = true,
     .value = "FILE",
     .help = "a .mp4, .webm, .mov, .gif, .webp, .apng or .y4m file, or - for "
             "Y4M on "
             "standard output"},
    {"fps", .type = GF_OPTION_RATE, AT(fps), .value = "RATE",
     .help = "frames a second (default: that of the render, else 30)"},
    {"sound", .type = GF_OPTION_TEXT, AT(sound), .value = "FILE",
     .help = "a sound, or a video's, that starts with frame 0"},
    {"jobs", 'j', .type = GF_OPTION_INT, AT(jobs), .value = "N", .min = 1,
     .max = 1024, .help = "CPUs to use (default: all that are allowed)"},
    {0},
};

extern const gf_command gf_encode_command;

static void show_step(void *context, size_t step_count)
{
    gf_progress_step(context, step_count, false);
}

static gf_exit encode(gf_invocation *call, const settings *given,
                      const gf_destination *sequence,
                      const gf_destination *clip)
{
    const gf_encode_options *encoding = &given->encoding;
    gf_progress progress = gf_progress_start(encoding->quiet);
    gf_write_guard guard = {0};
    gf_encode_desc desc = {
        .guard = &guard,
        .sequence = sequence,
        .clip = {.destination = clip,
                 .fps = given->fps,
                 .quality = encoding->quality,
                 .effort = encoding->compact ? GF_PNG_COMPACT : GF_PNG_FAST,
                 .threads = given->jobs ? given->jobs : gf_cpu_count()},
        .sound = given->sound,
        .progress = show_step,
        .context = &progress,
    };
    if (encoding->frames && !gf_frame_list_parse(&call->arena, encoding->frames,
                                                 &desc.frames, &call->diags))
        return GF_EXIT_ERROR;
    gf_discover_guard_project(&guard);
    const size_t frame_count = gf_encode(&desc, &call->diags);
    gf_write_guard_clear(&guard);
    gf_progress_erase(&progress);
    if (!frame_count)
        return GF_EXIT_ERROR;
    gf_progress_conclude(&progress, clip->path, frame_count, 0);
    return GF_EXIT_OK;
}

/* More formats are read than a destination can have. */
static bool find_sequence(gf_invocation *call, gf_destination *sequence)
{
    const char *path = call->operands.items[0], *name = gf_path_name(path);
    if (gf_frame_pattern_places(name) != 1 || !gf_path_is_image(name) ||
        gf_file_is_folder(path))
        return gf_destination_parse(&call->arena, path, GF_NAME_MARK, false,
                                    sequence, &call->diags);
    *sequence = (gf_destination){.path = path,
                                 .folder = gf_path_folder(&call->arena, path)};
    return gf_frame_pattern_parse(&call->arena, name, &sequence->pattern);
}

static gf_exit run(gf_invocation *call)
{
    const gf_command *command = &gf_encode_command;
    settings given = {0};
    if (!gf_command_parse(command, call, &given))
        return GF_EXIT_ERROR;
    if (call->operands.count != 1 || !given.out)
        return gf_command_misused(
            command, call, "encode needs one folder of frames, and -o FILE");

    gf_destination sequence, clip;
    if (!find_sequence(call, &sequence) ||
        !gf_destination_parse(&call->arena, given.out, GF_NAME_MARK, false,
                              &clip, &call->diags))
        return GF_EXIT_ERROR;
    if (sequence.kind != GF_OUT_SEQUENCE)
        return gf_command_misused(command, call,
                                  "'%s' is not a folder or a pattern of frames",
                                  call->operands.items[0]);
    if (!gf_destination_is_clip(&clip))
        return gf_command_misused(
            command, call,
            "'%s' is not a .mp4, .webm, .mov, .gif, .webp, .apng or .y4m file",
            given.out);
    if (given.sound && !gf_clip_has_sound(clip.kind))
        return gf_command_misused(command, call,
                                  "--sound is for MP4, WebM and MOV");
    return encode(call, &given, &sequence, &clip);
}

const gf_command gf_encode_command = {
    .name = "encode",
    .operands = "FRAMES -o FILE",
    .summary = "join a folder of frames into a video or an animated image",
    .details = "FRAMES is a folder of PNG files, or a pattern such as "
               "f_%04d.exr for any image format. Missing "
               "frames, and frames of different renders, are errors.",
    .groups = {{options, 0},
               {gf_encode_option_table, offsetof(settings, encoding)}},
    .run = run,
};
