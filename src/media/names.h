/* names.h: the names of the files that ffmpeg reads for us. A name only says
 * that a word is a file; what the file holds decides how it is read. */
#ifndef GF_MEDIA_NAMES_H
#define GF_MEDIA_NAMES_H

#include <stdbool.h>

/* Tells whether the extension, in any letter case, is a sound file's. */
bool gf_path_is_sound(const char *path);

/* The same for a video. */
bool gf_path_is_video(const char *path);

/* The same for either, or an image that only ffmpeg decodes. */
bool gf_path_is_media(const char *path);

#endif
