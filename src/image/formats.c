#include "image/formats.h"

#include "base/path.h"
#include "image/codecs/codecs.h"
#include "image/decode_jpeg.h"
#include "image/decode_png.h"
#include "image/png_format.h"

#include <string.h>

gf_decoder *gf_decoder_for(const gf_encoded *file)
{
    if (gf_encoded_has(file, 0, GF_PNG_SIGNATURE))
        return gf_decode_png;
    if (gf_encoded_has(file, 0, GF_JPEG_SIGNATURE))
        return gf_decode_jpeg;
    if (gf_is_webp(file))
        return gf_webp_has_flag(file, GF_WEBP_ANIMATION)
                   ? gf_decode_animated_webp
                   : gf_decode_webp;
    return gf_is_exr(file)        ? gf_decode_exr
           : gf_is_radiance(file) ? gf_decode_radiance
           : gf_is_bmp(file)      ? gf_decode_bmp
           : gf_is_tga(file)      ? gf_decode_tga
                                  : NULL;
}

const char *gf_other_format_name(const gf_encoded *file)
{
    static const struct {
        size_t offset, size;
        const char *magic, *name;
    } known[] = {
        {0, 4, "GIF8", "a GIF"},
        {4, 4, "ftyp", "a HEIF, AVIF or MP4"},
        {0, 4, "II*\0", "a TIFF"},
        {0, 4, "MM\0*", "a TIFF"},
        {0, 4, "qoif", "a QOI"},
        {0, 5, "DDS |", "a DDS"},
        {0, 4, "\xABKTX", "a KTX"},
        {0, 4, "8BPS", "a Photoshop file"},
        {0, 8, "\0\0\0\x0CJXL ", "a JPEG XL"},
        {0, 4, "\x1A\x45\xDF\xA3", "a WebM or Matroska video"},
        {8, 8, "AVI LIST", "an AVI video"},
        {0, 9, "YUV4MPEG2", "a Y4M video"},
    };
    for (size_t i = 0; i < GF_COUNT(known); i++) {
        if (file->size >= known[i].offset + known[i].size &&
            memcmp(file->bytes + known[i].offset, known[i].magic,
                   known[i].size) == 0)
            return known[i].name;
    }
    return NULL;
}

bool gf_has_picture_extension(const char *path)
{
    static const char *const extensions[] = {
        ".3gp", ".apng", ".astc", ".avi",  ".avif",  ".basis", ".cin",
        ".cr2", ".dds",  ".dib",  ".dng",  ".dpx",   ".eps",   ".flv",
        ".gif", ".h264", ".heic", ".heif", ".hevc",  ".icns",  ".ico",
        ".ivf", ".j2k",  ".jfif", ".jp2",  ".jpe",   ".jxl",   ".jxr",
        ".ktx", ".ktx2", ".m2ts", ".m4v",  ".mjpeg", ".mkv",   ".mng",
        ".mov", ".mp4",  ".mpeg", ".mpg",  ".mxf",   ".nef",   ".ogv",
        ".pam", ".pbm",  ".pcx",  ".pdf",  ".pfm",   ".pgm",   ".pnm",
        ".ppm", ".psd",  ".pvr",  ".qoi",  ".raw",   ".rgb",   ".rgba",
        ".sgi", ".svg",  ".svgz", ".tif",  ".tiff",  ".webm",  ".wmv",
        ".xbm", ".xcf",  ".xpm",  ".xwd",  ".y4m",   ".yuv",
    };
    for (size_t i = 0; i < GF_COUNT(extensions); i++) {
        if (gf_path_has_extension(path, extensions[i]))
            return true;
    }
    return gf_path_is_image(path);
}
