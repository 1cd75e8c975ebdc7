#include "cli/command.h"

extern const gf_command gf_render_command, gf_test_command, gf_check_command,
    gf_diff_command, gf_approve_command, gf_merge_command, gf_encode_command,
    gf_devices_command, gf_init_command, gf_scenes_command, gf_schema_command,
    gf_inspect_command;

const gf_command *const gf_commands[] = {&gf_render_command,
                                         &gf_test_command,
                                         &gf_check_command,
                                         &gf_inspect_command,
                                         &gf_diff_command,
                                         &gf_approve_command,
                                         &gf_merge_command,
                                         &gf_encode_command,
                                         &gf_devices_command,
                                         &gf_init_command,
                                         &gf_scenes_command,
                                         &gf_schema_command,
                                         NULL};
