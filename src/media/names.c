#include "media/names.h"

#include "base/path.h"

static bool has_any_extension(const char *path, const char *const *extensions)
{
    while (*extensions && !gf_path_has_extension(path, *extensions))
        extensions++;
    return *extensions != NULL;
}

bool gf_path_is_sound(const char *path)
{
    static const char *const extensions[] = {
        ".aac", ".ac3", ".aif", ".aifc", ".aiff", ".amr",  ".ape",
        ".au",  ".caf", ".dts", ".eac3", ".flac", ".m4a",  ".m4b",
        ".mka", ".mp2", ".mp3", ".oga",  ".ogg",  ".opus", ".spx",
        ".tta", ".w64", ".wav", ".weba", ".wma",  ".wv",   NULL};
    return has_any_extension(path, extensions);
}

bool gf_path_is_video(const char *path)
{
    static const char *const videos[] = {
        ".264",  ".265", ".3g2",  ".3gp",  ".asf", ".avi",   ".bik",  ".dv",
        ".f4v",  ".flc", ".fli",  ".flv",  ".gif", ".h264",  ".h265", ".hevc",
        ".ivf",  ".m2t", ".m2ts", ".m2v",  ".m4v", ".mjpeg", ".mjpg", ".mkv",
        ".mov",  ".mp4", ".mpeg", ".mpg",  ".mts", ".mxf",   ".nut",  ".obu",
        ".ogv",  ".qt",  ".rm",   ".rmvb", ".roq", ".smk",   ".ts",   ".vob",
        ".webm", ".wmv", ".wtv",  ".y4m",  NULL};
    return has_any_extension(path, videos);
}

bool gf_path_is_media(const char *path)
{
    static const char *const images[] = {
        ".avif", ".dds", ".dpx", ".ico", ".j2k",  ".jp2", ".jxl",
        ".pam",  ".pbm", ".pcx", ".pfm", ".pgm",  ".pnm", ".ppm",
        ".psd",  ".qoi", ".sgi", ".tif", ".tiff", ".xwd", NULL};
    /* These are refused, and the error can then say why. */
    static const char *const playlists[] = {".ffconcat", ".m3u", ".m3u8",
                                            ".mpd", NULL};
    return gf_path_is_sound(path) || gf_path_is_video(path) ||
           has_any_extension(path, images) ||
           has_any_extension(path, playlists);
}
