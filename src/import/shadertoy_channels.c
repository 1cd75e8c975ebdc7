/* What each of a Shadertoy pass's four channels shows. */
#include "base/text.h"
#include "import/shadertoy.h"
#include "media/names.h"

const char *gf_toy_sampler_type(const gf_toy_channel *channel)
{
    if (channel->kind == GF_TOY_CUBEMAP)
        return "samplerCube";
    return channel->kind == GF_TOY_VOLUME ? "sampler3D" : "sampler2D";
}

const char *gf_toy_channel_name(int number)
{
    static const char *const names[] = {"iChannel0", "iChannel1", "iChannel2",
                                        "iChannel3"};
    return names[number];
}

static bool is_generated(const gf_toy_channel *channel)
{
    return channel->kind == GF_TOY_KEYBOARD || channel->kind == GF_TOY_AUDIO;
}

static bool show_the_same(const gf_toy_channel *a, const gf_toy_channel *b)
{
    return a->kind == b->kind &&
           (a->kind == GF_TOY_KEYBOARD ||
            (gf_text_equals(a->path, b->path) &&
             (a->kind == GF_TOY_AUDIO || a->vflip == b->vflip)));
}

static const char *shared_image(gf_toy *toy, const gf_toy_channel *channel)
{
    for (size_t i = 0; i < toy->images.count; i++) {
        if (show_the_same(toy->images.items[i].channel, channel))
            return toy->images.items[i].name;
    }
    const char *name;
    if (channel->kind == GF_TOY_KEYBOARD)
        name = gf_shadertoy_keyboard(toy->doc);
    else
        name = gf_shadertoy_media(toy->doc, channel);
    *GF_PUSH(toy->doc->arena, &toy->images) = (gf_toy_image){channel, name};
    return name;
}

static bool plays(const gf_doc *doc, const gf_toy_channel *channel, int number)
{
    const char *given = gf_doc_given_file(doc, gf_toy_channel_name(number));
    return channel->kind == GF_TOY_VIDEO || channel->kind == GF_TOY_AUDIO ||
           gf_path_is_video(given) || gf_path_is_sound(given);
}

static const char *user_image(gf_doc *doc, const gf_toy_channel *channel,
                              int number)
{
    const char *name = gf_toy_channel_name(number);
    if (channel->kind == GF_TOY_AUDIO ||
        gf_path_is_sound(gf_doc_given_file(doc, name))) {
        gf_doc_sound_input(doc, name, "analyser", channel->span);
        return name;
    }
    gf_node *input = gf_doc_input(doc, name, channel->span);
    if (!input)
        return name;
    /* What the site selects for a new input of each kind. */
    if (channel->kind == GF_TOY_KEYBOARD) {
        gf_doc_set(doc, input, "filter", "nearest");
    } else if (!gf_path_is_video(gf_doc_given_file(doc, name))) {
        gf_doc_set(doc, input, "filter", "mipmap");
        gf_doc_set(doc, input, "wrap", "repeat");
    }
    if (channel->kind == GF_TOY_TEXTURE && channel->path && !channel->vflip)
        gf_doc_set(doc, input, "flip", "true");
    return name;
}

static const gf_toy_pass *pass_shown(const gf_toy *toy,
                                     const gf_toy_channel *channel)
{
    if (!channel->id ||
        (channel->kind != GF_TOY_BUFFER && channel->kind != GF_TOY_CUBEMAP))
        return NULL;
    const gf_toy_pass_kind kind =
        channel->kind == GF_TOY_BUFFER ? GF_TOY_BUFFER_PASS : GF_TOY_CUBE_PASS;
    for (size_t i = 0; i < toy->pass_count; i++) {
        if (toy->passes[i].kind == kind &&
            gf_text_equals(toy->passes[i].id, channel->id))
            return &toy->passes[i];
    }
    return NULL;
}

/* An image that is given for a channel replaces sound or keys only if no pass
 * has a picture there. */
static bool has_picture(const gf_toy *toy, int number)
{
    for (size_t i = 0; i < toy->pass_count; i++) {
        const gf_toy_channel *channel = &toy->passes[i].channels[number];
        if (channel->kind != GF_TOY_NOTHING && channel->kind != GF_TOY_BUFFER &&
            !is_generated(channel) && !pass_shown(toy, channel))
            return true;
    }
    return false;
}

/* What a channel shows. Zero is nothing, which reads as opaque black. */
typedef struct {
    const char *image;
    bool previous;
} channel_image;

static bool find_image(gf_toy *toy, const gf_toy_pass *reader, int number,
                       channel_image *result)
{
    const gf_toy_channel *channel = &reader->channels[number];
    const gf_toy_pass *writer = pass_shown(toy, channel);
    const bool given =
        gf_doc_given(toy->doc, gf_toy_channel_name(number)) != NULL;
    *result = (channel_image){0};
    if (writer)
        *result = (channel_image){writer->name, .previous = writer >= reader};
    else if (channel->kind == GF_TOY_BUFFER ||
             (channel->kind == GF_TOY_NOTHING && !given))
        return true;
    else if ((given && !(is_generated(channel) && has_picture(toy, number))) ||
             (!channel->path && channel->kind != GF_TOY_KEYBOARD))
        result->image = user_image(toy->doc, channel, number);
    else
        result->image = shared_image(toy, channel);
    return result->image != NULL;
}

/* Sets element `number` of an array, and the member of the newer iCh struct
 * that tells the same. */
static void put_property(gf_host_pass *pass, int number, const char *array,
                         const char *type, const char *member,
                         const gf_node *value)
{
    gf_arena *arena = pass->doc->arena;
    if (array && gf_host_pass_uses(pass, array))
        gf_node_put(arena, pass->uniforms,
                    gf_arena_format(arena, "%s[%d]", array, number), value);
    gf_host_pass_offer(
        pass, type, gf_arena_format(arena, "iCh%d.%s", number, member), value);
}

static void bind_image(gf_host_pass *pass, const gf_toy_channel *channel,
                       int number, channel_image from)
{
    gf_doc *doc = pass->doc;
    const char *image =
        gf_arena_format(doc->arena, "%s%s", from.image ? from.image : "black",
                        from.previous ? ".previous" : "");
    const gf_node *sampler =
        channel->filter
            ? gf_doc_sampled(doc, image, channel->filter, channel->wrap)
            : gf_doc_value(doc, "%s", image);

    if (gf_host_pass_uses(pass, gf_toy_channel_name(number)))
        gf_node_put(doc->arena, pass->uniforms, gf_toy_channel_name(number),
                    sampler);
    put_property(pass, number, NULL, gf_toy_sampler_type(channel), "sampler",
                 sampler);
    put_property(pass, number, "iChannelResolution", "vec3", "size",
                 from.image ? gf_doc_value(doc, "%s.size", from.image)
                            : gf_doc_value(doc, "0 0 0"));
    put_property(
        pass, number, "iChannelTime", "float", "time",
        gf_doc_value(doc, plays(doc, channel, number) ? "clock.seconds" : "0"));
    put_property(pass, number, NULL, "int", "loaded",
                 gf_doc_value(doc, "%d", from.image != NULL));
}

/* Any sound has this size, so none need be given. */
static const char *declare_unheard(gf_doc *doc)
{
    const char *name = gf_doc_fresh_name(doc, "unheard");
    gf_node_put(doc->arena, doc->textures, name,
                gf_doc_color_texture(doc, "0 0 0 1", (gf_size){512, 2}));
    return name;
}

bool gf_shadertoy_bind(gf_toy *toy, const gf_toy_pass *reader, int number,
                       gf_host_pass *pass)
{
    const gf_toy_channel *channel = &reader->channels[number];
    const char *name = gf_toy_channel_name(number);
    /* A shader may measure a channel that it never samples. */
    const bool sampled =
        gf_host_pass_uses(pass, name) || gf_doc_given(toy->doc, name) ||
        gf_host_pass_uses(
            pass, gf_arena_format(toy->doc->arena, "iCh%d.sampler", number));
    const bool measured =
        channel->path && gf_host_pass_uses(pass, "iChannelResolution");
    channel_image from = {0};
    if (!sampled && measured && channel->kind == GF_TOY_AUDIO)
        from.image = declare_unheard(toy->doc);
    else if ((sampled || measured) && !find_image(toy, reader, number, &from))
        return false;
    bind_image(pass, channel, number, from);
    return true;
}
