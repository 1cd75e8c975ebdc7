#include "image/cube_lut.h"
#include "support/floats.h"

#include <string.h>

#define SEVEN "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n"

static bool decode(const char *text, gf_image *table, gf_diags *diags)
{
    return gf_cube_lut_decode((const uint8_t *)text, strlen(text), "a.cube",
                              table, diags);
}

TEST(a_table_is_read_as_editors_save_it)
{
    gf_diags diags = {0};
    gf_image table;
    ck_assert(decode(
        "\xEF\xBB\xBF# by hand\r\nTITLE \"a # b\"\r\n\r\nDOMAIN_MIN 0 0.0 0\r\n"
        "LUT_3D_INPUT_RANGE 0.0 1.0\r\n  LUT_3D_SIZE\t2 \r\n" SEVEN
        "-.5\t+2 1e2 # last",
        &table, &diags));
    ck_assert(table.width == 2 && table.height == 4);
    ASSERT_FLOATS(&table, 1, 2, 1, 0, 1, 1, 0);
    ASSERT_FLOATS(&table, 1, 3, -0.5, 2, 100, 1, 0);
    gf_image_clear(&table);
}

static const char *const mistakes[][2] = {
    {"", "a.cube:1:1: error: the LUT has neither"},
    {"LUT_3D_SIZE 2\n" SEVEN,
     "a.cube:8:6: error: the LUT is truncated: it ends after 7 of its 8"},
    {"LUT_3D_SIZE 2\n" SEVEN "1 1",
     "a.cube:9:4: error: this line needs 3 numbers"},
    {"LUT_3D_SIZE 2\n" SEVEN SEVEN,
     "a.cube:10:1: error: the table goes on past"},
    {"LUT_3D_SIZE 2\n0,5 0 0\n", "a.cube:2:1: error: expected a finite number"},
    {"LUT_3D_SIZE 2\n0 nan 0\n", "a.cube:2:3: error: expected a finite number"},
    {"LUT_3D_SIZE 2\n0 0 0 1\n", "a.cube:2:7: error: this line takes only 3"},
    {"LUT_3D_SIZE 257\n", "from 2 to 256"},
    {"0 0 0\n", "must come before the table"},
    {"LUT_1D_SIZE 2\nLUT_3D_SIZE 2\n",
     "a.cube:2:1: error: a LUT can hold only one table"},
    {"DOMAIN_MAX 4 4 4\n", "whose input runs from 0 to 1"},
    {"LUT_SIZE 2\n", "a keyword of a .cube LUT"},
};

TEST_LOOP(a_mistake_is_located, GF_COUNT(mistakes))
{
    gf_diags diags = {0};
    gf_image table;
    ck_assert(!decode(mistakes[_i][0], &table, &diags));
    ASSERT_CONTAINS(gf_diags_text(test_arena(), &diags), mistakes[_i][1]);
    gf_diags_clear(&diags);
}
