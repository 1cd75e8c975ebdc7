/* language.h: what differs between the versions of GLSL.
 * Every shader reaches the driver as desktop GLSL 330 or later in the
 * compatibility profile, which keeps all that the old versions had. */
#ifndef GF_GLSL_PREPROCESS_LANGUAGE_H
#define GF_GLSL_PREPROCESS_LANGUAGE_H

#include <stdbool.h>

typedef struct {
    int number;
    bool es, compatibility, core; /* the last two, if it says so */
} gf_glsl_version;

/* What they ask for is done before the driver sees the shader. */
#define GF_INCLUDE_EXTENSIONS                                                  \
    "GL_GOOGLE_include_directive GL_GOOGLE_cpp_style_line_directive "          \
    "GL_ARB_shading_language_include"

bool gf_language_exists(gf_glsl_version version);

/* Returns the desktop version that the driver is told. */
int gf_language_target(gf_glsl_version version);

/* Returns the space-separated extensions that the target has built in. They
 * are the ones with macros, so #ifdef means the same on every driver. */
const char *gf_language_extensions(bool es);

/* Tells whether no version allows this word as a name. */
bool gf_language_is_keyword(const char *word);

/* Tells whether a driver would refuse this name, though some version or some
 * vendor allows it. */
bool gf_language_reserves(const char *name);

/* Returns the target's name for a built-in of an ES extension, or NULL. */
const char *gf_language_translate(const char *name);

#endif
