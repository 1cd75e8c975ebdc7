/* --max-size. */
#include "base/file.h"
#include "output/fixtures.h"
#include "output/jobs/ladder.h"

#define NOISE RENDER "noise.frag --size 160x96 --fps 30 --duration 0.2 "

/* Bytes grow with the pixels, the frames and the quality. */
typedef struct {
    double limit;
    gf_encoding found;
    int attempts;
} model;

static double bytes_of(const gf_encoding *encoding)
{
    return (double)encoding->size.width * encoding->size.height *
           encoding->quality / encoding->step;
}

static gf_fit attempt(void *context, const gf_encoding *encoding)
{
    model *self = context;
    self->attempts++;
    if (bytes_of(encoding) > self->limit)
        return GF_TOO_LARGE;
    self->found = *encoding;
    return GF_FITS;
}

TEST(the_search_uses_most_of_any_limit_in_a_few_attempts)
{
    const gf_encoding best = {{1280, 720}, 1, {30, 1}, 80};
    int last_width = 1280;
    for (int thousandths = 1000; thousandths > 1; thousandths--) {
        model self = {.limit = bytes_of(&best) * thousandths / 1000};
        ck_assert_int_eq(gf_ladder_search(&(gf_ladder_desc){best, true, true,
                                                            attempt, &self}),
                         GF_FITS);
        const gf_encoding *found = &self.found;
        ck_assert(bytes_of(found) > 0.8 * self.limit);
        ck_assert_int_le(self.attempts, 11);
        ck_assert_int_le(found->size.width, last_width);
        ck_assert(thousandths < 500 || found->size.width == 1280);
        ck_assert(found->fps.numerator * found->step ==
                  30 * found->fps.denominator);
        last_width = found->size.width;
    }
}

static const char *const outputs[] = {"a.mp4", "a.apng"};

TEST_LOOP(a_clip_is_made_to_fit_and_keeps_its_length, GF_COUNT(outputs))
{
    write_noise();
    const char *name = outputs[_i];
    test_expect(0, NOISE "-o %s", name);
    const uint64_t limit = gf_file_size(name) / 5;
    test_expect(0, NOISE "-o %s --max-size %ju", name, (uintmax_t)limit);
    ck_assert(gf_file_size(name) <= limit && gf_file_size(name) > limit / 3);
    ck_assert_str_eq(test_expect(0,
                                 "ffprobe -v error -show_entries "
                                 "packet=duration_time -of csv=p=0 %s | "
                                 "awk '{s += $1} END {printf \"%%.2f\", s}'",
                                 name)
                         .out,
                     "0.20");
}

TEST(a_file_that_fits_is_as_it_would_have_been)
{
    write_noise();
    test_expect(0, NOISE "-o a.mp4 && " NOISE
                         "-o b.mp4 --max-size 1.5MiB && cmp a.mp4 b.mp4");
}

TEST(a_still_or_a_sheet_is_made_to_fit)
{
    write_noise();
    ASSERT_CONTAINS(
        test_expect(0, RENDER "noise.frag --size 160x96 -o a.jpg --max-size 6k")
            .out,
        "160x96, quality");
    test_expect(0, NOISE "--sheet -o a.png --max-size 60K");
    ck_assert(gf_file_size("a.jpg") <= 6000 && gf_file_size("a.png") <= 60000);
    ck_assert_int_gt(test_picture("a.png")->width, 64);
}

TEST(when_nothing_fits_the_earlier_file_is_untouched)
{
    write_noise();
    test_write("out/a.apng", "earlier");
    ASSERT_CONTAINS(test_expect(2, NOISE "-o out/a.apng --max-size 100").err,
                    "even as 64x38 at 10 fps");
    ck_assert_str_eq(test_read("out/a.apng"), "earlier");
    ck_assert_str_eq(names_in("out"), "a.apng ");
    static const char *const mistakes[] = {
        "-o a.gif --max-size 0",   "-o a.gif --max-size 2X",
        "-o a.gif --max-size -1",  "-o a.gif --max-size 0x10",
        "-o frames --max-size 1M", "-o - --max-size 1M"};
    for (size_t i = 0; i < GF_COUNT(mistakes); i++)
        test_expect(2, NOISE "%s", mistakes[i]);
}
