/* provenance.h: the notes in a PNG that say what drew it. Pictures of the same
 * provenance cannot differ by drift. */
#ifndef GF_IMAGE_PROVENANCE_H
#define GF_IMAGE_PROVENANCE_H

#include "image/png_write.h"

#define GF_NOTE_RENDERER "goldframe-renderer"
#define GF_NOTE_PLATFORM "goldframe-platform"

enum { GF_PROVENANCE_NOTES = 2 };

/* NULL is unknown. */
typedef struct {
    const char *renderer; /* GL_RENDERER and GL_VERSION */
    const char *platform; /* goldframe's version and the kind of CPU */
} gf_provenance;

/* For a picture that this process draws. `renderer` is retained. */
gf_provenance gf_provenance_here(const char *renderer);

gf_provenance gf_provenance_read(gf_arena *arena, const char *path);

/* Fills a note for each part that is known, and returns how many. */
size_t gf_provenance_notes(gf_provenance provenance,
                           gf_png_note notes[GF_PROVENANCE_NOTES]);

/* Tells whether both are fully known, and equal. */
bool gf_provenance_same(gf_provenance a, gf_provenance b);

#endif
