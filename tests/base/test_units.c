#include "base/frame_pattern.h"
#include "base/units.h"
#include "support/test.h"

static const struct {
    const char *text;
    gf_rate rate;
} rates[] = {
    {"29.97", {30000, 1001}},
    {"29.970", {30000, 1001}},
    {"29.97002997", {30000, 1001}},
    {"23.976", {24000, 1001}},
    {"23.98", {24000, 1001}},
    {"59.94", {60000, 1001}},
    {"119.88", {120000, 1001}},
    {"2997/100", {2997, 100}},
    {"30.00", {30, 1}},
    {"29.975", {1199, 40}},
    {"59.9", {599, 10}},
    {"12.5", {25, 2}},
};

TEST_LOOP(only_a_rounded_ntsc_rate_stands_for_another, GF_COUNT(rates))
{
    gf_rate rate;
    ck_assert(gf_rate_parse(rates[_i].text, GF_NOWHERE, &rate, NULL));
    ck_assert_int_eq(rate.numerator, rates[_i].rate.numerator);
    ck_assert_int_eq(rate.denominator, rates[_i].rate.denominator);
}

/* Each with the name of frame 7, if it is a pattern. */
static const char *const patterns[][2] = {
    {"f%04d.png", "f0007.png"},
    {"%d.png", "7.png"},
    {"%3d.png", "007.png"},
    {"50%%_%d%%.png", "50%_7%.png"},
    {"a%%b/my%20dog%02d.png", "a%%b/my%20dog07.png"},
    {"take%02d/a.png", "take07/a.png"},
    {"my%20dog.png"},
    {"a%2db.png"},
    {"100%done.png"},
    {"%%d.png"},
    {"a%"},
};

TEST_LOOP(a_percent_sign_is_not_always_a_number, GF_COUNT(patterns))
{
    const char *const *row = patterns[_i];
    gf_frame_pattern pattern;
    ck_assert(gf_frame_pattern_parse(test_arena(), row[0], &pattern) ==
              !!row[1]);
    if (!row[1])
        return;
    ck_assert_str_eq(gf_frame_pattern_path(test_arena(), &pattern, 7), row[1]);
    ck_assert_int_eq(gf_frame_pattern_number(&pattern, row[1]), 7);
}
