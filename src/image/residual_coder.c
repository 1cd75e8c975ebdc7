#include "image/residual_coder.h"

enum {
    GROUP = 8,
    GROUPS = 4,
    BLOCK = GROUP * GROUPS,
    ALL_GROUPS = 15,
    MIN_REPEAT = 3
};

/* A length is a symbol, and then extra bits (RFC 1951, 3.2.5). */
static int repeat_symbol(size_t length, gf_code *extra)
{
    const uint32_t excess = (uint32_t)length - MIN_REPEAT;
    *extra = (gf_code){0};
    if (length == GF_MAX_REPEAT)
        return GF_HUFFMAN_SYMBOLS - 1;
    while (excess >> extra->length >= 8)
        extra->length++;
    extra->bits = excess & ((1U << extra->length) - 1);
    return (int)(GF_HUFFMAN_END + 1 + 4 * extra->length +
                 (excess >> extra->length));
}

/* Rows are either counted, or written. */
typedef struct {
    uint32_t *counts;
    const gf_residual_coder *coder;
    gf_bit_writer out;
} sink;

GF_INLINE void put_byte(sink *to, uint8_t byte)
{
    if (to->counts)
        to->counts[byte]++;
    else
        gf_bits_put(&to->out, to->coder->codes[byte].bits,
                    to->coder->codes[byte].length);
}

GF_INLINE void put_four_bytes(sink *to, const uint8_t *bytes)
{
    uint64_t bits = 0, length = 0;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        if (to->counts) {
            to->counts[bytes[i]]++;
        } else {
            bits |= (uint64_t)to->coder->codes[bytes[i]].bits << length;
            length += to->coder->codes[bytes[i]].length;
        }
    }
    if (length > GF_BITS_PER_WRITE) {
        gf_bits_put(&to->out, bits & 0xFF, 8);
        bits >>= 8;
        length -= 8;
    }
    if (!to->counts)
        gf_bits_put(&to->out, bits, length);
}

/* Repeats the byte before, which is a zero; `length` is 0 or at least 3. */
GF_INLINE void put_repeats(sink *to, size_t length)
{
    while (length > 0) {
        const size_t part = length <= GF_MAX_REPEAT
                                ? length
                                : GF_MIN(length - MIN_REPEAT, GF_MAX_REPEAT);
        gf_code extra;
        if (to->counts)
            to->counts[repeat_symbol(part, &extra)]++;
        else
            gf_bits_put(&to->out, to->coder->repeats[part].bits,
                        to->coder->repeats[part].length);
        length -= part;
    }
}

/* A bit for each group that is all zeros, and follows a zero. */
GF_INLINE unsigned find_repeats(const uint8_t *block)
{
    unsigned repeats = 0;
    for (int i = 0; i < GROUPS; i++, block += GROUP) {
        uint64_t group;
        memcpy(&group, block, GROUP);
        repeats |= (unsigned)((group | block[-1]) == 0) << i;
    }
    return repeats;
}

/* Groups that adjoin make one repeat, which the first of them writes. */
GF_INLINE size_t repeat_at(unsigned repeats, int group)
{
    return repeats << 1 >> group & 1
               ? 0
               : GROUP * (size_t)__builtin_ctz(~(repeats >> group));
}

GF_INLINE void put_block(sink *to, const uint8_t *block, unsigned repeats)
{
    for (int i = 0; i < GROUPS; i++, block += GROUP) {
        if (repeats >> i & 1) {
            put_repeats(to, repeat_at(repeats, i));
        } else {
            put_four_bytes(to, block);
            put_four_bytes(to, block + 4);
        }
    }
}

/* Continues a row from `i`, with `waiting` bytes of repeats not yet written. */
GF_INLINE void put_rest(sink *to, const uint8_t *row, size_t size, size_t i,
                        size_t waiting)
{
    for (; i + BLOCK <= size; i += BLOCK) {
        const unsigned repeats = find_repeats(row + i);
        if (repeats != ALL_GROUPS) {
            put_repeats(to, waiting);
            put_block(to, row + i, repeats);
        }
        waiting = repeats == ALL_GROUPS ? waiting + BLOCK : 0;
    }
    for (; waiting > 0 && i < size && row[i] == 0; i++)
        waiting++;
    put_repeats(to, waiting);
    for (; i < size; i++)
        put_byte(to, row[i]);
}

#ifdef __x86_64__
#include <immintrin.h>

#define LOAD(address) _mm256_loadu_si256((const __m256i *)(address))

GF_AVX2 GF_INLINE __m256i look_up(const uint8_t table[16], __m256i index)
{
    return _mm256_shuffle_epi8(
        _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table)),
        index);
}

/* Joins the codes of each group's bytes, in twos, fours and then eights.
 * Returns false if a byte is not near, or a group is too long for one write. */
GF_AVX2 GF_INLINE bool join_groups(const gf_residual_coder *coder,
                                   __m256i bytes, __m256i *bits,
                                   __m256i *lengths)
{
    /* Bytes that are not near get the top bit, which looks up a zero. */
    const __m256i index = _mm256_adds_epu8(
        _mm256_add_epi8(bytes, _mm256_set1_epi8(8)), _mm256_set1_epi8(0x70));
    const __m256i codes = look_up(coder->near_bits, index);
    const __m256i ones = look_up(coder->near_lengths, index);
    const __m256i zero = _mm256_setzero_si256(), low8 = _mm256_set1_epi16(0xFF);
    const __m256i low16 = _mm256_set1_epi32(0xFFFF),
                  low32 = _mm256_set1_epi64x(0xFFFFFFFF);
    const __m256i twos = _mm256_maddubs_epi16(ones, _mm256_set1_epi8(1));
    const __m256i fours = _mm256_madd_epi16(twos, _mm256_set1_epi16(1));
    *lengths = _mm256_sad_epu8(ones, zero);

    /* AVX2 cannot shift 16-bit lanes apart, so the first step multiplies. */
    __m256i joined = _mm256_mullo_epi16(
        _mm256_srli_epi16(codes, 8),
        _mm256_and_si256(look_up(coder->near_half_scales, index), low8));
    joined = _mm256_or_si256(_mm256_add_epi16(joined, joined),
                             _mm256_and_si256(codes, low8));
    joined = _mm256_or_si256(_mm256_and_si256(joined, low16),
                             _mm256_sllv_epi32(_mm256_srli_epi32(joined, 16),
                                               _mm256_and_si256(twos, low16)));
    *bits = _mm256_or_si256(_mm256_and_si256(joined, low32),
                            _mm256_sllv_epi64(_mm256_srli_epi64(joined, 32),
                                              _mm256_and_si256(fours, low32)));
    return !_mm256_movemask_epi8(_mm256_or_si256(
        _mm256_cmpeq_epi8(ones, zero),
        _mm256_cmpgt_epi8(*lengths, _mm256_set1_epi8(GF_BITS_PER_WRITE))));
}

GF_AVX2 GF_INLINE void put_groups(gf_bit_writer *out, __m256i bits,
                                  __m256i lengths)
{
    const __m256i pair_lengths =
        _mm256_add_epi64(lengths, _mm256_srli_si256(lengths, 8));
    const __m256i too_long =
        _mm256_cmpgt_epi32(pair_lengths, _mm256_set1_epi32(GF_BITS_PER_WRITE));
    if (!_mm256_movemask_epi8(too_long)) {
        bits = _mm256_or_si256(
            bits, _mm256_sllv_epi64(_mm256_srli_si256(bits, 8), lengths));
        gf_bits_put(out, (uint64_t)_mm256_extract_epi64(bits, 0),
                    (uint64_t)_mm256_extract_epi64(pair_lengths, 0));
        gf_bits_put(out, (uint64_t)_mm256_extract_epi64(bits, 2),
                    (uint64_t)_mm256_extract_epi64(pair_lengths, 2));
        return;
    }
    uint64_t each[2][GROUPS];
    _mm256_storeu_si256((__m256i *)each[0], bits);
    _mm256_storeu_si256((__m256i *)each[1], lengths);
#pragma GCC unroll 4
    for (int i = 0; i < GROUPS; i++)
        gf_bits_put(out, each[0][i], each[1][i]);
}

GF_AVX2 static void put_row_avx2(const gf_residual_coder *restrict coder,
                                 const uint8_t *row, size_t size,
                                 gf_bit_writer *out)
{
    sink to = {.coder = coder, .out = *out};
    put_byte(&to, row[0]);
    size_t i = 1, waiting = 0;
    for (; i + BLOCK <= size; i += BLOCK) {
        const __m256i bytes = LOAD(row + i);
        const __m256i repeating = _mm256_cmpeq_epi64(
            _mm256_or_si256(bytes, LOAD(row + i - 1)), _mm256_setzero_si256());
        const unsigned repeats =
            (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(repeating));
        if (repeats == ALL_GROUPS) {
            waiting += BLOCK;
            continue;
        }
        put_repeats(&to, waiting);
        waiting = 0;
        __m256i bits, lengths;
        if (join_groups(coder, bytes, &bits, &lengths))
            put_groups(
                &to.out,
                _mm256_blendv_epi8(bits, LOAD(coder->group_bits[repeats]),
                                   repeating),
                _mm256_blendv_epi8(lengths, LOAD(coder->group_lengths[repeats]),
                                   repeating));
        else
            put_block(&to, row + i, repeats);
    }
    put_rest(&to, row, size, i, waiting);
    *out = to.out;
}
#endif

void gf_residual_coder_put(const gf_residual_coder *coder, gf_cpu cpu,
                           const uint8_t *row, size_t row_bytes,
                           gf_bit_writer *out)
{
#ifdef __x86_64__
    if (cpu & GF_CPU_AVX2) {
        put_row_avx2(coder, row, row_bytes, out);
        return;
    }
#endif
    (void)cpu;
    sink to = {.coder = coder, .out = *out};
    put_byte(&to, row[0]);
    put_rest(&to, row, row_bytes, 1, 0);
    *out = to.out;
}

static void fill_tables(gf_residual_coder *coder)
{
    for (size_t length = MIN_REPEAT; length <= GF_MAX_REPEAT; length++) {
        gf_code extra;
        const gf_code symbol = coder->codes[repeat_symbol(length, &extra)];
        coder->repeats[length] =
            (gf_code){symbol.bits | extra.bits << symbol.length,
                      symbol.length + extra.length + 1};
    }
    for (unsigned i = 0; i < 16; i++) {
        const gf_code code = coder->codes[(uint8_t)(i - 8)];
        coder->near_bits[i] = (uint8_t)code.bits;
        coder->near_lengths[i] = code.length <= 8 ? (uint8_t)code.length : 0;
        coder->near_half_scales[i] = (uint8_t)(1 << code.length >> 1);
        for (int group = 0; group < GROUPS; group++) {
            coder->group_bits[i][group] =
                coder->repeats[repeat_at(i, group)].bits;
            coder->group_lengths[i][group] =
                coder->repeats[repeat_at(i, group)].length;
        }
    }
}

/* One long code sends a whole block down the slow path, so a near residual that
 * is not very rare is made to seem common enough for 8 bits. */
static void favour_near(uint32_t counts[GF_HUFFMAN_SYMBOLS])
{
    uint32_t total = 0;
    for (int i = 0; i < GF_HUFFMAN_SYMBOLS; i++)
        total += counts[i];
    for (int residual = -8; residual < 8; residual++) {
        uint32_t *count = &counts[(uint8_t)residual];
        if (*count > total / 1024)
            *count = GF_MAX(*count, total / 256);
    }
}

size_t gf_residual_coder_fit(gf_residual_coder *coder, const uint8_t *rows,
                             size_t row_bytes, size_t row_count)
{
    uint32_t counts[GF_HUFFMAN_SYMBOLS] = {0}, favoured[GF_HUFFMAN_SYMBOLS];
    sink to = {.counts = counts};
    for (size_t y = 0; y < row_count; y++, rows += row_bytes) {
        put_byte(&to, rows[0]);
        put_rest(&to, rows, row_bytes, 1, 0);
    }
    favour_near(memcpy(favoured, counts, sizeof counts));
    *coder = (gf_residual_coder){0};
    gf_huffman_build(favoured, coder->codes);
    fill_tables(coder);

    size_t bits = (size_t)4 * GF_HUFFMAN_SYMBOLS; /* the header */
    for (int i = 0; i < GF_HUFFMAN_SYMBOLS; i++) {
        const int extra_bits = i < 265 || i == 285 ? 0 : (i - 261) / 4;
        bits +=
            (size_t)counts[i] * (coder->codes[i].length +
                                 (uint32_t)(extra_bits + (i > GF_HUFFMAN_END)));
    }
    return bits / 8;
}
