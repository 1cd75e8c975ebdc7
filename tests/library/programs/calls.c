/* usage: calls JOB [ARGUMENT...] */
#include "expect.h"

#include <pthread.h>

static goldframe_result result;

static goldframe_status compare(goldframe_frame frame,
                                goldframe_options options)
{
    return goldframe_compare("a", &frame, &options, &result);
}

/* Stores the canvas in another layout, at an odd address if `padding` is odd.
 */
static goldframe_status compare_as(const canvas *from, goldframe_format format,
                                   int padding, bool bottom_up, bool backwards)
{
    static const int order[][4] = {{0, 1, 2, 3}, {2, 1, 0, 3}, {0, 1, 2}};
    const int bytes = format == GOLDFRAME_RGBA16 ? 8
                      : format == GOLDFRAME_RGB8 ? 3
                                                 : 4;
    const ptrdiff_t row_bytes = (ptrdiff_t)WIDTH * bytes,
                    stride = row_bytes + padding;
    uint8_t *memory =
        malloc((size_t)(stride * HEIGHT)); /* ends with the last pixel */
    EXPECT(memory);
    uint8_t *first = memory + padding + (backwards ? (HEIGHT - 1) * stride : 0);
    const goldframe_frame frame = {
        first, WIDTH, HEIGHT, format, backwards ? -stride : stride, bottom_up};
    for (int y = 0; y < HEIGHT; y++) {
        uint8_t *row =
            first + (bottom_up ? HEIGHT - 1 - y : y) * frame.stride_bytes;
        for (int i = 0; i < row_bytes; i++)
            row[i] =
                from->rgba[y][i / bytes]
                          [bytes == 8 ? i % 8 / 2 : order[format][i % bytes]];
    }
    const goldframe_status status =
        compare(frame, (goldframe_options){.metric = GOLDFRAME_EXACT});
    free(memory);
    return status;
}

static void try_layouts(void)
{
    canvas right, wrong;
    paint(&right, 7);
    wrong = right;
    wrong.rgba[2][5][0] = 51;
    for (int i = 0; i < 4 * 3 * 4; i++) {
        const goldframe_format format = (goldframe_format)(i % 4);
        const int padding = (int[]){0, 3, 16}[i / 4 % 3];
        EXPECT(compare_as(&right, format, padding, i / 12 & 1, i / 12 & 2) ==
               GOLDFRAME_OK);
        EXPECT(compare_as(&wrong, format, padding, i / 12 & 1, i / 12 & 2) ==
               GOLDFRAME_DIFFERENT);
        EXPECT(result.differing_pixels == 1 &&
               strstr(result.message, "1 level at 5,2"));
    }
}

static void try_tolerances(void)
{
    canvas image;
    const goldframe_frame frame = paint(&image, 7);
    image.rgba[2][5][3] = 200;
    const goldframe_options passing[] = {
        {.ignore_alpha = true},
        {.allowed_pixels = 1},
        {.allowed_percent = 0.40},
        {.metric = GOLDFRAME_EXACT, .threshold = 55},
        {.ignored = &(goldframe_region){5, 2, 1, 1}, .ignored_count = 1}};
    for (size_t i = 0; i < sizeof passing / sizeof *passing; i++)
        EXPECT(compare(frame, passing[i]) == GOLDFRAME_OK);
    EXPECT(compare(frame, (goldframe_options){.allowed_percent = 0.39}) ==
           GOLDFRAME_DIFFERENT);
    EXPECT(compare(frame, (goldframe_options){.metric = GOLDFRAME_EXACT,
                                              .threshold = 54}) ==
           GOLDFRAME_DIFFERENT);
}

static void *try_metrics(void *unused)
{
    canvas image;
    for (goldframe_metric metric = 0; metric <= GOLDFRAME_SSIM; metric++) {
        const goldframe_options options = {.metric = metric};
        EXPECT(compare(paint(&image, 7), options) == GOLDFRAME_OK);
        EXPECT(compare(paint(&image, 255), options) == GOLDFRAME_DIFFERENT);
        EXPECT(goldframe_write_report(NULL, NULL) == GOLDFRAME_OK);
    }
    return unused;
}

/* With the stack that the header asks for. */
static void run_on_small_stack(void *(*body)(void *))
{
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 512 << 10);
    EXPECT(pthread_create(&thread, &attributes, body, NULL) == 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}

static void try_mistakes(void)
{
    canvas image;
    const goldframe_frame good = paint(&image, 7);
    EXPECT(goldframe_write_report(&(goldframe_options){.results = "none"},
                                  NULL) == GOLDFRAME_ERROR);
    const char *const names[] = {NULL,   "",     "../a", "/a",
                                 "a//b", "a/.b", "\xFF"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        EXPECT(goldframe_compare(names[i], &good, NULL, NULL) ==
               GOLDFRAME_ERROR);
    const goldframe_frame frames[] = {
        {.width = 1, .height = 1},
        {.pixels = &image, .width = -1, .height = 1},
        {.pixels = &image,
         .width = WIDTH,
         .height = HEIGHT,
         .stride_bytes = WIDTH},
        {.pixels = &image,
         .width = 1,
         .height = 1,
         .format = (goldframe_format)4}};
    for (size_t i = 0; i < sizeof frames / sizeof *frames; i++)
        EXPECT(compare(frames[i], (goldframe_options){0}) == GOLDFRAME_ERROR &&
               strstr(result.message, "the frame"));
    const goldframe_options options[] = {
        {.metric = (goldframe_metric)5},
        {.threshold = -1},
        {.metric = GOLDFRAME_SSIM, .threshold = 2},
        {.allowed_percent = 101},
        {.ignored_count = 1},
        {.ignored = &(goldframe_region){0, 0, WIDTH, HEIGHT},
         .ignored_count = 1},
        {.results = "reference_images/results"},
        {.results = "calls"}};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        EXPECT(compare(good, options[i]) == GOLDFRAME_ERROR);
    EXPECT(goldframe_compare("a", NULL, NULL, NULL) == GOLDFRAME_ERROR);
}

static void *compare_several(void *name)
{
    for (int i = 0; i < 4; i++) {
        canvas image;
        const goldframe_frame frame = paint(&image, i);
        char own[64];
        snprintf(own, sizeof own, "%s/%d", (const char *)name, i);
        EXPECT(goldframe_compare(own, &frame, NULL, NULL) == GOLDFRAME_MISSING);
        EXPECT(goldframe_compare("shared", &frame, NULL, NULL) ==
               GOLDFRAME_MISSING);
    }
    EXPECT(goldframe_write_report(NULL, NULL) == GOLDFRAME_OK);
    return NULL;
}

int main(int argc, char **argv)
{
    EXPECT(argc >= 2);
    if (strcmp(argv[1], "uses") == 0) {
        try_layouts();
        try_tolerances();
        run_on_small_stack(try_metrics);
        try_mistakes();
    } else if (strcmp(argv[1], "threads") == 0) {
        pthread_t threads[2];
        for (int i = 0; i < 2; i++)
            EXPECT(pthread_create(&threads[i], NULL, compare_several,
                                  argv[2 + i]) == 0);
        for (int i = 0; i < 2; i++)
            pthread_join(threads[i], NULL);
    } else { /* the job is a level of blue */
        canvas image;
        return (int)compare(paint(&image, (int)strtol(argv[1], NULL, 10)),
                            (goldframe_options){0});
    }
    return 0;
}
