#include "import/glslviewer.h"

#include <math.h>

enum { MOST_LEVELS = 12 };

void gf_glslviewer_target(gf_host_pass *pass, gf_size size, const char *filter,
                          const char *wrap)
{
    gf_doc *doc = pass->doc;
    gf_doc_set(doc, pass->keys, "size", "%dx%d", size.width, size.height);
    gf_doc_set(doc, pass->keys, "format", "rgba32f");
    gf_doc_set(doc, pass->keys, "filter", "%s", filter);
    gf_doc_set(doc, pass->keys, "wrap", "%s", wrap);
}

static void offer_int(gf_host_pass *pass, const char *name, int value)
{
    gf_host_pass_offer(pass, "int", name, gf_doc_value(pass->doc, "%d", value));
}

static void offer_image(gf_host_pass *pass, const char *name, const char *image)
{
    gf_host_pass_offer(pass, "sampler2D", name,
                       gf_doc_value(pass->doc, "%s", image));
}

typedef struct {
    const char *name;
    const char *source, *coarser; /* `coarser` is NULL on the way down */
    int level;
    gf_size size;
} pyramid_step;

static void add_level(const gf_host_pass *program, int levels,
                      pyramid_step step)
{
    gf_host_pass pass = gf_host_pass_again(program);
    gf_glslviewer_target(&pass, step.size, "nearest", "clamp");
    offer_image(&pass, "u_pyramidTex0", step.source);
    offer_image(&pass, "u_pyramidTex1", step.coarser ? step.coarser : "black");
    offer_int(&pass, "u_pyramidDepth", step.level);
    offer_int(&pass, "u_pyramidTotalDepth", levels);
    gf_host_pass_offer(&pass, "bool", "u_pyramidUpscaling",
                       gf_doc_value(pass.doc, "%d", step.coarser != NULL));
    gf_host_pass_offer(
        &pass, "vec2", "u_pixel",
        gf_doc_value(pass.doc, "1/%d 1/%d", step.size.width, step.size.height));
    gf_host_pass_close(&pass, step.name);
}

static gf_size halved(gf_size size, int times)
{
    const int width = size.width >> times, height = size.height >> times;
    return (gf_size){width ? width : 1, height ? height : 1};
}

void gf_glslviewer_pyramid(const gf_host_pass *step, const char *seed,
                           const char *name, gf_size size)
{
    gf_arena *arena = step->doc->arena;
    const double depth = floor(log2(fmin(size.width, size.height))) - 1;
    const int levels = (int)fmin(fmax(depth, 1), MOST_LEVELS);

    const char *down[MOST_LEVELS + 1] = {seed};
    for (int i = 1; i <= levels; i++) {
        down[i] = gf_arena_format(arena, "%s_down%d", name, i);
        add_level(
            step, levels,
            (pyramid_step){down[i], down[i - 1], NULL, i - 1, halved(size, i)});
    }
    const char *coarser = down[levels];
    for (int i = levels - 1; i >= 0; i--) {
        const char *up = i ? gf_arena_format(arena, "%s_up%d", name, i) : name;
        add_level(step, levels,
                  (pyramid_step){up, down[i], coarser, i, halved(size, i)});
        coarser = up;
    }
}

void gf_glslviewer_flood(const gf_host_pass *step, const char *seed,
                         const char *name, gf_size size)
{
    const int count = (int)ceil(log2(fmax(size.width, size.height))) + 1;
    const char *source = seed;
    for (int i = 0; i < count; i++) {
        gf_host_pass pass = gf_host_pass_again(step);
        gf_glslviewer_target(&pass, size, "linear", "repeat");
        offer_image(&pass, "u_floodSrc", source);
        offer_int(&pass, "u_floodIndex", i);
        offer_int(&pass, "u_floodTotal", count);
        source = i + 1 == count
                     ? name
                     : gf_arena_format(pass.doc->arena, "%s_step%d", name, i);
        gf_host_pass_close(&pass, source);
    }
}
