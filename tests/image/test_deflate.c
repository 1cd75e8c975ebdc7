#include "image/deflate.h"
#include "support/test.h"

#include <alloca.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 200000 };

static uint8_t bytes[MOST], packed[2 * MOST], scratch[GF_DEFLATE_SCRATCH_BYTES];

/* ISA-L's state is on the stack, which this moves by steps of 64 kB. */
__attribute__((noinline)) static size_t deflate_lower(size_t size, size_t steps)
{
    volatile uint8_t *gap = alloca((steps << 16) + 1);
    *gap = 0;
    return *gap +
           gf_deflate(&(gf_deflate_desc){bytes, size, GF_DEFLATE_ZLIB, scratch,
                                         packed, sizeof packed});
}

/* An entry in the wrong place of the hash table changes the bytes only once in
 * thousands of addresses, so the table is compared too. */
TEST(equal_input_gives_equal_bytes_at_any_address)
{
    static uint8_t first_scratch[sizeof scratch];
    for (size_t size = 2; size < 400; size += size < 40 ? 1 : 20) {
        uint8_t first[400];
        for (size_t i = 0; i < size; i++)
            bytes[i] = i % 25 ? 0 : 4;
        const size_t length = deflate_lower(size, 0);
        memcpy(first, packed, length);
        memcpy(first_scratch, scratch, sizeof scratch);
        for (size_t steps = 1; steps < 64; steps++) {
            ck_assert_uint_eq(deflate_lower(size, steps), length);
            ck_assert_mem_eq(packed, first, length);
            ck_assert(!memcmp(scratch, first_scratch, sizeof scratch));
        }
    }
}

static const size_t sizes[] = {2, 3, 8, 9, 17, 300, 70000, MOST};

TEST_LOOP(noise_comes_back_whole_or_is_said_not_to_fit, GF_COUNT(sizes))
{
    static uint8_t unpacked[MOST];
    const size_t size = sizes[_i];
    unsigned seed = 1;
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)rand_r(&seed);
    const size_t length = deflate_lower(size, 0);
    ck_assert_uint_le(length, size + size / 100 + 32);
    struct libdeflate_decompressor *reader = libdeflate_alloc_decompressor();
    ck_assert_int_eq(libdeflate_zlib_decompress(reader, packed, length,
                                                unpacked, size, NULL),
                     LIBDEFLATE_SUCCESS);
    libdeflate_free_decompressor(reader);
    ck_assert_mem_eq(unpacked, bytes, size);

    memset(packed, 7, sizeof packed);
    ck_assert_uint_eq(gf_deflate(&(gf_deflate_desc){
                          bytes, size, GF_DEFLATE_ZLIB, scratch, packed, size}),
                      0);
    ck_assert_uint_eq(packed[size], 7);
}
