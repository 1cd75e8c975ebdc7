#include "base/file.h"
#include "image/animation.h"
#include "support/apng.h"
#include "support/picture.h"

#include <string.h>

enum { NONE, BACKGROUND, PREVIOUS };
enum { SOURCE, OVER };

static const test_apng_frame frames[] = {
    {0, 0, 4, 1, 0xFF0000FF, NONE, SOURCE, {2, 60}},
    {1, 0, 2, 1, 0x0000FF80, PREVIOUS, OVER, {5, 0}},
    {2, 0, 1, 1, 0x00FF0080, BACKGROUND, SOURCE, {0, 7}},
    {2, 0, 2, 1, 0xFFFFFF40, NONE, OVER, {1, 1}},
    {0, 0, 4, 1, 0x102030FF, PREVIOUS, SOURCE, {1, 1}},
    {0, 0, 1, 1, 0x00000000, NONE, OVER, {1, 1}},
    {0, 0, 4, 1, 0x405060FF, BACKGROUND, SOURCE, {1, 1}},
    {3, 0, 1, 1, 0x708090FF, NONE, OVER, {1, 1}},
};

/* Worked out from the APNG specification. */
static const uint32_t shown[][4] = {
    {0xFF0000FF, 0xFF0000FF, 0xFF0000FF, 0xFF0000FF},
    {0xFF0000FF, 0x7F0080FF, 0x7F0080FF, 0xFF0000FF},
    {0xFF0000FF, 0xFF0000FF, 0x00FF0080, 0xFF0000FF},
    {0xFF0000FF, 0xFF0000FF, 0xFFFFFF40, 0xFF4040FF},
    {0x102030FF, 0x102030FF, 0x102030FF, 0x102030FF},
    {0xFF0000FF, 0xFF0000FF, 0xFFFFFF40, 0xFF4040FF},
    {0x405060FF, 0x405060FF, 0x405060FF, 0x405060FF},
    {0, 0, 0, 0x708090FF},
};

static gf_encoded load(test_apng_desc desc, gf_diags *diags)
{
    test_apng("a.png", desc);
    gf_blob blob;
    ck_assert(gf_file_read("a.png", 1 << 20, GF_NOWHERE, &blob, diags));
    const gf_encoded file = {.bytes = (uint8_t *)gf_arena_copy(
                                 test_arena(), (char *)blob.bytes, blob.size),
                             .size = blob.size,
                             .name = "a.png",
                             .diags = diags};
    gf_blob_clear(&blob);
    return file;
}

static void assert_frame(gf_animation *animation, size_t index)
{
    const gf_image *image = gf_animation_frame(animation, index, NULL);
    for (int i = 0; i < 16; i++)
        ck_assert_uint_eq(image->top_row[i],
                          shown[index][i / 4] >> (24 - i % 4 * 8) & 255);
}

TEST(frames_are_disposed_and_blended_in_any_order)
{
    const size_t count = GF_COUNT(frames);
    const gf_encoded file =
        load((test_apng_desc){frames, count, 3, false}, NULL);
    gf_animation *animation = gf_animation_open(&file);
    ck_assert_uint_eq(gf_animation_frame_count(animation), count);
    ck_assert_uint_eq(gf_animation_play_count(animation), 3);
    for (size_t i = 0; i < count * count; i++) {
        assert_frame(animation, i / count);
        assert_frame(animation, i % count);
    }
    static const gf_delay delays[] = {{1, 30}, {1, 20}, {0, 1}};
    for (size_t i = 0; i < GF_COUNT(delays); i++) {
        const gf_delay delay = gf_animation_delay(animation, i);
        ck_assert_mem_eq(&delay, &delays[i], sizeof delay);
    }
    gf_animation_close(animation);
}

TEST(one_frame_is_no_animation_unless_it_hides_the_default_image)
{
    gf_encoded file = load((test_apng_desc){frames, 1, 0, false}, NULL);
    ck_assert(!gf_image_is_animated(file.bytes, file.size));
    file = load((test_apng_desc){frames + 6, 2, 0, true}, NULL);
    ck_assert(gf_image_is_animated(file.bytes, file.size));
    gf_animation *animation = gf_animation_open(&file);
    ck_assert(!gf_animation_starts_with_default(animation));
    ck_assert_mem_eq(gf_animation_frame(animation, 0, NULL)->top_row + 8,
                     "\0\0\0\0\x70\x80\x90\xFF", 8);
    gf_animation_close(animation);
}

static bool plays(const gf_encoded *file)
{
    gf_animation *animation = gf_animation_open(file);
    const bool played =
        animation && gf_animation_frame(animation, 2, file->diags);
    gf_animation_close(animation);
    return played;
}

TEST(an_animation_that_is_cut_or_damaged_is_an_error)
{
    enum { END_BYTES = 12, AFTER_ACTL = 53 };
    gf_diags diags = {0};
    gf_encoded file = load((test_apng_desc){frames, 3, 0, false}, &diags);
    file.size -= END_BYTES;
    ck_assert(plays(&file));
    while (--file.size >= AFTER_ACTL) {
        ck_assert(!plays(&file));
        ASSERT_CONTAINS(diags.items[diags.count - 1].message, "truncated");
    }
    const test_apng_frame outside[] = {
        frames[0], frames[1], {.x = 3, .width = 2, .height = 1}};
    file = load((test_apng_desc){outside, 3, 0, false}, &diags);
    ck_assert(!plays(&file));
    ASSERT_CONTAINS(diags.items[diags.count - 1].message, "invalid fcTL");
    gf_diags_clear(&diags);
}
