/* Draws a frame, and compares it with its golden. */
#include <goldframe.h>

#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 160, HEIGHT = 90, RADIUS = 20 };

static uint8_t pixels[HEIGHT][WIDTH][4];

/* Row 0 is the bottom, as in OpenGL. */
static void draw(int sun_x)
{
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const bool in_sun =
                (x - sun_x) * (x - sun_x) + y * y < RADIUS * RADIUS;
            const uint8_t sun[] = {255, 220, 90, 255};
            const uint8_t sky[] = {(uint8_t)(240 - 2 * y), 120,
                                   (uint8_t)(70 + y), 255};
            memcpy(pixels[y][x], in_sun ? sun : sky, 4);
        }
    }
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: engine_test sunrise|sunset GOLDENS RESULTS\n", stderr);
        return 2;
    }
    const char *name = argv[1];
    draw(strcmp(name, "sunrise") == 0 ? 40 : 120);

    const goldframe_frame frame = {
        .pixels = pixels, .width = WIDTH, .height = HEIGHT, .bottom_up = true};
    const goldframe_options options = {.goldens = argv[2], .results = argv[3]};
    goldframe_result result;
    const goldframe_status status =
        goldframe_compare(name, &frame, &options, &result);
    printf("%s: %s\n", name, result.message);

    const goldframe_status reported = goldframe_write_report(&options, &result);
    printf("report: %s\n", result.message);
    return status != GOLDFRAME_OK || reported != GOLDFRAME_OK;
}
