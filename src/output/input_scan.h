/* input_scan.h: lists the files that scenes read, before any of them is drawn.
 * It runs in workers and needs no GL. It does not expand #include, which
 * depends on the driver; only a file that the command line names can be both an
 * include and an output, and the scene's own job checks that. */
#ifndef GF_OUTPUT_INPUT_SCAN_H
#define GF_OUTPUT_INPUT_SCAN_H

#include "load/load.h"
#include "output/write_guard.h"

typedef struct {
    gf_strings paths;     /* of scenes and shaders */
    gf_load_options load; /* with `for_test`, every variant is loaded too */
    int cpus;
    double timeout_seconds;
} gf_input_scan;

/* A guard's `find_inputs`, whose context is a gf_input_scan. A broken scene
 * gives the files that were read up to its error, which is not reported. */
bool gf_input_scan_run(gf_write_guard *guard, void *scan);

#endif
