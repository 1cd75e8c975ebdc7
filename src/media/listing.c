#include "media/listing.h"

#include "base/text.h"
#include "media/ffmpeg.h"
#include "media/timeline.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A line is "kind|key=value|key=value". Returns the rest of the line from the
 * key's value, or "". Some files write their tags in capitals. */
static const char *find(const char *line, const char *key)
{
    const size_t length = strlen(key);
    while (line && (line = strchr(line, '|'))) {
        if (strncasecmp(++line, key, length) == 0 && line[length] == '=')
            return line + length + 1;
    }
    return "";
}

static bool says(const char *line, const char *key, const char *start)
{
    return gf_text_starts(find(line, key), start);
}

/* These words go into ffmpeg's options, so they hold nothing else. */
static const char *word_of(gf_arena *arena, const char *line, const char *key)
{
    const char *value = find(line, key);
    return gf_arena_copy(
        arena, value, strspn(value, "abcdefghijklmnopqrstuvwxyz0123456789_-"));
}

/* The limit keeps sums and differences in range. */
static int64_t whole_of(const char *line, const char *key)
{
    const long long limit = 1LL << 60;
    const char *value = find(line, key);
    char *end = NULL;
    const long long whole = strtoll(value, &end, 10);
    return end == value || whole <= -limit || whole >= limit ? GF_NO_STAMP
                                                             : whole;
}

/* Zero if it is not given. */
static double real_of(const char *line, const char *key)
{
    const double real = strtod(find(line, key), NULL);
    return fabs(real) < 1e12 ? real : 0;
}

/* Reads "30000/1001" or "4:3"; zero if it is not given. */
static gf_rate ratio_of(const char *line, const char *key)
{
    const char *at = find(line, key);
    const long long over = gf_whole_take(&at);
    at += *at != '\0';
    const long long under = gf_whole_take(&at);
    return over > 0 && under > 0 ? (gf_rate){(int)over, (int)under}
                                 : (gf_rate){0};
}

static double tick_seconds(const gf_listed_stream *stream)
{
    const gf_rate tick = ratio_of(stream->line, "time_base");
    return tick.numerator ? (double)tick.numerator / tick.denominator : 0;
}

static void add_packet(gf_listing *listing, gf_listed_stream *stream,
                       const char *line)
{
    const gf_packet_entry packet = {
        whole_of(line, "pts"), whole_of(line, "dts"),
        whole_of(line, "duration"), says(line, "flags", "K")};
    const int64_t start = packet.pts != GF_NO_STAMP ? packet.pts : packet.dts;
    const int64_t end = start + (packet.duration > 0 ? packet.duration : 0);
    if (!stream->packet_count++ || end > stream->end_ticks)
        stream->end_ticks = end;
    if (!says(line, "codec_type", "video"))
        return;
    stream->end_bytes = (int64_t)(real_of(line, "pos") + real_of(line, "size"));
    /* An edit list marks what it cuts away as discarded. */
    if (!says(line, "flags", "KD") && !says(line, "flags", "_D") &&
        stream->packets.count <= GF_MAX_FRAMES)
        *GF_PUSH(&listing->arena, &stream->packets) = packet;
}

/* ffprobe 5 starts a new line for each piece of side data after the first. */
static void extend(gf_listing *listing, gf_listed_stream *stream,
                   const char *line)
{
    enum { MOST_BYTES = 4096 };
    if (!stream->line || strlen(stream->line) < MOST_BYTES)
        stream->line = gf_arena_format(&listing->arena, "%s|%s",
                                       stream->line ? stream->line : "", line);
}

void gf_listing_add(gf_listing *listing, const char *line)
{
    const bool packet = gf_text_starts(line, "packet|");
    const int64_t index = whole_of(line, packet ? "stream_index" : "index");
    const bool indexed = index >= 0 && index < GF_MAX_STREAMS;
    if (packet && indexed)
        add_packet(listing, &listing->streams[index], line);
    else if (gf_text_starts(line, "stream|") && indexed)
        extend(listing, listing->latest = &listing->streams[index], line);
    else if (listing->latest && gf_text_starts(line, "side_data|"))
        extend(listing, listing->latest, line);
    else if (gf_text_starts(line, "format|"))
        listing->format_line = gf_arena_format(&listing->arena, "%s", line);
}

static gf_listed_stream *choose(gf_listing *listing, const char *type)
{
    gf_listed_stream *first = NULL;
    for (size_t i = 0; i < GF_MAX_STREAMS; i++) {
        gf_listed_stream *stream = &listing->streams[i];
        if (!stream->packet_count || !says(stream->line, "codec_type", type) ||
            says(stream->line, "disposition:attached_pic", "1"))
            continue;
        if (says(stream->line, "disposition:default", "1"))
            return stream;
        first = first ? first : stream;
    }
    return first;
}

static bool is_format(const gf_listing *listing, const char *name)
{
    return says(listing->format_line, "format_name", name);
}

/* How long the header says that the file is, where ffmpeg would meet an earlier
 * end in silence; or 0. */
static double promised_seconds(const gf_listing *listing,
                               const gf_listed_stream *stream)
{
    const double count = real_of(stream->line, "nb_frames");
    if (is_format(listing, "avi"))
        return count * tick_seconds(stream);
    if (is_format(listing, "mov"))
        return (double)stream->packet_count < count
                   ? real_of(stream->line, "duration")
                   : 0;
    const bool stated = is_format(listing, "flv") ||
                        is_format(listing, "flac") || is_format(listing, "mp3");
    return stated && !listing->length_guessed
               ? real_of(listing->format_line, "duration")
               : 0;
}

/* The last page of an Ogg file is whole, and says that it ends its stream. */
static bool ogg_ends(const uint8_t *tail, size_t size)
{
    enum { FLAGS_AT = 5, LAST_PAGE = 4, HEADER_BYTES = 27 };
    for (size_t left = HEADER_BYTES; left <= size; left++) {
        const uint8_t *page = tail + size - left;
        if (memcmp(page, "OggS", sizeof "OggS") != 0)
            continue;
        const size_t segments = page[HEADER_BYTES - 1];
        size_t length = HEADER_BYTES + segments;
        for (size_t i = 0; i < segments && length <= left; i++)
            length += page[HEADER_BYTES + i];
        return length <= left && page[FLAGS_AT] & LAST_PAGE;
    }
    return false;
}

/* Packets have 188 bytes from their sync byte, or 204 with error correction. */
static bool transport_stream_ends(const uint8_t *tail, size_t size)
{
    enum { SYNC = 0x47, PLAIN_BYTES = 188, CORRECTED_BYTES = 204 };
    return size >= CORRECTED_BYTES && (tail[size - PLAIN_BYTES] == SYNC ||
                                       tail[size - CORRECTED_BYTES] == SYNC);
}

/* For formats in which ffmpeg takes any end for the true one. */
static bool ends_properly(const gf_listing *listing,
                          const gf_listed_stream *stream)
{
    const uint8_t *tail = listing->tail;
    size_t size = listing->tail_bytes;
    if (is_format(listing, "yuv4mpegpipe"))
        return stream->end_bytes >= (int64_t)listing->file_bytes;
    if (is_format(listing, "wav"))
        return listing->streamed || !listing->length_guessed;
    if (is_format(listing, "ogg"))
        return ogg_ends(tail, size);
    if (is_format(listing, "mpegts"))
        return transport_stream_ends(tail, size);
    if (!is_format(listing, "gif"))
        return true;
    while (size && tail[size - 1] <= ' ') /* padding */
        size--;
    return size > 1 && tail[size - 2] == 0 && tail[size - 1] == ';';
}

static bool check_whole(const gf_listing *listing,
                        const gf_listed_stream *stream, const char *path,
                        gf_span origin, gf_diags *diags)
{
    if (!ends_properly(listing, stream))
        return gf_media_damaged(path, origin, diags, "its end is missing");
    double end = 0;
    for (size_t i = 0; i < GF_MAX_STREAMS; i++) {
        const gf_listed_stream *other = &listing->streams[i];
        if (other == stream || is_format(listing, "flv"))
            end = fmax(end, (double)other->end_ticks * tick_seconds(other));
    }
    /* Packets may leave out how long they last. */
    const double slack = 0.1 + end / (double)stream->packet_count;
    const double promised = promised_seconds(listing, stream);
    return end + slack >= promised ||
           gf_media_damaged(path, origin, diags,
                            "it ends after %.2f of its %.2f seconds", end,
                            promised);
}

/* Pixels that are not square are stretched, so that no detail is lost. */
static bool find_shown_size(const char *line, gf_video_stream *video)
{
    double width = real_of(line, "width"), height = real_of(line, "height");
    const gf_rate shape = ratio_of(line, "sample_aspect_ratio");
    if (shape.numerator > shape.denominator)
        width = round(width * shape.numerator / shape.denominator);
    else if (shape.numerator)
        height = round(height * shape.denominator / shape.numerator);
    if (width < 1 || height < 1 || width > GF_MAX_SIDE || height > GF_MAX_SIDE)
        return false;
    /* Its name depends on the version of ffprobe. */
    const double degrees =
        round(real_of(line, "rotation") +
              real_of(line, "side_datum/display_matrix:rotation"));
    video->turned = degrees != 0;
    video->size = fmod(fabs(degrees), 180) == 90
                      ? (gf_size){(int)height, (int)width}
                      : (gf_size){(int)width, (int)height};
    return true;
}

static bool describe_video(gf_listing *listing, gf_listed_stream *stream,
                           gf_arena *arena, gf_media *media, gf_span origin,
                           gf_diags *diags)
{
    const char *line = stream->line;
    gf_video_stream *video = &media->video;
    *video = (gf_video_stream){
        .index = (int)(stream - listing->streams),
        .codec = word_of(arena, line, "codec_name"),
        .pixel_format = word_of(arena, line, "pix_fmt"),
        .matrix = word_of(arena, line, "color_space"),
        .range = word_of(arena, line, "color_range"),
        .transfer = word_of(arena, line, "color_transfer"),
        .chroma_site = word_of(arena, line, "chroma_location"),
        .alpha_beside = says(line, "tag:alpha_mode", "1"),
        .tick_seconds = tick_seconds(stream),
    };
    if (!stream->packets.count || video->tick_seconds == 0 ||
        says(line, "pix_fmt", "unknown") || real_of(line, "width") < 1)
        return GF_FAIL(diags, GF_DIAG_SYNTAX, origin,
                       "ffmpeg cannot decode the pictures of '%s' (%s)",
                       media->path, video->codec);
    if (!find_shown_size(line, video) || stream->packets.count > GF_MAX_FRAMES)
        return GF_FAIL(diags, GF_DIAG_LIMIT, origin,
                       "'%s' has over %d pixels a side, or over %d frames",
                       media->path, GF_MAX_SIDE, GF_MAX_FRAMES);
    gf_timeline_build(
        &(gf_timeline_desc){
            .packets = stream->packets.items,
            .count = stream->packets.count,
            .reordered = real_of(line, "has_b_frames") > 0,
            .nominal_rate = ratio_of(line, "r_frame_rate"),
            .stated_seconds =
                is_format(listing, "mov") ? real_of(line, "duration") : 0,
        },
        arena, video);
    return true;
}

static gf_audio_stream describe_audio(const gf_listing *listing,
                                      const gf_listed_stream *stream,
                                      const gf_listed_stream *pictures,
                                      const gf_video_stream *video)
{
    const double start = real_of(stream->line, "start_time");
    gf_audio_stream audio = {
        .index = (int)(stream - listing->streams),
        .channels = (int)fmin(fmax(real_of(stream->line, "channels"), 1), 64),
        .origin_seconds = start,
        .seconds = (double)stream->end_ticks * tick_seconds(stream) - start,
    };
    if (pictures) {
        audio.origin_seconds =
            video->counted
                ? real_of(pictures->line, "start_time")
                : (double)video->frames[0].stamp * video->tick_seconds;
        audio.seconds = video->seconds;
    }
    return audio;
}

bool gf_listing_describe(gf_listing *listing, gf_arena *arena, gf_media *media,
                         gf_span origin, gf_diags *diags)
{
    gf_listed_stream *pictures = choose(listing, "video");
    const gf_listed_stream *sound = choose(listing, "audio");
    if (!pictures && !sound)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, origin,
                       "'%s' has no video stream and no sound stream, or is "
                       "cut short before them",
                       media->path);
    if (!check_whole(listing, pictures ? pictures : sound, media->path, origin,
                     diags) ||
        (pictures &&
         !describe_video(listing, pictures, arena, media, origin, diags)))
        return false;
    if (sound)
        media->audio = describe_audio(listing, sound, pictures, &media->video);
    return true;
}
