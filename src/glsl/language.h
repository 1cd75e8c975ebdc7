/* language.h: what differs between the versions of GLSL.
 * Every shader reaches the driver as desktop GLSL 330 or later in the
 * compatibility profile, which keeps all that the old versions had. */
#ifndef GF_GLSL_LANGUAGE_H
#define GF_GLSL_LANGUAGE_H

#include "glsl/glsl.h"
#include "glsl/token.h"

typedef struct {
    int number;
    bool es;
} gf_glsl_version;

bool gf_language_exists(gf_glsl_version version);

/* Returns the desktop version that the driver is told. */
int gf_language_target(gf_glsl_version version);

/* Returns the space-separated extensions that the target has built in. They
 * are the ones with macros, so #ifdef means the same on every driver. */
const char *gf_language_extensions(bool es);

/* Tells whether a driver would refuse this name, though some version or some
 * vendor allows it. */
bool gf_language_reserves(const char *name);

/* Returns the target's name for a built-in of an ES extension, or NULL. */
const char *gf_language_translate(const char *name);

/* Fills in the base, rows and columns of a built-in type. For any other name,
 * the base is GF_GLSL_OTHER. */
void gf_language_describe_type(const char *name, gf_glsl_variable *variable);

/* Tells whether it is a built-in scalar, vector or matrix. */
bool gf_language_is_numeric(const char *type_name);

/* How tightly an operator binds. The levels of `||` to `*` follow these. */
typedef enum {
    GF_PRECEDENCE_NONE, /* it is no binary operator */
    GF_PRECEDENCE_SEQUENCE,
    GF_PRECEDENCE_ASSIGNMENT,
    GF_PRECEDENCE_CHOICE,
} gf_precedence;

gf_precedence gf_language_precedence(const gf_token *token);

#endif
