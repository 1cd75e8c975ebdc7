/* encode_options.h: the options that render and encode share. */
#ifndef GF_CLI_ENCODE_OPTIONS_H
#define GF_CLI_ENCODE_OPTIONS_H

#include "cli/command.h"

typedef struct {
    const char *frames;
    int quality;
    bool compact, quiet;
} gf_encode_options;

extern const gf_option gf_encode_option_table[];

#endif
