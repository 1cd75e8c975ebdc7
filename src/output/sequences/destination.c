#include "output/sequences/destination.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { FOLDER_DIGITS = 5 };

static const char *const extensions[] = {
    [GF_OUT_MP4] = ".mp4",   [GF_OUT_WEBM] = ".webm", [GF_OUT_GIF] = ".gif",
    [GF_OUT_WEBP] = ".webp", [GF_OUT_APNG] = ".apng", [GF_OUT_Y4M] = ".y4m",
    [GF_OUT_MOV] = ".mov",
};

/* Whoever writes one of these wants a file, and not a folder of that name. */
static const char *const foreign_extensions[] = {
    ".bmp", ".tga", ".tif", ".tiff", ".hdr",  ".ppm", ".avif", ".jxl", ".svg",
    ".mkv", ".avi", ".m4v", ".mpg",  ".mpeg", ".ogv", ".wmv",  ".flv", ".yuv",
};

static const char *with_name(gf_arena *arena, const char *text,
                             const char *name)
{
    gf_text named = {0};
    for (const char *mark; (mark = strstr(text, GF_NAME_MARK));
         text = mark + strlen(GF_NAME_MARK)) {
        gf_text_append(&named, text, (size_t)(mark - text));
        gf_text_add(&named, name);
    }
    gf_text_add(&named, text);
    return gf_text_finish(&named, arena);
}

static bool read_pattern(gf_arena *arena, const char *out,
                         gf_destination *destination, gf_diags *diags)
{
    const char *name = gf_path_name(out);
    gf_still_format format;
    if (gf_frame_pattern_places(name) > 1 ||
        !gf_still_format_of(name, &format)) {
        gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE,
                 "'%s' is not a pattern for frames", out);
        gf_hint(diags, "write one number, and .png, .jpg, .webp or .exr, as in "
                       "f_%%04d.png; end a folder's name with /");
        return false;
    }
    *destination = (gf_destination){.format = format,
                                    .folder = gf_path_folder(arena, out)};
    return gf_frame_pattern_parse(arena, name, &destination->pattern);
}

/* A folder that is there already may be named like a still. */
static gf_out_kind kind_of(const char *out, gf_still_format *format)
{
    const bool still = gf_still_format_of(out, format);
    for (size_t kind = GF_OUT_MP4; kind < GF_COUNT(extensions); kind++) {
        if (gf_path_has_extension(out, extensions[kind]))
            return (gf_out_kind)kind;
    }
    return still && (*format == GF_STILL_PNG || !gf_file_is_folder(out))
               ? GF_OUT_PICTURE
               : GF_OUT_SEQUENCE;
}

static bool can_be_folder(const char *out, gf_diags *diags)
{
    for (size_t i = 0; i < GF_COUNT(foreign_extensions); i++) {
        if (gf_path_has_extension(out, foreign_extensions[i]) &&
            !gf_file_is_folder(out)) {
            gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE,
                     "cannot write '%s': goldframe does not make %s files", out,
                     foreign_extensions[i]);
            gf_hint(diags, "use .png, .jpg, .webp, .exr, .mp4, .webm, .mov, "
                           ".gif, .apng or .y4m, "
                           "or pipe '-o -' into an encoder");
            return false;
        }
    }
    return true;
}

/* Fills in all but the path; any marks of the name are still in the result. */
static bool classify(gf_arena *arena, const char *out,
                     gf_destination *destination, gf_diags *diags)
{
    if (gf_text_equals(out, "-")) {
        *destination = (gf_destination){.kind = GF_OUT_Y4M};
        return true;
    }
    gf_still_format format = GF_STILL_PNG;
    const gf_out_kind kind = kind_of(out, &format);
    if ((kind <= GF_OUT_PICTURE || kind == GF_OUT_WEBP) &&
        gf_frame_pattern_places(gf_path_name(out)) && !gf_file_is_folder(out))
        return read_pattern(arena, out, destination, diags);
    if (kind != GF_OUT_SEQUENCE) {
        *destination =
            (gf_destination){.kind = kind, .format = format, .folder = ""};
        return true;
    }
    *destination =
        (gf_destination){.folder = out, .pattern = {"", ".png", FOLDER_DIGITS}};
    return can_be_folder(out, diags);
}

/* A name may hold slashes, so it can move the file to another folder. */
static void name_sequence(gf_arena *arena, const char *name,
                          gf_destination *destination)
{
    const char *start = with_name(
        arena,
        gf_path_join(arena, destination->folder, destination->pattern.prefix),
        name);
    destination->pattern.prefix = gf_path_name(start);
    destination->folder =
        gf_path_folder(arena, gf_arena_format(arena, "%s0", start));
    destination->pattern.suffix =
        with_name(arena, destination->pattern.suffix, gf_path_name(name));
    destination->path =
        gf_arena_format(arena, "%s%%0%dd%s", start, destination->pattern.digits,
                        destination->pattern.suffix);
}

bool gf_destination_parse(gf_arena *arena, const char *out, const char *name,
                          bool several, gf_destination *destination,
                          gf_diags *diags)
{
    if (!classify(arena, out, destination, diags))
        return false;
    const bool needs_folder = several && !strstr(out, GF_NAME_MARK);
    if (destination->kind == GF_OUT_SEQUENCE) {
        if (needs_folder)
            destination->folder =
                gf_path_join(arena, destination->folder, GF_NAME_MARK);
        name_sequence(arena, name, destination);
        return true;
    }
    if (needs_folder) {
        gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE,
                 "several inputs cannot all be written to '%s'", out);
        gf_hint(diags, "give a folder, or a path such as 'clips/%s%s'",
                GF_NAME_MARK,
                destination->folder ? gf_path_extension(out) : ".y4m");
        return false;
    }
    destination->path = with_name(arena, out, name);
    destination->named = !strstr(out, GF_NAME_MARK);
    if (destination->folder)
        destination->folder = gf_path_folder(arena, destination->path);
    return true;
}

void gf_destination_prefer_still(gf_destination *destination)
{
    if (destination->kind == GF_OUT_WEBP)
        destination->kind = GF_OUT_PICTURE;
}

const char *gf_destination_path(gf_arena *arena,
                                const gf_destination *destination, int frame)
{
    if (destination->kind != GF_OUT_SEQUENCE)
        return destination->path;
    return gf_arena_format(
        arena, "%s/%s", destination->folder,
        gf_frame_pattern_path(arena, &destination->pattern, frame));
}

bool gf_destination_names_frame(const gf_destination *destination, int frame)
{
    enum { LEAST_DIGITS = 4 };
    if (destination->kind != GF_OUT_PICTURE)
        return false;
    const char *end = gf_path_extension(destination->path), *start = end;
    while (start > destination->path && isdigit((unsigned char)start[-1]))
        start--;
    return end - start >= LEAST_DIGITS && strtol(start, NULL, 10) == frame;
}
