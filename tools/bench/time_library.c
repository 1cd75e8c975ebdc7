/* usage: time_library NAME <PIXELS
 * Compares a 1920x1080 RGBA frame with its golden, and prints the status and
 * the seconds of that call, which is the process's first. */
#include "library/goldframe.h"

#include <stdint.h>
#include <stdio.h>
#include <time.h>

enum { WIDTH = 1920, HEIGHT = 1080 };

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

int main(int argc, char **argv)
{
    static uint32_t pixels[HEIGHT][WIDTH];
    if (argc != 2 || fread(pixels, sizeof pixels, 1, stdin) != 1)
        return 2;
    const goldframe_frame frame = {
        .pixels = pixels, .width = WIDTH, .height = HEIGHT};
    const double start = now();
    const goldframe_status status =
        goldframe_compare(argv[1], &frame, NULL, NULL);
    printf("%d %.6f\n", status, now() - start);
    return 0;
}
