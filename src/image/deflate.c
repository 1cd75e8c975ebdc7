#include "image/deflate.h"

enum { FIRST_BYTES = 8 };

size_t gf_deflate(const gf_deflate_desc *desc)
{
    struct isal_zstream stream;
    isal_deflate_init(&stream);
    stream.level = 1;
    stream.level_buf = desc->scratch;
    stream.level_buf_size = GF_DEFLATE_SCRATCH_BYTES;
    stream.gzip_flag =
        desc->framing == GF_DEFLATE_ZLIB ? IGZIP_ZLIB : IGZIP_DEFLATE;
    stream.next_in = (uint8_t *)desc->bytes;
    stream.next_out = desc->out;
    stream.avail_out = (uint32_t)desc->capacity;

    /* Starting with no history, ISA-L hashes the address of `stream` in place
     * of the data, so its output would vary from run to run. It has a separate
     * routine for 4 to 16 bytes, which starts a history soundly. */
    const uint32_t first = desc->size > FIRST_BYTES ? FIRST_BYTES : 1;
    stream.avail_in = first;
    stream.flush = SYNC_FLUSH;
    if (isal_deflate(&stream) != COMP_OK || !stream.avail_out)
        return 0;

    stream.avail_in = (uint32_t)desc->size - first;
    stream.end_of_stream = desc->framing != GF_DEFLATE_PART;
    stream.flush = stream.end_of_stream ? NO_FLUSH : SYNC_FLUSH;
    return isal_deflate(&stream) == COMP_OK && stream.avail_out
               ? stream.total_out
               : 0;
}
