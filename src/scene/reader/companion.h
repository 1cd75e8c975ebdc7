/* companion.h: keys that mean something only beside another key. */
#ifndef GF_SCENE_READER_COMPANION_H
#define GF_SCENE_READER_COMPANION_H

#include "scene/reader/schema.h"

typedef struct {
    const char *key; /* NULL ends a table */
    const char *needs;
} gf_companion;

/* Refuses a key that would be ignored because the one it needs is absent. */
bool gf_companions_check(const gf_label *label, const gf_companion *companions,
                         gf_diags *diags);

#endif
