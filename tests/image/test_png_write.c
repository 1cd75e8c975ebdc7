#include "base/random.h"
#include "image/decode_png.h"
#include "image/png_filter.h"
#include "image/png_write.h"
#include "image/residual_coder.h"
#include "support/bitmap.h"

#include <libdeflate.h>

static gf_image picture(int which)
{
    gf_image image = test_bitmap_clouds(701, 403, 300, 5);
    switch (which) {
    case 0:
        return test_bitmap_static(1, 1, GF_PIXEL_RGBA8, 1);
    case 1:
        return test_bitmap_static(333, 400, GF_PIXEL_RGBA8, 2);
    case 2:
        return test_bitmap_static(31, 17, GF_PIXEL_RGBA16, 3);
    case 3:
        return test_bitmap(3, 5000, 0x11223344);
    case 4:
        return test_bitmap_static(120000, 3, GF_PIXEL_RGBA8, 4);
    case 5: /* a pattern, which takes a search */
        for (int i = 0; i < 700 * 400; i += 7)
            test_bitmap_fill(&image, i % 700, i / 700, 1, 1,
                             i % 3 ? 0xFF0000FF : 0x00FFFFFF);
        break;
    case 6:
        gf_image_flip(&image);
        test_bitmap_fill(&image, 100, 100, 500, 200, 0x808080FF);
        break;
    default:
        return image;
    }
    image.opaque = true;
    return image;
}

enum { PICTURES = 8 };

static void assert_decodes_to(gf_png_bytes png, const gf_image *image)
{
    gf_diags diags = {0};
    gf_image read = {0};
    ck_assert(gf_decode_png_with_libpng(
        &(gf_encoded){png.bytes, png.size, "a.png", GF_NOWHERE, &diags, false},
        &read));
    ck_assert(test_bitmap_equal(&read, image));
    gf_image_clear(&read);
}

static gf_png_bytes encode(gf_png_encoder *encoder, const gf_image *image,
                           gf_png_desc desc)
{
    gf_png_bytes png;
    ck_assert(gf_png_encode(encoder, image, &desc, &png, &(gf_diags){0}));
    return png;
}

TEST_LOOP(libpng_reads_back_what_was_written, PICTURES)
{
    const gf_image image = picture(_i);
    gf_png_encoder *encoder = gf_png_encoder_create();
    const gf_png_bytes fast = encode(encoder, &image, (gf_png_desc){0});
    assert_decodes_to(fast, &image);
    ck_assert_mem_eq(fast.stream - 4, "IDAT", 4);
    ck_assert_uint_eq(gf_png_get32(fast.stream - 8), fast.stream_size);
    const gf_png_bytes compact =
        encode(encoder, &image, (gf_png_desc){.effort = GF_PNG_COMPACT});
    assert_decodes_to(compact, &image);
    /* The frames of an APNG share one header. */
    ck_assert_int_eq(compact.bytes[25],
                     image.opaque ? GF_PNG_RGB : GF_PNG_RGBA);
    if (_i >= 5)
        ck_assert_uint_lt(compact.size, fast.size);
    gf_png_encoder_destroy(encoder);
}

TEST_LOOP(the_bytes_depend_on_neither_threads_nor_our_vector_code, PICTURES)
{
    const gf_image image = picture(_i);
    gf_png_encoder *first = gf_png_encoder_create(),
                   *second = gf_png_encoder_create();
    const gf_png_bytes a =
        encode(first, &image, (gf_png_desc){.unused_cpu = GF_CPU_AVX2});
    const gf_png_bytes b = encode(second, &image, (gf_png_desc){.threads = 3});
    ck_assert_uint_eq(a.size, b.size);
    ck_assert(memcmp(a.bytes, b.bytes, a.size) == 0);
    gf_png_encoder_destroy(first);
    gf_png_encoder_destroy(second);
}

TEST_LOOP(vector_filters_equal_scalar, GF_PNG_FILTER_COUNT * 4)
{
    gf_image image = test_bitmap_static(
        77, 40, _i & 1 ? GF_PIXEL_RGBA16 : GF_PIXEL_RGBA8, _i);
    image.opaque = _i & 2;
    for (int i = 0; i < 20 * image.stride_bytes; i++)
        image.top_row[i] &= 0x83; /* for ties */
    uint8_t scratch[2][2048], rows[2][1024];
    ck_assert_uint_le(gf_png_filterer_bytes(&image), sizeof scratch[0]);
    gf_png_filterer scalar =
        gf_png_filterer_start(&image, GF_CPU_SCALAR, scratch[0]);
    gf_png_filterer vector =
        gf_png_filterer_start(&image, gf_cpu_detect(), scratch[1]);
    for (int y = 0; y < image.height; y++) {
        gf_png_filter_row(&scalar, y, _i / 4, rows[0]);
        gf_png_filter_row(&vector, y, _i / 4, rows[1]);
        ck_assert_mem_eq(rows[0], rows[1], gf_png_row_bytes(&image));
    }
}

static void fill_residuals(uint8_t *row, size_t size, uint64_t seed)
{
    const unsigned spread = 1U << seed % 9,
                   sparseness = 1U << gf_random_bits(seed, 0) % 11;
    for (size_t i = 0; i < size; i++) {
        const uint64_t bits = gf_random_bits(seed, i + 1);
        row[i] = (bits >> 32) % sparseness ? 0 : bits % spread - spread / 2;
    }
}

TEST(codes_fitted_to_one_row_carry_any_other)
{
    enum { MAX = 1500 };
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    for (uint64_t seed = 0; seed < 600; seed++) {
        uint8_t row[MAX], back[MAX], streams[2][2 * MAX + 256];
        const size_t size = 1 + gf_random_bits(seed, 99) % MAX;
        gf_residual_coder coder;
        fill_residuals(row, size, seed % 2 ? seed : seed / 5);
        gf_residual_coder_fit(&coder, row, size, 1);
        fill_residuals(row, size, seed);
        size_t written = 0;
        for (int twin = 0; twin < 2; twin++) {
            gf_bit_writer out = {.next = streams[twin]};
            gf_huffman_begin_block(&out, coder.codes);
            gf_residual_coder_put(&coder,
                                  twin ? gf_cpu_detect() : GF_CPU_SCALAR, row,
                                  size, &out);
            gf_huffman_end_block(&out, coder.codes, true);
            written = out.next - streams[twin];
        }
        ck_assert(memcmp(streams[0], streams[1], written) == 0);
        ck_assert_int_eq(libdeflate_deflate_decompress(
                             inflater, streams[1], written, back, size, NULL),
                         LIBDEFLATE_SUCCESS);
        ck_assert(memcmp(back, row, size) == 0);
    }
    libdeflate_free_decompressor(inflater);
}

TEST(notes_are_found_by_keyword)
{
    const gf_png_note notes[] = {{"Renderer", "llvmpipe"}, {"Render", ""}};
    const gf_image image = picture(0);
    ck_assert(gf_png_write("a.png", &image,
                           &(gf_png_desc){.notes = notes, .note_count = 2},
                           GF_WRITE_FAST, &(gf_diags){0}));
    ck_assert_str_eq(gf_png_read_note(test_arena(), "a.png", "Renderer"),
                     "llvmpipe");
    ck_assert_str_eq(gf_png_read_note(test_arena(), "a.png", "Render"), "");
    ck_assert_ptr_null(gf_png_read_note(test_arena(), "a.png", "Title"));
    ck_assert_ptr_null(gf_png_read_note(test_arena(), "b.png", "Renderer"));
    test_expect(0, "sed s/llvmpipe/llvmpine/ a.png >damaged.png");
    ck_assert_ptr_null(
        gf_png_read_note(test_arena(), "damaged.png", "Renderer"));
}
