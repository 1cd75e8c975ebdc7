/* origin.h: where this build's source can be fetched, for CI to build it too.
 */
#ifndef GF_CLI_ORIGIN_H
#define GF_CLI_ORIGIN_H

typedef struct {
    const char *url;      /* of a git repository */
    const char *revision; /* a commit or a tag */
} gf_origin;

/* Written by tools/origin.sh. */
extern const gf_origin gf_build_origin;

#endif
