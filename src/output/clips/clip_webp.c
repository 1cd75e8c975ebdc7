/* Animated WebP, a frame at a time: ffmpeg's libwebp_anim encoder would keep
 * the whole clip in memory. */
#include "output/clips/clip_format.h"

#include <endian.h>
#include <string.h>
#include <unistd.h>

/* Browsers stretch a delay of 10 ms or less to 100 ms. */
enum { MOST_FPS = 90, TICKS_A_SECOND = 1000, MOST_DELAY = 0xFFFFFF };
enum { MAX_SIDE = 16383, RIFF_HEAD_BYTES = 12, DO_NOT_BLEND = 2 << 24 };

/* The start of an ANMF chunk; other chunks share the first two members. */
typedef struct {
    char type[4];
    uint32_t size;
    uint8_t rectangle[12];
    uint32_t delay_and_flags;
} frame_chunk;

/* libwebp takes ARGB words. */
static bool encode_words(const gf_sink *sink, gf_frame *frame,
                         gf_packet *packet, gf_diags *diags)
{
    (void)sink;
    const gf_image *image = &frame->image;
    const size_t width = (size_t)image->width;
    uint8_t *out =
        gf_packet_reserve(packet, 4 * width * (size_t)image->height, diags);
    for (int y = 0; out && y < image->height; y++) {
        const uint8_t *pixel = gf_image_row(image, y);
        for (size_t x = 0; x < width; x++, pixel += 4, out += 4) {
            uint32_t word;
            memcpy(&word, pixel, 4);
            word = be32toh(word);
            word = htole32(word >> 8 | word << 24);
            memcpy(out, &word, 4);
        }
    }
    return out != NULL;
}

/* ffmpeg has each frame blended over the last, which leaves trails wherever
 * there is alpha, and it guesses the last delay. Sets errno on failure. */
static bool patch_frames(const gf_clip *clip)
{
    size_t position = 0;
    frame_chunk chunk;
    ssize_t got = 0;
    for (off_t at = RIFF_HEAD_BYTES;
         (got = pread(clip->file.fd, &chunk, sizeof chunk, at)) == sizeof chunk;
         at += 8 + (off_t)((le32toh(chunk.size) + 1) & ~1U)) {
        if (memcmp(chunk.type, "ANMF", 4) != 0)
            continue;
        const long delay =
            gf_clip_delay(clip, position++, TICKS_A_SECOND, MOST_DELAY);
        chunk.delay_and_flags = htole32(DO_NOT_BLEND | (uint32_t)delay);
        if (pwrite(clip->file.fd, &chunk, sizeof chunk, at) != sizeof chunk)
            return false;
    }
    return got >= 0;
}

/* The mark is a chunk of our own. Some readers warn of it, so it is added only
 * where a later run needs it. */
static const char mark[] = "GFRM\x0E\0\0\0" GF_CLIP_MARK;

/* The size of the RIFF chunk leaves out its own 8 bytes. */
static bool grow_riff(const gf_clip *clip, size_t extra_bytes)
{
    const off_t end = lseek(clip->file.fd, 0, SEEK_END);
    const uint32_t size = htole32((uint32_t)((size_t)end + extra_bytes - 8));
    return end > 0 &&
           pwrite(clip->file.fd, &size, sizeof size, 4) == sizeof size;
}

static bool finish_webp(gf_sink *sink, gf_diags *diags)
{
    gf_clip *clip = (gf_clip *)sink;
    if (!gf_clip_await_ffmpeg(clip, diags))
        return false;
    const size_t mark_bytes =
        clip->desc.destination->named ? 0 : sizeof mark - 1;
    if (patch_frames(clip) && grow_riff(clip, mark_bytes))
        return gf_clip_finish_marked(clip, mark, mark_bytes, diags);
    gf_error_errno(diags, GF_NOWHERE, "write", clip->file.path);
    return false;
}

bool gf_clip_open_webp(gf_clip *clip, gf_diags *diags)
{
    const gf_clip_desc *desc = &clip->desc;
    if (desc->size.width > MAX_SIDE || desc->size.height > MAX_SIDE)
        return GF_FAIL(diags, GF_DIAG_LIMIT, GF_NOWHERE,
                       "WebP holds at most %d pixels a side", MAX_SIDE);
    gf_clip_limit_rate(clip, MOST_FPS, diags);
    clip->sink.encode = encode_words;
    clip->sink.finish = finish_webp;
    /* Without loss, libwebp's quality is how hard it tries. */
    const bool lossless = desc->quality == GF_BEST_QUALITY;
    return gf_clip_start_ffmpeg(
        clip, "bgra", desc->size, diags,
        "-c:v libwebp -lossless %d -quality %d -compression_level %d -loop 0 "
        "-f webp",
        lossless, lossless ? 25 : desc->quality,
        desc->effort == GF_PNG_COMPACT ? 6 : 2);
}
