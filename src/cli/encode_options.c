#include "cli/encode_options.h"

#include "output/clips/clip.h"

#define AT(member) .offset = offsetof(gf_encode_options, member)

const gf_option gf_encode_option_table[] = {
    {"frames", .type = GF_OPTION_TEXT, AT(frames), .once = true,
     .value = "LIST",
     .help = "7, 0,30,59, 0:60 (end excluded) or 0:60:2 (default: all)"},
    {"quality", .type = GF_OPTION_INT, AT(quality), .value = "N", .min = 1,
     .max = GF_BEST_QUALITY,
     .help = "1 to 100, for MP4, WebM, GIF, WebP and JPEG (default: 80)"},
    {"compact", .type = GF_OPTION_FLAG, AT(compact),
     .help = "spend several times as long encoding, for smaller files"},
    {"quiet", 'q', .type = GF_OPTION_FLAG, AT(quiet),
     .help = "print only warnings and errors"},
    {0},
};
