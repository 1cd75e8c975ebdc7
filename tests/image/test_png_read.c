#include "base/random.h"
#include "image/png_format.h"
#include "image/png_unfilter.h"
#include "image/png_write.h"
#include "image/row_reader.h"
#include "support/bitmap.h"
#include "support/foreign_png.h"

#include <string.h>

enum { AFTER_HEADER = 33, END_BYTES = 12 };

static gf_blob read_file(const char *path)
{
    gf_blob blob;
    ck_assert(gf_file_read(path, GF_FILE_MAX_BYTES, GF_NOWHERE, &blob,
                           &(gf_diags){0}));
    return blob;
}

/* Returns the message and the hint. */
static const char *refusal(const void *bytes, size_t size)
{
    gf_diags diags = {0};
    gf_image image;
    ck_assert(
        !gf_image_decode(bytes, size, "a.png", GF_NOWHERE, &image, &diags));
    ck_assert_ptr_null(image.top_row);
    ck_assert_uint_eq(diags.count, 1);
    const gf_diag *error = diags.items;
    const char *text =
        test_format("%s; %s", error->message, error->hint ? error->hint : "");
    gf_diags_clear(&diags);
    ASSERT_CONTAINS(text, "'a.png'");
    return text;
}

static gf_blob small_file(void)
{
    const gf_image image = test_bitmap_clouds(9, 7, 4, 1);
    test_bitmap_save("a.png", &image);
    return read_file("a.png");
}

static void reseal_pixels(gf_blob *file)
{
    uint8_t *chunk = file->bytes + AFTER_HEADER;
    gf_png_close_chunk(chunk, "IDAT", gf_png_get32(chunk));
}

TEST_LOOP(the_stream_reads_each_filter_in_chunks_of_any_size, 5 * 2 * 2)
{
    const bool alpha = _i & 1;
    const gf_cpu cpu = _i & 2 ? gf_cpu_detect() : GF_CPU_SCALAR;
    gf_image image = alpha ? test_bitmap_static(203, 181, GF_PIXEL_RGBA8, _i)
                           : test_bitmap_clouds(301, 157, 9, _i);
    test_bitmap_fill(&image, 30, 10, 100, 50, 0x336699FF);
    test_foreign_png(
        "a.png", &image,
        (test_png_kind){.color_type =
                            alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB,
                        .filters = PNG_FILTER_NONE << _i / 4,
                        .chunk_bytes = 6 + (size_t)_i * _i * _i * 9});
    gf_blob file = read_file("a.png");
    gf_image shape;
    gf_png_stream *png = gf_png_stream_open(
        (gf_png_source){.bytes = file.bytes, .size = file.size}, cpu, &shape);
    ck_assert_ptr_nonnull(png);
    ck_assert_int_eq(shape.opaque, !alpha);
    const gf_image read = test_bitmap(shape.width, shape.height, 0);
    ck_assert(gf_png_stream_read(png, &read));
    ck_assert(test_bitmap_equal(&read, &image));
    gf_png_stream_close(png);
    gf_blob_clear(&file);
}

TEST(vector_unfiltering_equals_scalar)
{
    enum { WIDTH = 23 };
    uint8_t residuals[4 * WIDTH + GF_PNG_UNFILTER_MARGIN], above[4 * WIDTH];
    for (uint64_t seed = 0; seed < 4000; seed++) {
        /* Few values make ties, and runs of zeros take the short cut. */
        const int mask = (const int[]){255, 3, 0x83}[seed % 3];
        for (size_t i = 0; i < sizeof residuals; i++) {
            const uint64_t bits = gf_random_bits(seed, i);
            residuals[i] = seed % 7 < 3 && bits >> 59 ? 0 : bits & mask;
            above[i % sizeof above] = bits >> 8 & mask;
        }
        const gf_png_row row = {seed % 5, residuals, 1 + seed % WIDTH,
                                3 + seed % 2, above};
        uint8_t scalar[4 * WIDTH], vector[4 * WIDTH];
        gf_png_unfilter_row(GF_CPU_SCALAR, &row, scalar);
        gf_png_unfilter_row(gf_cpu_detect(), &row, vector);
        ck_assert_mem_eq(scalar, vector, 4 * row.width);
    }
}

TEST(a_file_cut_anywhere_is_called_truncated)
{
    gf_blob file = small_file();
    for (size_t size = 1; size < file.size - END_BYTES; size++)
        ASSERT_CONTAINS(refusal(file.bytes, size), "is truncated");
    gf_blob_clear(&file);
}

TEST_LOOP(a_file_that_lacks_only_its_end_has_all_its_pixels, 2)
{
    const gf_image image = test_bitmap_clouds(9, 7, 4, 1);
    test_foreign_png("a.png", &image,
                     (test_png_kind){.color_type = PNG_COLOR_TYPE_RGB,
                                     .interlaced = _i,
                                     .chunk_bytes = 6});
    ck_assert(gf_image_is_intact("a.png"));
    gf_blob file = read_file("a.png");
    for (size_t cut = 1; cut <= END_BYTES; cut++) {
        gf_image read;
        ck_assert(gf_image_decode(file.bytes, file.size - cut, "a.png",
                                  GF_NOWHERE, &read, NULL));
        ck_assert(test_bitmap_equal(&read, &image));
        gf_image_clear(&read);
    }
    for (size_t size = 1; size < file.size - END_BYTES; size++)
        ASSERT_CONTAINS(refusal(file.bytes, size), "is truncated");
    gf_blob_clear(&file);
    test_expect(0, "head -c -12 a.png >b.png && goldframe diff a.png b.png");
    ck_assert(!gf_image_is_intact("b.png"));
}

TEST(no_flipped_bit_goes_unnoticed)
{
    gf_blob file = small_file();
    for (size_t i = 0; i < file.size; i++) {
        file.bytes[i] ^= 1 << i % 8;
        const char *message = refusal(file.bytes, file.size);
        const bool in_pixels =
            i >= AFTER_HEADER + 8 && i < file.size - END_BYTES;
        if (in_pixels)
            ASSERT_CONTAINS(message, "bad checksum");
        file.bytes[i] ^= 1 << i % 8;
    }
    gf_blob_clear(&file);
}

TEST(a_bad_adler_under_a_good_crc_is_a_bad_checksum)
{
    gf_blob file = small_file();
    file.bytes[file.size - END_BYTES - 5] ^= 1;
    reseal_pixels(&file);
    ASSERT_CONTAINS(refusal(file.bytes, file.size), "bad checksum");
    gf_blob_clear(&file);
}

TEST(a_huge_size_is_refused_with_the_limit)
{
    gf_blob file = small_file();
    gf_png_put32(file.bytes + 16, 100000);
    gf_png_put32(file.bytes + 20, 100000);
    gf_png_close_chunk(file.bytes + 8, "IHDR", 13);
    ASSERT_CONTAINS(refusal(file.bytes, file.size),
                    "is 100000x100000; the limits");
    gf_blob_clear(&file);
}

TEST(other_files_are_named_for_what_they_are)
{
    static const char *const cases[][2] = {
        {"version https://git-lfs.github.com/spec/v1\noid sha256:12\n",
         "git lfs pull"},
        {"\x89PNG\n\x1A\n12345678", "line ends"},
        {"<!DOCTYPE html>", "web page"},
        {"GIF89a", "is a GIF"},
        {"hello", "not an image"},
        {"", "is empty"},
    };
    for (size_t i = 0; i < GF_COUNT(cases); i++)
        ASSERT_CONTAINS(refusal(cases[i][0], strlen(cases[i][0])), cases[i][1]);
}

/* libpng lets a file have more rows than its header says; the stream does not.
 */
TEST(rows_go_on_from_libpng_where_the_stream_gives_up)
{
    gf_image image = test_bitmap_clouds(9, 7, 4, 1);
    gf_blob file = small_file();
    gf_png_put32(file.bytes + 20, image.height = 6);
    gf_png_close_chunk(file.bytes + 8, "IHDR", 13);
    gf_diags diags = {0};
    ck_assert(
        gf_file_write("a.png", file.bytes, file.size, GF_WRITE_FAST, &diags));

    gf_row_reader reader;
    ck_assert(gf_row_reader_open(&reader, "a.png", &diags));
    gf_image read = test_bitmap(9, 6, 0), half = read;
    half.height = 3;
    ck_assert(gf_row_reader_next(&reader, &half, &diags));
    ck_assert_ptr_nonnull(reader.png);
    half.top_row = gf_image_row(&read, 3);
    ck_assert(gf_row_reader_next(&reader, &half, &diags));
    ck_assert_ptr_null(reader.png);
    ck_assert(test_bitmap_equal(&read, &image));
    gf_row_reader_close(&reader);
    gf_blob_clear(&file);
}
