#include "base/path.h"
#include "base/text.h"
#include "cli/encode_options.h"
#include "cli/render_builds.h"
#include "cli/render_recipe.h"
#include "cli/render_report.h"
#include "cli/scene_options.h"
#include "harness/run/discover.h"
#include "harness/walk.h"
#include "output/clips/clip.h"
#include "output/sheets/sheet.h"

#include <string.h>

typedef enum { DEPTH_8, DEPTH_16 } bit_depth;

static const char *const depths[] = {"8", "16", NULL};

typedef struct {
    const char *out, *max_size;
    gf_strings sweeps;
    bit_depth depth;
    bool watch;
    gf_scene_options scene;
    gf_encode_options encoding;
    gf_render_options render;
} settings;

#define AT(member) .offset = offsetof(settings, member)

static const gf_option options[] = {
    {"output", 'o', .type = GF_OPTION_TEXT, AT(out), .once = true,
     .value = "OUT",
     .help = "a folder, a pattern, a still, a clip, or - (default: frames)"},
    {"time", .type = GF_OPTION_REAL, AT(render.time_seconds), .once = true,
     .value = "SECONDS", .max = 1e9,
     .help = "render the one frame that is nearest to this time"},
    {"duration", .type = GF_OPTION_REAL, AT(scene.load.duration),
     .value = "SECONDS", .min = 1e-6, .max = 1e9,
     .help = "the scene's length (default: its own, else 4)"},
    {"pass", .type = GF_OPTION_TEXT, AT(render.scene_source.pass), .once = true,
     .value = "NAME",
     .help = "save this pass, or a part such as g.depth, in place of the last; "
             "'all' makes a sheet of every part"},
    {"supersample", .type = GF_OPTION_INT, AT(scene.load.supersample),
     .value = "N", .min = 1, .max = 16,
     .help = "draw N times as wide and high, and average"},
    {"width", .type = GF_OPTION_INT, AT(render.scene_source.width),
     .value = "PIXELS", .min = 1, .max = GF_MAX_SIDE,
     .help = "scale frames down to this width after drawing"},
    {"motion-blur", .type = GF_OPTION_INT, AT(render.scene_source.blur_samples),
     .value = "N", .min = 1, .max = 1024,
     .help = "average N moments for each frame"},
    {"shutter", .type = GF_OPTION_REAL, AT(render.scene_source.shutter),
     .value = "PART", .max = 1,
     .help =
         "the part of a frame's time that motion blur spans (default: 0.5)"},
    {"crossfade", .type = GF_OPTION_REAL,
     AT(render.scene_source.crossfade_seconds), .value = "SECONDS", .max = 1e9,
     .help = "make a loop, by fading the scene's end into its start"},
    {"depth", .type = GF_OPTION_CHOICE, AT(depth), .value = "BITS",
     .choices = depths,
     .help = "8 or 16 bits a channel, for PNG, APNG and ProRes"},
    {"sheet", .type = GF_OPTION_FLAG, AT(render.sheet.wanted),
     .help = "put the frames in one contact sheet (default: 12 of them); of "
             "several inputs, a gallery"},
    {"sweep", .type = GF_OPTION_TEXTS, AT(sweeps), .value = "NAME=A,B,...",
     .help = "make a contact sheet of one frame with each of these values; "
             "twice, a grid"},
    {"columns", .type = GF_OPTION_INT, AT(render.sheet.columns), .value = "N",
     .min = 1, .max = GF_MAX_SHEET_CELLS, .help = "columns of a contact sheet"},
    {"sound", .type = GF_OPTION_TEXT, AT(scene.load.sound), .value = "FILE",
     .help =
         "the sound of an MP4, WebM or MOV, or 'none' (default: the scene's)"},
    {"max-size", .type = GF_OPTION_TEXT, AT(max_size), .value = "BYTES",
     .help = "lower the quality, width and rate until the file fits, as in 2M "
             "or 500K"},
    {"resume", .type = GF_OPTION_FLAG, AT(render.resume),
     .help = "keep files that were made from the same inputs and options"},
    {"depfile", .type = GF_OPTION_TEXT, AT(render.depfile), .once = true,
     .value = "FILE",
     .help = "list every file that was read, as a rule for Make or Ninja"},
    {"watch", .type = GF_OPTION_FLAG, AT(watch),
     .help = "render again whenever a file that a scene reads changes"},
    {"profile", .type = GF_OPTION_FLAG, AT(render.profile),
     .help = "print the time of each pass and stage"},
    {0},
};

extern const gf_command gf_render_command;

typedef struct {
    gf_invocation *call;
    settings given;
    gf_render_input *inputs;
    size_t input_count;
} request;

static bool read_options(request *self)
{
    gf_invocation *call = self->call;
    settings *given = &self->given;
    if (!gf_command_parse(&gf_render_command, call, given) ||
        !gf_scene_options_finish(&given->scene, GF_DEVICE_AUTO, &call->diags))
        return false;
    gf_render_options *render = &given->render;
    if (given->max_size &&
        !gf_bytes_parse(given->max_size, &render->max_bytes, &call->diags))
        return false;
    render->load = given->scene.load;
    render->load.deep = given->depth == DEPTH_16;
    render->device = given->scene.device;
    render->shard = given->scene.shard;
    render->cpus = given->scene.jobs;
    render->timeout_seconds = given->scene.timeout_seconds;
    render->quality = given->encoding.quality;
    render->effort = given->encoding.compact ? GF_PNG_COMPACT : GF_PNG_FAST;
    const char *pass = render->scene_source.pass;
    render->scene_source.all_passes =
        pass && gf_text_equals(pass, GF_ALL_PASSES);
    if (render->scene_source.all_passes)
        render->scene_source.pass = NULL;
    render->sheet.wanted |=
        given->sweeps.count || render->scene_source.all_passes;
    render->goldens = gf_discover_goldens(&call->arena);
    for (size_t i = 0; i < given->sweeps.count; i++) {
        if (!gf_sheet_add_sweep(&call->arena, given->sweeps.items[i],
                                &render->sheet, &call->diags))
            return false;
    }
    return !given->encoding.frames ||
           gf_frame_list_parse(&call->arena, given->encoding.frames,
                               &render->frames, &call->diags);
}

/* After a frame's number, the mark stands for a name without its folders. */
static bool outputs_are_distinct(const request *self)
{
    gf_invocation *call = self->call;
    gf_strings paths = {0};
    for (size_t i = 0; i < self->input_count; i++)
        *GF_PUSH(&call->arena, &paths) = self->inputs[i].destination.path;
    gf_strings_sort(&paths);
    for (size_t i = 1; i < paths.count; i++) {
        if (gf_text_equals(paths.items[i - 1], paths.items[i])) {
            gf_error(&call->diags, GF_DIAG_USAGE, GF_NOWHERE,
                     "two inputs would both be written to '%s'",
                     paths.items[i]);
            gf_hint(&call->diags, "put " GF_NAME_MARK " before the number");
            return false;
        }
    }
    return true;
}

static bool find_inputs(request *self)
{
    gf_invocation *call = self->call;
    gf_scene_files found = {0};
    if (!call->operands.count) {
        gf_command_misused(&gf_render_command, call,
                           "render needs a scene or a shader");
        return false;
    }
    gf_sheet_options *sheet = &self->given.render.sheet;
    if (!(sheet->wanted ? gf_discover_with_shaders : gf_discover)(
            &call->arena, &call->operands, &found, &call->diags))
        return false;
    /* Where files go must not depend on how many scenes a folder holds. */
    const bool several =
        call->operands.count > 1 || gf_file_is_folder(call->operands.items[0]);
    self->inputs = GF_NEW_ARRAY(&call->arena, gf_render_input, found.count);
    self->input_count = found.count;
    const char *fallback =
        self->given.render.sheet.wanted ? "sheet.png" : "frames";
    const char *out = self->given.out ? self->given.out : fallback;
    sheet->gallery = sheet->wanted && several && !sheet->sweeps.count &&
                     !self->given.render.scene_source.all_passes &&
                     !strstr(out, GF_NAME_MARK);
    for (size_t i = 0; i < found.count; i++) {
        self->inputs[i].path = found.items[i].path;
        self->inputs[i].name = found.items[i].name;
        self->inputs[i].goldens =
            gf_path_join(&call->arena, found.items[i].root, GF_GOLDENS_FOLDER);
        if (!gf_destination_parse(&call->arena, out, found.items[i].name,
                                  several && !sheet->gallery,
                                  &self->inputs[i].destination, &call->diags))
            return false;
        self->inputs[i].destination.named &= out != fallback;
        if (sheet->wanted)
            gf_destination_prefer_still(&self->inputs[i].destination);
    }
    self->given.render.load.float_output =
        self->inputs->destination.format == GF_STILL_EXR;
    return sheet->gallery || outputs_are_distinct(self);
}

/* Returns what is wrong with the options taken together, or NULL. */
static const char *find_conflict(const request *self)
{
    const gf_render_options *render = &self->given.render;
    const gf_destination *out = &self->inputs->destination;
    const bool clip = gf_destination_is_clip(out), sheet = render->sheet.wanted;
    const int choices = (render->frames.count > 0) +
                        (render->time_seconds >= 0) +
                        (render->load.duration > 0);
    if (choices > 1)
        return "give only one of --frames, --time and --duration";
    if (sheet && (out->kind != GF_OUT_PICTURE || render->load.float_output))
        return "a contact sheet is one .png, .jpg or .webp file";
    if (render->sheet.gallery && render->shard.count > 1)
        return "one gallery cannot be sharded; put " GF_NAME_MARK
               " in -o for a sheet of each input";
    if (render->sheet.sweeps.count && render->frames.count > 1)
        return "--sweep shows one frame; choose it with --time";
    if (render->scene_source.all_passes &&
        (render->sheet.sweeps.count || render->frames.count > 1 ||
         render->scene_source.blur_samples > 1 ||
         render->scene_source.crossfade_seconds > 0))
        return "--pass all shows one frame, without --sweep, --motion-blur or "
               "--crossfade; choose it with --time";
    if (!sheet && render->sheet.columns)
        return "--columns is for --sheet, --sweep and --pass all";
    if (!sheet && out->kind == GF_OUT_PICTURE &&
        (render->frames.count > 1 || render->load.duration > 0))
        return "one still holds one frame; for more, give a folder, a "
               "pattern such as f_%04d.png, a clip or --sheet";
    if (render->load.deep &&
        (sheet || (clip ? out->kind != GF_OUT_APNG && out->kind != GF_OUT_MOV
                        : out->format != GF_STILL_PNG)))
        return "--depth 16 is for PNG frames, APNG and ProRes";
    if (render->load.sound && !gf_text_equals(render->load.sound, "none") &&
        !gf_clip_has_sound(out->kind))
        return "--sound is for .mp4, .webm and .mov";
    if (render->max_bytes &&
        (out->kind == GF_OUT_SEQUENCE || render->load.float_output))
        return "--max-size is for a clip, a sheet, or one .png, .jpg or .webp "
               "file";
    if ((render->max_bytes || render->resume || render->depfile) &&
        !out->folder)
        return "--max-size, --resume and --depfile need a file, not standard "
               "output";
    if (clip && render->shard.count > 1 && self->input_count == 1)
        return "one clip cannot be sharded; render frames to a folder, and "
               "then join them with 'goldframe encode'";
    if (self->given.watch && !out->folder)
        return "--watch cannot write to standard output";
    return NULL;
}

static bool render_once(const request *self, gf_watch *watch)
{
    const size_t failures = gf_render_and_report(
        &self->given.render, self->inputs, self->input_count,
        self->given.encoding.quiet, watch, &self->call->diags);
    if (failures && self->input_count > 1 && !self->given.render.sheet.gallery)
        fprintf(stderr, "error: %zu of %zu inputs failed\n", failures,
                self->input_count);
    return failures == 0 && !gf_diags_failed(&self->call->diags);
}

static bool render_round(void *context, gf_watch *watch)
{
    render_once(context, watch);
    return !gf_workers_interrupted() &&
           !gf_diags_failed(&((request *)context)->call->diags);
}

static gf_exit run(gf_invocation *call)
{
    request self = {
        .call = call,
        .given.render = {.time_seconds = -1, .scene_source.shutter = 0.5},
    };
    if (!read_options(&self) || !find_inputs(&self))
        return GF_EXIT_ERROR;
    const char *conflict = find_conflict(&self);
    if (conflict)
        return gf_command_misused(&gf_render_command, call, "%s", conflict);
    const gf_render_options *render = &self.given.render;
    if (render->depfile &&
        !gf_builds_check_depfile(render, self.inputs, self.input_count,
                                 &call->diags))
        return GF_EXIT_ERROR;
    for (size_t i = 0; i < (render->sheet.gallery ? 1 : self.input_count); i++)
        self.inputs[i].recipe =
            gf_render_recipe(&gf_render_command, &self.given, &self.inputs[i],
                             render->sheet.gallery ? self.input_count : 1);
    if (self.inputs->destination.kind == GF_OUT_SEQUENCE)
        gf_frame_list_sort(&self.given.render.frames);
    if (!self.given.watch)
        return render_once(&self, NULL) ? GF_EXIT_OK : GF_EXIT_ERROR;
    gf_watch_run(render_round, &self);
    return GF_EXIT_ERROR;
}

const gf_command gf_render_command = {
    .name = "render",
    .operands = "INPUT...",
    .summary = "draw scenes or shaders as stills, a clip or a contact sheet",
    .details =
        "An INPUT may also be an image or a video. "
        "OUT is a folder (OUT/00000.png, or OUT/<name>/00000.png with several "
        "inputs), a pattern such as f_%04d.png, one .png, .jpg, .webp or .exr "
        "for one frame, a .mp4, .webm, .mov, .gif, .webp, .apng or .y4m file, "
        "or - for Y4M on "
        "standard output. In OUT, {name} stands for each input's name.",
    .groups = {{options, 0},
               {gf_encode_option_table, offsetof(settings, encoding)},
               {gf_scene_option_table, offsetof(settings, scene)}},
    .run = run,
};
