/* listing.h: ffprobe's list of a file's packets and streams, as data. */
#ifndef GF_MEDIA_LISTING_H
#define GF_MEDIA_LISTING_H

#include "media/media.h"

#define GF_LISTING_OPTIONS                                                     \
    "-of compact -show_entries "                                               \
    "packet=codec_type,stream_index,pts,dts,duration,pos,size,flags:"          \
    "stream=index,codec_type,codec_name,width,height,has_b_frames,pix_fmt,"    \
    "sample_aspect_ratio,color_range,color_space,color_transfer,"              \
    "chroma_location,r_frame_rate,time_base,start_time,duration,nb_frames,"    \
    "channels:stream_disposition=default,attached_pic:stream_tags=alpha_mode:" \
    "stream_side_data=rotation:format=format_name,duration"

#define GF_NO_STAMP INT64_MIN

enum { GF_MAX_STREAMS = 64, GF_TAIL_BYTES = 1 << 16 /* any Ogg page */ };

typedef struct {
    int64_t pts, dts, duration; /* in ticks; any may be GF_NO_STAMP */
    bool key;
} gf_packet_entry;

typedef struct {
    const char *line; /* that describes it; NULL until that has come */
    GF_LIST(gf_packet_entry) packets; /* of a video: those that are shown */
    size_t packet_count;              /* all of them */
    int64_t end_ticks, end_bytes;     /* the furthest that they reach */
} gf_listed_stream;

/* Zero is empty. Clear `arena` afterwards. */
typedef struct {
    gf_arena arena;
    gf_listed_stream streams[GF_MAX_STREAMS];
    gf_listed_stream *latest; /* to be described */
    const char *format_line;
    bool length_guessed, streamed; /* as for gf_ffmpeg */
    size_t file_bytes;
    const uint8_t *tail; /* the last bytes of the file */
    size_t tail_bytes;
} gf_listing;

/* Takes one line of ffprobe's output. */
void gf_listing_add(gf_listing *listing, const char *line);

/* Fills in all of `media` but its path, in `arena`. Fails if the file has no
 * stream that can be used, or holds less than it says. */
bool gf_listing_describe(gf_listing *listing, gf_arena *arena, gf_media *media,
                         gf_span origin, gf_diags *diags);

#endif
