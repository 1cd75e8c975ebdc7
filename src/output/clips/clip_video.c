/* The formats that take YUV planes: MP4, WebM and Y4M. */
#include "base/text.h"
#include "output/clips/clip_format.h"

#include <endian.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#define FRAME_MARK "FRAME\n"

static bool encode_planes(const gf_sink *sink, gf_frame *frame,
                          gf_packet *packet, gf_diags *diags)
{
    const gf_clip *clip = (const gf_clip *)sink;
    const size_t mark_bytes =
        clip->desc.destination->kind == GF_OUT_Y4M ? strlen(FRAME_MARK) : 0;
    uint8_t *bytes = gf_packet_reserve(
        packet, mark_bytes + gf_yuv_bytes(clip->layout), diags);
    if (bytes)
        gf_yuv_convert(gf_cpu_detect(), &frame->image, clip->layout,
                       mempcpy(bytes, FRAME_MARK, mark_bytes));
    return bytes != NULL;
}

static void use_planes(gf_clip *clip, gf_yuv_layout layout, gf_diags *diags)
{
    clip->sink.encode = encode_planes;
    clip->layout = layout;
    if (clip->desc.alpha && !layout.alpha) {
        gf_error(diags, GF_DIAG_WARNING, GF_NOWHERE,
                 "'%s' cannot hold alpha, so its frames are laid over black",
                 clip->desc.destination->path);
        gf_hint(diags, "WebM, MOV, WebP and APNG keep it");
    }
}

bool gf_clip_open_mp4(gf_clip *clip, gf_diags *diags)
{
    /* Browsers play only 4:2:0, in which H.264 has no odd sizes. */
    const gf_size size = clip->desc.size;
    const gf_size even = {size.width + size.width % 2,
                          size.height + size.height % 2};
    use_planes(clip, (gf_yuv_layout){.size = even}, diags);
    clip->sink.finish = gf_clip_finish_boxes;
    if (size.width % 2 || size.height % 2)
        gf_error(diags, GF_DIAG_WARNING, GF_NOWHERE,
                 "MP4 needs an even size, so '%s' is %dx%d, with the edge "
                 "repeated",
                 clip->desc.destination->path, even.width, even.height);
    /* x264 keeps the CPUs busy only with half as many threads again. */
    return gf_clip_prepare_sound(clip, diags) &&
           gf_clip_start_ffmpeg(
               clip, "yuv420p", even, diags,
               GF_CLIP_COLOR_TAGS
               " -c:v libx264 -preset %s -crf %d -threads %d "
               "-c:a aac -aac_coder fast -b:a %dk -movflags +faststart -f mp4",
               clip->desc.effort == GF_PNG_COMPACT ? "slower" : "veryfast",
               38 - clip->desc.quality / 4, clip->desc.threads * 3 / 2,
               32 + clip->desc.quality * 2);
}

/* The Segment holds all but the file's header, and ffmpeg gives it a size of 7
 * bytes. Sets errno on failure. */
static bool grow_segment(int fd, size_t extra_bytes)
{
    static const char start[] = "\x18\x53\x80\x67\x01";
    enum { ID_BYTES = 4 };
    uint8_t head[64];
    uint64_t size = 0;
    errno = EBADMSG;
    uint8_t *segment =
        pread(fd, head, sizeof head, 0) == sizeof head
            ? memmem(head, sizeof head - sizeof size, start, strlen(start))
            : NULL;
    if (!segment)
        return false;
    memcpy(&size, segment + ID_BYTES, sizeof size);
    size = htobe64(be64toh(size) + extra_bytes);
    return pwrite(fd, &size, sizeof size, segment + ID_BYTES - head) ==
           sizeof size;
}

/* The mark is a Void element at the end of the Segment. */
static bool finish_webm(gf_sink *sink, gf_diags *diags)
{
    static const char mark[] = "\xEC\x9F" GF_CLIP_BLANK_SEAL;
    gf_clip *clip = (gf_clip *)sink;
    if (!gf_clip_await_ffmpeg(clip, diags))
        return false;
    if (grow_segment(clip->file.fd, sizeof mark - 1))
        return gf_clip_finish_marked(clip, mark, sizeof mark - 1, diags);
    gf_error_errno(diags, GF_NOWHERE, "write", clip->file.path);
    return false;
}

bool gf_clip_open_webm(gf_clip *clip, gf_diags *diags)
{
    const gf_clip_desc *desc = &clip->desc;
    use_planes(clip, (gf_yuv_layout){desc->size, desc->alpha}, diags);
    clip->sink.finish = finish_webm;
    /* Real-time mode would be faster still, but makes still areas flicker.
     * At one rate factor, slow settings give more quality, not fewer bytes. */
    const bool compact = desc->effort == GF_PNG_COMPACT;
    return gf_clip_prepare_sound(clip, diags) &&
           gf_clip_start_ffmpeg(
               clip, desc->alpha ? "yuva420p" : "yuv420p", desc->size, diags,
               GF_CLIP_COLOR_TAGS
               " -c:v libvpx-vp9 -b:v 0 -crf %d -deadline good -cpu-used "
               "%d -row-mt 1 -threads %d -c:a libopus -b:a %dk -f webm",
               (compact ? 58 : 56) - desc->quality * 2 / 5, compact ? 1 : 4,
               desc->threads, 24 + desc->quality * 13 / 10);
}

/* The header waits for the first frame, so a broken scene prints nothing. Some
 * readers limit its length, so it has the mark only where a later run needs
 * that. */
static bool append_y4m(gf_sink *sink, const gf_frame *frame,
                       const gf_packet *packet, gf_diags *diags)
{
    gf_clip *clip = (gf_clip *)sink;
    const gf_clip_desc *desc = &clip->desc;
    gf_text header = {0};
    if (frame->position == 0)
        gf_text_format(&header,
                       "YUV4MPEG2 W%d H%d F%d:%d Ip A1:1 C420jpeg "
                       "XCOLORRANGE=LIMITED%s\n",
                       desc->size.width, desc->size.height, desc->fps.numerator,
                       desc->fps.denominator,
                       desc->destination->named ? "" : " X" GF_CLIP_MARK);
    const bool written =
        gf_clip_write(clip, header.bytes, header.length, diags) &&
        gf_clip_write(clip, packet->bytes, packet->size, diags);
    gf_text_clear(&header);
    return written;
}

bool gf_clip_open_y4m(gf_clip *clip, gf_diags *diags)
{
    use_planes(clip, (gf_yuv_layout){.size = clip->desc.size}, diags);
    clip->sink.append = append_y4m;
    return true;
}
