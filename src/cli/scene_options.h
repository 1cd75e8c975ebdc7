/* scene_options.h: the options that render, test and check share. */
#ifndef GF_CLI_SCENE_OPTIONS_H
#define GF_CLI_SCENE_OPTIONS_H

#include "base/shard.h"
#include "cli/command.h"
#include "gl/device.h"
#include "load/load.h"

/* Start from zero, parse with gf_scene_option_table, then finish. */
typedef struct {
    gf_load_options load;
    const char *device_text, *shard_text;
    gf_device device;
    gf_shard shard;
    int jobs; /* CPUs to keep busy */
    double timeout_seconds;
} gf_scene_options;

extern const gf_option gf_scene_option_table[];

/* Reads the device and the shard, and fills in the defaults. */
bool gf_scene_options_finish(gf_scene_options *options,
                             gf_device_kind default_device, gf_diags *diags);

#endif
