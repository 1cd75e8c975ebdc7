#include "image/formats.h"

#include "base/path.h"

#include <string.h>

const char *gf_other_format_name(const gf_encoded *file)
{
    static const struct {
        size_t offset, size;
        const char *magic, *name;
    } known[] = {
        {0, 4, "GIF8", "a GIF"},
        {8, 7, "WEBPVP8", "a WebP"},
        {4, 4, "ftyp", "a HEIF, AVIF or MP4"},
        {0, 4, "v/1\x01", "an OpenEXR"},
        {0, 4, "II*\0", "a TIFF"},
        {0, 4, "MM\0*", "a TIFF"},
        {0, 4, "qoif", "a QOI"},
        {0, 5, "DDS |", "a DDS"},
        {0, 4, "\xABKTX", "a KTX"},
        {0, 4, "8BPS", "a Photoshop file"},
        {0, 10, "#?RADIANCE", "a Radiance file"},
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
    /* Its two letters could begin a text, but the reserved zeros could not. */
    const bool bitmap = file->size >= 10 && gf_encoded_has(file, 0, "BM") &&
                        memcmp(file->bytes + 6, "\0\0\0", 4) == 0;
    return bitmap ? "a BMP" : NULL;
}

bool gf_has_picture_extension(const char *path)
{
    static const char *const extensions[] = {
        ".3gp",  ".apng", ".astc", ".avi",   ".avif", ".basis", ".bmp",  ".cin",
        ".cr2",  ".dds",  ".dib",  ".dng",   ".dpx",  ".eps",   ".exr",  ".flv",
        ".gif",  ".h264", ".hdr",  ".heic",  ".heif", ".hevc",  ".icns", ".ico",
        ".ivf",  ".j2k",  ".jfif", ".jp2",   ".jpe",  ".jxl",   ".jxr",  ".ktx",
        ".ktx2", ".m2ts", ".m4v",  ".mjpeg", ".mkv",  ".mng",   ".mov",  ".mp4",
        ".mpeg", ".mpg",  ".mxf",  ".nef",   ".ogv",  ".pam",   ".pbm",  ".pcx",
        ".pdf",  ".pfm",  ".pgm",  ".pnm",   ".ppm",  ".psd",   ".pvr",  ".qoi",
        ".raw",  ".rgb",  ".rgba", ".sgi",   ".svg",  ".svgz",  ".tga",  ".tif",
        ".tiff", ".webm", ".webp", ".wmv",   ".xbm",  ".xcf",   ".xpm",  ".xwd",
        ".y4m",  ".yuv"};
    for (size_t i = 0; i < GF_COUNT(extensions); i++) {
        if (gf_path_has_extension(path, extensions[i]))
            return true;
    }
    return false;
}
