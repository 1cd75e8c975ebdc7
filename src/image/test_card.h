/* test_card.h: pictures that stand in for one that was not given. */
#ifndef GF_IMAGE_TEST_CARD_H
#define GF_IMAGE_TEST_CARD_H

#include "image/image.h"

/* Fills a created RGBA8 image with an opaque landscape that bears the number
 * `which`, and shows when it is flipped, turned or stretched. It is the same on
 * every processor. */
void gf_test_card(gf_image *image, int which);

#endif
