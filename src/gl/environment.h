/* environment.h: readies the process for a driver, and keeps the user's driver
 * settings from changing pixels.
 * Call only while the process has one thread. */
#ifndef GF_GL_ENVIRONMENT_H
#define GF_GL_ENVIRONMENT_H

#include "gl/device.h"

/* Removes every driver setting that is not known to be harmless, and sets our
 * own. `threads` is how many llvmpipe may draw with. */
void gf_environment_pin(int threads);

/* Adds the settings of a mode, while HOME is hidden. They would also reach
 * Mesa's drivers for GPUs. */
void gf_environment_set_mode(gf_device_mode mode);

/* Tells whether this processor gains by GF_DEVICE_WIDE_SCREENS. */
bool gf_environment_has_wide_vectors(void);

/* Hides HOME, where Mesa looks for .drirc while a context is created. Give the
 * result to gf_environment_show_home() afterwards. */
char *gf_environment_hide_home(void);
void gf_environment_show_home(char *home);

/* Readies the heap for a driver's many small allocations. */
void gf_environment_prepare_heap(void);

#endif
