/* goldframe.h: compares an engine's frames with golden images.
 *
 * Link with `pkg-config --libs goldframe`, or with CMake's
 * goldframe::goldframe. Any number of threads and processes may call at once,
 * also with the same folders. A call keeps no pointer, starts no thread, needs
 * up to 512 KiB of stack, and never prints or ends the process. */
#ifndef GOLDFRAME_H
#define GOLDFRAME_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    GOLDFRAME_OK, /* the frame matches, or the report is written */
    GOLDFRAME_DIFFERENT,
    GOLDFRAME_MISSING, /* there is no golden yet */
    GOLDFRAME_ERROR,   /* a bad argument, or a failed read or write */
    GOLDFRAME_OUT_OF_MEMORY
} goldframe_status;

/* Channels in the order of their bytes in memory. Alpha is straight, and values
 * are compared as they are. */
typedef enum {
    GOLDFRAME_RGBA8,
    GOLDFRAME_BGRA8,
    GOLDFRAME_RGB8,
    GOLDFRAME_RGBA16 /* unsigned, in the machine's byte order */
} goldframe_format;

typedef struct {
    const void *pixels; /* the first row; any alignment will do */
    int width, height;
    goldframe_format format;
    /* From a row to the next. It may be negative; zero means packed rows. */
    ptrdiff_t stride_bytes;
    bool bottom_up; /* the first row is the bottom one, as from glReadPixels */
} goldframe_frame;

typedef enum {
    GOLDFRAME_DRIFT,
    GOLDFRAME_EXACT,
    GOLDFRAME_PIXELMATCH,
    GOLDFRAME_FLIP,
    GOLDFRAME_SSIM
} goldframe_metric;

/* Pixels, from the top left. */
typedef struct {
    int x, y, width, height;
} goldframe_region;

/* Zero selects the default of each member. The tolerances are those of
 * `goldframe diff`. */
typedef struct {
    const char *goldens; /* a folder; "reference_images" */
    const char *results; /* a folder, which is created; "goldframe-results" */
    goldframe_metric metric;
    double threshold;
    size_t allowed_pixels;
    /* Of the compared pixels. The larger of the two allowances holds. */
    double allowed_percent;
    bool ignore_alpha;
    const goldframe_region *ignored;
    size_t ignored_count;
    /* The driver and its version. A golden notes it, and GOLDFRAME_DRIFT
     * excuses no wrong pixel while it stays the same. */
    const char *renderer;
} goldframe_options;

typedef struct {
    char message[1024]; /* a line of UTF-8: what differs, or what went wrong */
    double score;       /* the metric's: a count of pixels, or a mean */
    size_t differing_pixels; /* that differ at all */
} goldframe_result;

/* Compares a frame with the golden GOLDENS/NAME.png, and stores the outcome in
 * the results folder, in place of any earlier one of that name. `goldframe
 * approve` can then accept the frame; this call never writes a golden.
 *
 * `name` is a relative path in UTF-8, such as "menu/title", and no step of it
 * may begin with a dot. `options` and `result` may be NULL. */
goldframe_status goldframe_compare(const char *name,
                                   const goldframe_frame *frame,
                                   const goldframe_options *options,
                                   goldframe_result *result);

/* Writes index.html and results.json for all outcomes in the results folder,
 * unless they are up to date. It waits for comparisons that are under way
 * there. A later change of outcome removes the two files, so call this last. */
goldframe_status goldframe_write_report(const goldframe_options *options,
                                        goldframe_result *result);

/* Of the library, as in "0.2.0". */
const char *goldframe_version(void);

#ifdef __cplusplus
}
#endif

#endif
