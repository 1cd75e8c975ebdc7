/* expect.h: what the programs here share. They say nothing unless they fail. */
#ifndef GF_TESTS_LIBRARY_EXPECT_H
#define GF_TESTS_LIBRARY_EXPECT_H

#include <goldframe.h>

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition)                                                      \
    ((condition)                                                               \
         ? (void)0                                                             \
         : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), abort()))

enum { WIDTH = 21, HEIGHT = 12 };

typedef struct {
    uint8_t rgba[HEIGHT][WIDTH][4];
} canvas;

/* Red is 10 x, and green is 20 y. */
static inline goldframe_frame paint(canvas *on, int blue)
{
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            memcpy(on->rgba[y][x],
                   (uint8_t[]){(uint8_t)(10 * x), (uint8_t)(20 * y),
                               (uint8_t)blue, 255},
                   4);
    }
    return (goldframe_frame){.pixels = on, .width = WIDTH, .height = HEIGHT};
}

#endif
