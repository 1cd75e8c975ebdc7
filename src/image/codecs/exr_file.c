#include "image/codecs/exr_file.h"

#include "base/text.h"

#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { ALPHA = 3, MOST_NAMES_SHOWN = 8 };

/* The library's callbacks are given a context, but no way to our functions. */
static exr_result_t (*_Atomic get_user_data)(exr_const_context_t, void **);

static void keep_error(exr_const_context_t context, exr_result_t code,
                       const char *message)
{
    (void)code;
    void *user = NULL;
    if (!context || get_user_data(context, &user) || !user)
        return;
    gf_exr_file *self = user;
    if (!atomic_exchange(&self->has_message, true))
        snprintf(self->message, sizeof self->message, "%s", message);
}

static int64_t read_bytes(exr_const_context_t context, void *user, void *bytes,
                          uint64_t size, uint64_t offset,
                          exr_stream_error_func_ptr_t on_error)
{
    (void)context, (void)on_error;
    gf_exr_file *self = user;
    const gf_encoded *file = self->file;
    const size_t left = offset < file->size ? file->size - offset : 0;
    /* The header is read in blocks, and so may well ask for too much. */
    if (size > left && (self->channels || !left))
        self->truncated = true;
    if (size > left)
        size = left;
    if (self->fd >= 0)
        return pread(self->fd, bytes, size, (off_t)offset);
    if (size)
        memcpy(bytes, file->bytes + offset, size);
    return (int64_t)size;
}

static int64_t file_size(exr_const_context_t context, void *user)
{
    (void)context;
    return (int64_t)((const gf_exr_file *)user)->file->size;
}

bool gf_exr_file_fail(const gf_exr_file *self)
{
    if (self->truncated)
        return gf_decode_truncated(self->file);
    gf_error(self->file->diags, GF_DIAG_SYNTAX, self->file->origin,
             "'%s' is damaged or truncated: %s", self->file->name,
             self->has_message ? self->message : "its pixels do not unpack");
    gf_hint(self->file->diags, "restore the file, or make it again");
    return false;
}

static bool refuse(const gf_exr_file *self, const char *reason,
                   const char *hint)
{
    gf_error(self->file->diags, GF_DIAG_BAD_VALUE, self->file->origin,
             "cannot decode '%s': %s", self->file->name, reason);
    gf_hint(self->file->diags, "%s", hint);
    return false;
}

static bool read_header(gf_exr_file *self)
{
    const gf_exr_library *exr = &self->exr;
    exr_context_initializer_t stream = EXR_DEFAULT_CONTEXT_INITIALIZER;
    stream.error_handler_fn = keep_error;
    stream.user_data = self;
    stream.read_fn = read_bytes;
    stream.size_fn = file_size;
    stream.flags = EXR_CONTEXT_FLAG_DISABLE_CHUNK_RECONSTRUCTION;
    int parts = 0;
    if (exr->exr_start_read(&self->context, "picture", &stream) ||
        exr->exr_get_count(self->context, &parts) ||
        exr->exr_get_storage(self->context, 0, &self->storage) ||
        exr->exr_get_compression(self->context, 0, &self->compression) ||
        exr->exr_get_data_window(self->context, 0, &self->data) ||
        exr->exr_get_display_window(self->context, 0, &self->display) ||
        exr->exr_get_channels(self->context, 0, &self->channels))
        return gf_exr_file_fail(self);
    if (parts > 1)
        return refuse(self, "it has several parts", "save one part as a file");
    if (self->storage != EXR_STORAGE_SCANLINE &&
        self->storage != EXR_STORAGE_TILED)
        return refuse(self, "it is a deep image", "flatten it");
    self->as_halves = self->compression > EXR_COMPRESSION_B44A;
    for (int i = 0; i < self->channels->num_channels; i++) {
        const exr_attr_chlist_entry_t *channel = &self->channels->entries[i];
        self->as_halves |= channel->x_sampling != 1 || channel->y_sampling != 1;
    }
    return true;
}

static const char *name_of(const gf_exr_file *self, int channel)
{
    return self->channels->entries[channel].name.str;
}

/* The first `length` bytes of `layer` are its name and a dot, or nothing. */
static int find_channel(const gf_exr_file *self, const char *layer,
                        size_t length, const char *name)
{
    for (int i = 0; i < self->channels->num_channels; i++) {
        if (strncmp(name_of(self, i), layer, length) == 0 &&
            gf_text_equals(name_of(self, i) + length, name))
            return i;
    }
    return GF_EXR_NO_CHANNEL;
}

static bool choose_grey(gf_exr_file *self, int channel)
{
    self->sources[0] = self->sources[1] = self->sources[2] = channel;
    return channel >= 0;
}

static bool choose_layer(gf_exr_file *self, const char *layer, size_t length)
{
    static const char *const names[] = {"R", "G", "B", "A"};
    for (size_t i = 0; i < GF_COUNT(names); i++)
        self->sources[i] = find_channel(self, layer, length, names[i]);
    if (self->sources[0] >= 0 || self->sources[1] >= 0 || self->sources[2] >= 0)
        return true;
    return find_channel(self, layer, length, "RY") < 0 &&
           choose_grey(self, find_channel(self, layer, length, "Y"));
}

/* The channel that is red in the only layer to have one, or NULL. */
static const char *only_red(const gf_exr_file *self)
{
    const char *red = NULL;
    for (int i = 0; i < self->channels->num_channels; i++) {
        if (gf_text_ends(name_of(self, i), ".R")) {
            if (red)
                return NULL;
            red = name_of(self, i);
        }
    }
    return red;
}

/* The reader of halves knows these names, in one of two sets. Its sources only
 * mark the channels as used. */
static bool choose_halves(gf_exr_file *self)
{
    static const char *const sets[2][4] = {{"R", "G", "B", "A"},
                                           {"Y", "RY", "BY", "A"}};
    const bool luminance = find_channel(self, "", 0, "Y") >= 0;
    int found = 0;
    for (int c = 0; c < 4; c++) {
        const int i = find_channel(self, "", 0, sets[luminance][c]);
        const int step = luminance && (c == 1 || c == 2) ? 2 : 1;
        self->sources[c] = i;
        found += i >= 0 &&
                 self->channels->entries[i].pixel_type != EXR_PIXEL_UINT &&
                 self->channels->entries[i].x_sampling == step &&
                 self->channels->entries[i].y_sampling == step;
    }
    if (found == self->channels->num_channels &&
        found > (self->sources[ALPHA] >= 0))
        return true;
    if (self->compression <= EXR_COMPRESSION_B44A)
        return refuse(self, "it has subsampled channels", "save it as RGB");
    return refuse(self,
                  "with DWAA or DWAB compression, only a file that has just "
                  "colour and alpha can be read",
                  "save it with ZIP or PIZ compression");
}

static bool choose_channels(gf_exr_file *self, const char *grey)
{
    const int count = self->channels->num_channels;
    const char *red = only_red(self);
    self->sources[ALPHA] = GF_EXR_NO_CHANNEL;
    if (grey         ? choose_grey(self, find_channel(self, "", 0, grey))
        : count == 1 ? choose_grey(self, 0)
                     : choose_layer(self, "", 0) ||
                           (red && choose_layer(self, red, strlen(red) - 1)))
        return true;
    gf_text reason = {0};
    gf_text_add(&reason, "no one picture is among its channels");
    for (int i = 0; i < count && i < MOST_NAMES_SHOWN; i++)
        gf_text_format(&reason, "%s %s", i ? "," : "", name_of(self, i));
    gf_text_add(&reason, count > MOST_NAMES_SHOWN ? " and more" : "");
    refuse(self, reason.bytes,
           "save one layer, as R, G and B or as one channel");
    gf_text_clear(&reason);
    return false;
}

bool gf_exr_file_open(gf_exr_file *self, const gf_encoded *file, int fd,
                      const char *grey)
{
    *self = (gf_exr_file){.file = file, .fd = fd};
    if (!gf_exr_library_open(&self->exr, file->origin, file->diags))
        return false;
    get_user_data = self->exr.exr_get_user_data;
    return read_header(self) && (self->as_halves ? choose_halves(self)
                                                 : choose_channels(self, grey));
}

static uint32_t side_of(int32_t low, int32_t high)
{
    return (uint32_t)MIN(MAX((int64_t)high - low + 1, 0), UINT32_MAX);
}

static bool measure(const gf_exr_file *self, const exr_attr_box2i_t *box,
                    gf_image *shape)
{
    const uint32_t width = side_of(box->min.x, box->max.x),
                   height = side_of(box->min.y, box->max.y);
    const bool opaque = self->sources[ALPHA] < 0;
    *shape = (gf_image){(int)width, (int)height, GF_PIXEL_RGBA32F,
                        .opaque = opaque, .premultiplied = !opaque};
    return gf_decode_check_size(self->file, width, height);
}

bool gf_exr_file_shape(gf_exr_file *self, gf_image *shape)
{
    gf_image data;
    if (!measure(self, &self->data, &data) ||
        !measure(self, &self->display, shape))
        return false;
    self->chunk_width = data.width;
    const exr_result_t result =
        self->storage == EXR_STORAGE_TILED
            ? self->exr.exr_get_tile_sizes(self->context, 0, 0, 0,
                                           &self->chunk_width,
                                           &self->chunk_height)
            : self->exr.exr_get_scanlines_per_chunk(self->context, 0,
                                                    &self->chunk_height);
    return (!result && self->chunk_width > 0 && self->chunk_height > 0) ||
           gf_exr_file_fail(self);
}

void gf_exr_file_close(gf_exr_file *self)
{
    if (self->context)
        self->exr.exr_finish(&self->context);
}

bool gf_exr_list_other_channels(const gf_encoded *file, gf_arena *arena,
                                gf_strings *names)
{
    gf_exr_file self;
    const bool opened = gf_exr_file_open(&self, file, -1, NULL);
    for (int i = 0; opened && i < self.channels->num_channels; i++) {
        const int *used = self.sources;
        if (i != used[0] && i != used[1] && i != used[2] && i != used[ALPHA])
            *GF_PUSH(arena, names) =
                gf_arena_format(arena, "%s", name_of(&self, i));
    }
    gf_exr_file_close(&self);
    return opened;
}
