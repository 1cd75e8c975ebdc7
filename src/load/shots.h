/* shots.h: loads the scenes of a film, and lays them out in time. */
#ifndef GF_LOAD_SHOTS_H
#define GF_LOAD_SHOTS_H

#include "load/options.h"
#include "scene/reader/reader.h"

/* What a film asks of the scene of one shot. */
struct gf_shot_use {
    gf_term with;  /* in the film's scope; its node may be NULL */
    gf_span span;  /* where the scene is named */
    int depth;     /* 1 for a shot of the outermost film */
    size_t *count; /* of all shots so far, those of inner films too */
};

/* Takes the place of reading passes, once the film's header is read. It sets
 * what the header left to the shots: size, rate, alpha and duration. */
bool gf_shots_read(gf_reader *reader, const gf_load_options *options);

/* Returns `with` for the reader of the shot's scene. Values are worked out
 * there, in its time, so it gets a copy of the film's parameters. */
gf_term gf_shot_given(gf_reader *reader, const gf_shot_use *use);

#endif
