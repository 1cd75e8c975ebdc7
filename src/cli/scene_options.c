#include "cli/scene_options.h"

#include "base/cpu.h"
#include "base/workers.h"

#define AT(member) .offset = offsetof(gf_scene_options, member)

static const char *const devices[] = {"auto", "software", "osmesa", "gpu",
                                      NULL};

const gf_option gf_scene_option_table[] = {
    {"size", .type = GF_OPTION_SIZE, AT(load.size), .value = "WxH",
     .help = "frame size in pixels (default: the scene's, else 640x360)"},
    {"fps", .type = GF_OPTION_RATE, AT(load.fps), .value = "RATE",
     .help = "frames a second, such as 30 or 30000/1001"},
    {"alpha", .type = GF_OPTION_FLAG, AT(load.alpha),
     .help = "keep transparency, as straight alpha"},
    {"set", .type = GF_OPTION_TEXTS, AT(load.sets), .value = "NAME=VALUE",
     .help = "set a scene's parameter, or a bare shader's uniform, image, "
             "video or sound"},
    {"define", 'D', .type = GF_OPTION_TEXTS, AT(load.defines),
     .value = "NAME[=VALUE]", .help = "define a macro in every shader"},
    {"include", 'I', .type = GF_OPTION_TEXTS, AT(load.include_folders),
     .value = "DIR", .help = "also search this folder for #include files"},
    {"dialect", .type = GF_OPTION_CHOICE, AT(load.dialect), .value = "NAME",
     .choices = gf_dialect_names,
     .help = "read a bare shader as glsl, shadertoy, isf, transition, sandbox "
             "or glslviewer (default: recognise it)"},
    {"media", .type = GF_OPTION_TEXT, AT(load.media_folder), .value = "DIR",
     .help = "the folder that holds Shadertoy's media files"},
    {"placeholders", .type = GF_OPTION_FLAG, AT(load.placeholders),
     .help = "use generated stand-ins for images and sounds that are not given "
             "or found"},
    {"device", .type = GF_OPTION_TEXT, AT(device_text), .value = "DEVICE",
     .choices = devices,
     .help = "software, osmesa, gpu, gpu:N or auto (default: auto for render, "
             "else software)"},
    {"jobs", 'j', .type = GF_OPTION_INT, AT(jobs), .value = "N", .min = 1,
     .max = 1024, .help = "CPUs to use (default: all that are allowed)"},
    {"shard", .type = GF_OPTION_TEXT, AT(shard_text), .once = true,
     .value = "K/N",
     .help = "do part K of N, from 1; 'auto' asks Slurm or the CI system"},
    {"timeout", .type = GF_OPTION_REAL, AT(timeout_seconds), .value = "SECONDS",
     .min = 0.001, .max = 1e7,
     .help = "limit for each compile or frame (default: 120)"},
    {0},
};

bool gf_scene_options_finish(gf_scene_options *options,
                             gf_device_kind default_device, gf_diags *diags)
{
    options->device = (gf_device){.kind = default_device};
    options->shard = (gf_shard){.number = 1, .count = 1};
    if (!options->jobs)
        options->jobs = gf_cpu_count();
    if (options->timeout_seconds == 0)
        options->timeout_seconds = GF_DEFAULT_TIMEOUT_SECONDS;
    return (!options->device_text ||
            gf_device_parse(options->device_text, &options->device, diags)) &&
           (!options->shard_text ||
            gf_shard_parse(options->shard_text, &options->shard, diags));
}
