#include "cli/command.h"

/* A command joins the program when its file lands. */
#define PENDING __attribute__((weak))
extern const gf_command gf_render_command PENDING, gf_test_command PENDING,
    gf_check_command PENDING, gf_diff_command PENDING,
    gf_approve_command PENDING, gf_merge_command PENDING,
    gf_encode_command PENDING, gf_devices_command PENDING;

const gf_command *gf_commands[16];

__attribute__((constructor)) static void list_commands(void)
{
    const gf_command *const all[] = {&gf_render_command,  &gf_test_command,
                                     &gf_check_command,   &gf_diff_command,
                                     &gf_approve_command, &gf_merge_command,
                                     &gf_encode_command,  &gf_devices_command};
    for (size_t i = 0, count = 0; i < GF_COUNT(all); i++) {
        if (all[i])
            gf_commands[count++] = all[i];
    }
}
