/* frame_pattern.h: names of numbered files, such as clip/f_%04d.png.
 *
 * The number's place is %0Nd, or else %d or %Nd with one digit and no letter
 * after it, so my%20dog.png and 100%done.png are plain names. Beside a number,
 * %% is a percent sign. Nothing here touches the file system. */
#ifndef GF_BASE_FRAME_PATTERN_H
#define GF_BASE_FRAME_PATTERN_H

#include "base/arena.h"

/* A file is named prefix, number, suffix. */
typedef struct {
    const char *prefix, *suffix;
    int digits; /* the number is padded with zeros to this many */
} gf_frame_pattern;

/* Counts the places for a number in `text`. */
size_t gf_frame_pattern_places(const char *text);

/* Splits `path` at its last place; returns false if it has none. The folders
 * above that place are kept as they are written. */
bool gf_frame_pattern_parse(gf_arena *arena, const char *path,
                            gf_frame_pattern *pattern);

const char *gf_frame_pattern_path(gf_arena *arena,
                                  const gf_frame_pattern *pattern, int number);

/* Returns the number, below GF_MAX_FRAMES, for which the pattern gives exactly
 * `path`; -1 if there is none. */
int gf_frame_pattern_number(const gf_frame_pattern *pattern, const char *path);

#endif
