#include "load/passes.h"

#include "base/text.h"
#include "load/alpha.h"
#include "load/expand.h"
#include "load/formats.h"
#include "load/levels.h"
#include "scene/passes/draw.h"
#include "scene/passes/image_name.h"
#include "scene/reader/object.h"
#include "scene/values/value.h"

#include <sys/param.h>

static gf_term term_at(const gf_reader *reader, size_t index)
{
    return reader->members[GF_SECTION_PASSES].items[index].term;
}

/* Reads what other passes need to know in order to refer to this one. */
static bool read_header(gf_reader *reader, size_t index)
{
    gf_pass *pass = gf_member_read(reader, GF_SECTION_PASSES, index);
    if (!pass)
        return false;
    if (!pass->size.width)
        pass->size = term_at(reader, index).scope->size;
    if (!gf_size_scale(&pass->size, pass->scale,
                       gf_label_span(&pass->label, "scale"), reader->diags))
        return false;
    if (pass->cube && pass->size.width != pass->size.height)
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE,
                       gf_label_span(&pass->label, "cube"),
                       "a cube pass needs a square 'size'");
    return gf_levels_derive(reader, index);
}

static bool check_earlier(gf_reader *reader, size_t read, size_t by,
                          gf_span span)
{
    if (read < by)
        return true;
    const char *name = gf_reader_pass(reader, read)->label.name;
    gf_error(reader->diags, GF_DIAG_BAD_VALUE, span, "the pass '%s' %s", name,
             read == by ? "cannot read what it is drawing"
                        : "is drawn later than the one that reads it");
    gf_hint(reader->diags, "'%s.previous' is its result from the last frame",
            name);
    return false;
}

/* Targets with one or two channels need no more numbers than that. */
static bool read_clear_color(gf_reader *reader, gf_term clear, gf_pass *pass)
{
    size_t channels = 0;
    for (size_t i = 0; i < pass->target_count; i++)
        channels =
            MAX(channels, (size_t)gf_format_channels(pass->targets[i].format));
    gf_numbers numbers = {0};
    if (channels < 3 && !gf_value_read(reader, clear, &numbers))
        return false;
    if (numbers.count != channels)
        return gf_value_read_color(reader, clear, pass->clear);
    for (size_t i = 0; i < channels; i++)
        pass->clear[i] = numbers.items[i];
    return true;
}

static bool read_clear(gf_reader *reader, size_t index)
{
    gf_pass *pass = gf_reader_pass(reader, index);
    const gf_term clear = gf_term_get(term_at(reader, index), "clear");
    if (!clear.node)
        return true;
    const char *word = clear.node->text ? clear.node->text : "";
    if (gf_text_equals(word, "previous"))
        pass->clear_kind = GF_CLEAR_PREVIOUS;
    else if (gf_text_equals(word, "before_previous"))
        pass->clear_kind = GF_CLEAR_BEFORE_PREVIOUS;
    if (pass->clear_kind != GF_CLEAR_COLOR) {
        pass->keeps_history = true;
        return true;
    }
    gf_image_ref image;
    const gf_naming naming = gf_image_name_read(reader, clear, &image);
    if (naming == GF_NAMES_NO_IMAGE)
        return read_clear_color(reader, clear, pass);
    if (naming == GF_NAMES_ERROR)
        return false;
    if (naming != GF_NAMES_IMAGE || image.kind != GF_IMAGE_PASS ||
        image.previous || image.target ||
        gf_reader_pass(reader, image.index)->layers ||
        (gf_reader_pass(reader, image.index)->cube && !pass->cube))
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, clear.node->span,
                       "'clear' takes a colour, 'previous', 'before_previous' "
                       "or an earlier pass");
    pass->clear_kind = GF_CLEAR_PASS;
    pass->clear_pass = image.index;
    return check_earlier(reader, image.index, index, clear.node->span);
}

/* The keys that a pass shares with a draw describe its one full-screen draw. */
static bool read_draws(gf_reader *reader, gf_term term, gf_pass *pass)
{
    const gf_term draws = gf_term_get(term, "draws");
    gf_node *screen = gf_node_map(reader->arena, term.node->span);
    for (size_t i = 0; i < term.node->entries.count; i++) {
        const gf_entry *entry = &term.node->entries.items[i];
        if (!gf_pass_key_is_for_draw(entry->key))
            continue;
        if (draws.node)
            return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, entry->key_span,
                           "in a pass with 'draws', '%s' belongs in each draw",
                           entry->key);
        *GF_PUSH(reader->arena, &screen->entries) = *entry;
    }
    if (draws.node)
        return gf_draws_read(reader, draws, pass);
    if (gf_node_get(screen, "fragment") || gf_node_get(screen, "vertex") ||
        gf_node_get(screen, "compute"))
        return gf_draws_read(reader, (gf_term){screen, term.scope}, pass);
    if (screen->entries.count || !(gf_label_has(&pass->label, "clear") ||
                                   gf_label_has(&pass->label, "clear_depth")))
        return GF_FAIL(
            reader->diags, GF_DIAG_BAD_VALUE, term.node->span,
            "a pass needs 'fragment', 'compute', 'draws' or 'effect'");
    return true;
}

static bool check_has_depth(gf_reader *reader, size_t index, gf_span span)
{
    if (gf_reader_pass(reader, index)->has_depth)
        return true;
    gf_error(reader->diags, GF_DIAG_BAD_VALUE, span,
             "the pass '%s' has no depth",
             gf_reader_pass(reader, index)->label.name);
    gf_hint(reader->diags, "a pass has depth once a draw in it tests depth");
    return false;
}

static bool derive_depth(gf_reader *reader, size_t index)
{
    gf_pass *pass = gf_reader_pass(reader, index);
    for (size_t i = 0; i < pass->draws.count; i++) {
        pass->has_stencil |= gf_draw_uses_stencil(&pass->draws.items[i]);
        pass->has_depth |=
            pass->has_stencil || gf_draw_uses_depth(&pass->draws.items[i]);
    }
    const bool cleared = gf_label_has(&pass->label, "clear_depth") ||
                         gf_label_has(&pass->label, "clear_stencil");
    pass->has_stencil |= gf_label_has(&pass->label, "clear_stencil");
    pass->has_depth |= cleared;
    if (cleared && pass->depth_from.name)
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, pass->depth_from.span,
                       "a pass with 'depth_from' cannot also clear its depth "
                       "or its stencil");
    gf_ref *from = &pass->depth_from;
    if (!from->name && !cleared && pass->has_depth &&
        pass->clear_kind == GF_CLEAR_PASS) {
        const gf_pass *base = gf_reader_pass(reader, pass->clear_pass);
        if (base->has_depth)
            *from =
                (gf_ref){base->label.name, gf_label_span(&pass->label, "clear"),
                         pass->clear_pass};
    }
    if (!from->name)
        return true;
    pass->has_depth = true;
    return check_earlier(reader, from->index, index, from->span) &&
           check_has_depth(reader, from->index, from->span);
}

/* Depth is copied only between buffers of one format, so the passes that hand
 * it on all have a stencil if one has. */
static void share_stencils(const gf_reader *reader)
{
    const size_t count = gf_reader_pass_count(reader);
    for (size_t i = count; i-- > 0;) {
        const gf_pass *pass = gf_reader_pass(reader, i);
        if (pass->depth_from.name)
            gf_reader_pass(reader, pass->depth_from.index)->has_stencil |=
                pass->has_stencil;
    }
    for (size_t i = 0; i < count; i++) {
        gf_pass *pass = gf_reader_pass(reader, i);
        if (pass->depth_from.name)
            pass->has_stencil |=
                gf_reader_pass(reader, pass->depth_from.index)->has_stencil;
    }
}

static bool read_camera(gf_reader *reader, gf_term term, gf_camera *camera)
{
    gf_term own = gf_term_get(term, "camera");
    if (!own.node)
        own = term.scope->camera;
    if (own.node == reader->root->camera.node && own.scope == reader->root) {
        *camera = reader->scene->camera;
        return true;
    }
    return gf_object_read(reader, own, &gf_camera_schema, camera);
}

/* An importer's `lenient` waives nothing, but shows that the shader has a host.
 * Its `web` alone does not: a plain shader for ES may run outside browsers. */
static void derive_versions(gf_term term, gf_pass *pass)
{
    const gf_node *parts = gf_node_get(term.node, "fragment");
    const bool imported = parts && parts->kind == GF_NODE_LIST &&
                          parts->entries.count &&
                          parts->entries.items->value->kind == GF_NODE_SOURCE;
    for (size_t i = 0; i < pass->draws.count; i++) {
        gf_draw *draw = &pass->draws.items[i];
        if (term.scope->lenient || (draw->lenient && !imported))
            draw->version_rule = GF_VERSION_WAIVED;
        else if (draw->web && draw->lenient == imported)
            draw->version_rule = GF_VERSION_AS_WEBGL;
    }
}

static bool read_body(gf_reader *reader, size_t index)
{
    gf_pass *pass = gf_reader_pass(reader, index);
    const gf_term term = term_at(reader, index);
    reader->random_name =
        reader->members[GF_SECTION_PASSES].items[index].own_name;
    if (pass->levels) {
        pass->camera = gf_reader_pass(reader, pass->clear_pass)->camera;
        return true;
    }
    if (!read_camera(reader, term, &pass->camera) ||
        !read_clear(reader, index) || !read_draws(reader, term, pass))
        return false;
    if (term.scope->level)
        gf_levels_drop_hidden_draws(pass);
    derive_versions(term, pass);
    return derive_depth(reader, index);
}

static bool link_uniform(gf_reader *reader, size_t index,
                         const gf_uniform *uniform)
{
    const gf_image_ref *image = &uniform->image;
    if (uniform->kind != GF_UNIFORM_IMAGE ||
        (image->kind != GF_IMAGE_PASS && image->kind != GF_IMAGE_PASS_DEPTH))
        return true;
    gf_reader_pass(reader, image->index)->keeps_history |= image->previous;
    return (image->previous ||
            check_earlier(reader, image->index, index, uniform->value_span)) &&
           (image->kind == GF_IMAGE_PASS ||
            check_has_depth(reader, image->index, uniform->value_span));
}

static bool link_reads(gf_reader *reader, size_t index)
{
    const gf_pass *pass = gf_reader_pass(reader, index);
    for (size_t d = 0; d < pass->draws.count; d++) {
        const gf_uniforms *uniforms = &pass->draws.items[d].uniforms;
        for (size_t u = 0; u < uniforms->count; u++) {
            if (!link_uniform(reader, index, &uniforms->items[u]))
                return false;
        }
    }
    return true;
}

/* Frames have the scene's size, whatever that of the last pass. */
static bool fit_picture(gf_reader *reader)
{
    const size_t last = gf_reader_pass_count(reader) - 1;
    const gf_pass *result = gf_reader_pass(reader, last);
    if (result->cube || result->layers)
        return GF_FAIL(
            reader->diags, GF_DIAG_BAD_VALUE,
            gf_label_span(&result->label, result->cube ? "cube" : "layers"),
            "the last pass is the picture, so it cannot %s",
            result->cube ? "be a cube" : "have layers");
    if (gf_pass_has_size(result, reader->scene->size))
        return true;
    gf_pass *fitted = GF_NEW(reader->arena, gf_pass);
    *fitted = (gf_pass){
        .label = {gf_arena_format(reader->arena, "%s/fitted",
                                  result->label.name),
                  .span = result->label.span},
        .size = reader->scene->size,
        .scale = 1,
        .target_count = 1,
        .samples = 1,
        .clear_kind = GF_CLEAR_PASS,
        .clear_pass = last,
        .camera = result->camera,
    };
    *GF_PUSH(reader->arena, &reader->members[GF_SECTION_PASSES]) =
        (gf_member){.name = fitted->label.name, .object = fitted};
    return true;
}

static bool for_each_pass(gf_reader *reader, bool (*visit)(gf_reader *, size_t))
{
    for (size_t i = 0; i < gf_reader_pass_count(reader); i++) {
        if (!visit(reader, i))
            return false;
    }
    return true;
}

bool gf_passes_read(gf_reader *reader, bool deep)
{
    if (!for_each_pass(reader, read_header) ||
        !for_each_pass(reader, read_body) ||
        !for_each_pass(reader, link_reads) || !fit_picture(reader) ||
        !gf_alpha_derive(reader))
        return false;
    share_stencils(reader);
    return gf_formats_derive(reader, deep);
}
