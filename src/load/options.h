/* options.h: what a caller can change in a scene as it is loaded. */
#ifndef GF_LOAD_OPTIONS_H
#define GF_LOAD_OPTIONS_H

#include "import/import.h"

/* Turns each number of one parameter into number * gain + offset. */
typedef struct {
    const char *param; /* NULL for none */
    double gain, offset;
} gf_perturbation;

typedef struct gf_shot_use gf_shot_use;

/* Zero leaves the scene as it is written. */
typedef struct {
    gf_size size;
    gf_rate fps;
    double duration;
    bool alpha, placeholders;
    gf_strings sets;    /* NAME=VALUE, the value in YAML; a later one wins */
    gf_strings defines; /* NAME or NAME=VALUE */
    gf_strings include_folders;
    gf_dialect dialect;
    const char *media_folder;
    const char *sound; /* a file, or "none" */

    int supersample;       /* multiplies the size, wherever that came from */
    bool deep;             /* a pass without a `format` gets more than 8 bits */
    bool float_output;     /* see gf_scene */
    bool for_test;         /* apply the scene's test size */
    const char *variant;   /* apply this one of the scene's test variants */
    const gf_node *passes; /* in place of the scene's own */
    const gf_node *keys;   /* a map; likewise */
    gf_perturbation perturbation;
    const gf_shot_use *shot; /* if it is loaded for a film */
} gf_load_options;

#endif
