#include "scene/passes/attachment.h"

#include "base/spell.h"

#include <string.h>

const char *gf_attachment_part(const gf_scene *scene, gf_attachment attachment)
{
    if (attachment.kind != GF_ATTACHMENT_TARGET)
        return attachment.kind == GF_ATTACHMENT_DEPTH ? "depth" : NULL;
    const char *name =
        scene->passes.items[attachment.pass].targets[attachment.target].name;
    return name ? name : "color";
}

const char *gf_attachment_name(gf_arena *arena, const gf_scene *scene,
                               gf_attachment attachment)
{
    const char *part = gf_attachment_part(scene, attachment);
    return gf_arena_format(arena, "%s%s%s",
                           scene->passes.items[attachment.pass].label.name,
                           part ? "." : "", part ? part : "");
}

bool gf_attachment_is_final(const gf_scene *scene, gf_attachment attachment)
{
    return attachment.kind == GF_ATTACHMENT_PICTURE &&
           attachment.pass + 1 == scene->passes.count;
}

static void list_parts(const gf_scene *scene, size_t index,
                       gf_attachments *list)
{
    gf_arena *arena = &scene->inputs->arena;
    const gf_pass *pass = &scene->passes.items[index];
    for (size_t i = 0; !pass->has_no_picture && i < pass->target_count; i++)
        *GF_PUSH(arena, list) = (gf_attachment){index, GF_ATTACHMENT_TARGET, i};
    if (pass->has_depth)
        *GF_PUSH(arena, list) = (gf_attachment){index, GF_ATTACHMENT_DEPTH, 0};
}

void gf_attachments_add(gf_scene *scene, size_t pass, gf_attachments *list)
{
    list_parts(scene, pass, list);
    scene->passes.items[pass].depth_shown = scene->passes.items[pass].has_depth;
}

static bool find_part(gf_scene *scene, const char *part, gf_span origin,
                      gf_attachment *attachment, gf_diags *diags)
{
    gf_pass *pass = &scene->passes.items[attachment->pass];
    gf_attachments all = {0};
    list_parts(scene, attachment->pass, &all);
    const char *names[GF_MAX_TARGETS + 2] = {0};
    for (size_t i = 0; i < all.count; i++)
        names[i] = gf_attachment_part(scene, all.items[i]);
    const int choice = gf_spell_choose(part, names,
                                       gf_arena_format(&scene->inputs->arena,
                                                       "the part of pass '%s'",
                                                       pass->label.name),
                                       origin, diags);
    if (choice < 0 || (size_t)choice >= all.count) {
        if (strcmp(part, "depth") == 0)
            gf_hint(diags, "a pass has depth once a draw in it tests depth");
        return false;
    }
    *attachment = all.items[choice];
    pass->depth_shown |= attachment->kind == GF_ATTACHMENT_DEPTH;
    return true;
}

bool gf_attachment_find(gf_scene *scene, const char *name, gf_span origin,
                        gf_attachment *attachment, gf_diags *diags)
{
    *attachment = (gf_attachment){.pass = scene->passes.count - 1};
    if (!name)
        return true;
    const size_t length = strcspn(name, ".");
    return gf_scene_find_pass(
               scene, gf_arena_copy(&scene->inputs->arena, name, length),
               origin, &attachment->pass, diags) &&
           gf_pass_require_picture(&scene->passes.items[attachment->pass],
                                   origin, diags) &&
           (!name[length] ||
            find_part(scene, name + length + 1, origin, attachment, diags));
}
