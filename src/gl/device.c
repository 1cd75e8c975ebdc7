#include "gl/context.h"

#include "base/spell.h"
#include "base/text.h"
#include "gl/environment.h"
#include "gl/llvm.h"

#include <stdlib.h>
#include <string.h>

#define MESA_PACKAGES "libegl1 libegl-mesa0 libgl1-mesa-dri"

bool gf_device_parse(const char *text, gf_device *device, gf_diags *diags)
{
    static const char *const kinds[] = {"auto", "software", "osmesa", "gpu",
                                        NULL};
    if (gf_text_starts(text, "gpu:")) {
        const char *number = text + strlen("gpu:");
        const size_t digits = strspn(number, "0123456789");
        if (digits == 0 || digits > 4 || number[digits])
            return GF_FAIL(diags, GF_DIAG_USAGE, GF_NOWHERE,
                           "'%s' needs a GPU's number, as in gpu:0", text);
        *device =
            (gf_device){GF_DEVICE_GPU, .index = (int)strtol(number, NULL, 10)};
        return true;
    }
    const int kind = gf_spell_choose(text, kinds, "device", GF_NOWHERE, diags);
    if (kind >= 0)
        *device = (gf_device){.kind = (gf_device_kind)kind};
    return kind >= 0;
}

static const char *family_of(const char *vendor, const char *renderer)
{
    /* In order: a layer's name comes before that of the hardware under it. */
    static const struct {
        const char *word, *family;
    } known[] = {
        {"llvmpipe", "llvmpipe"}, {"softpipe", "softpipe"},
        {"zink", "zink"},         {"d3d12", "d3d12"},
        {"virgl", "virgl"},       {"nouveau", "nouveau"},
        {"nvidia", "nvidia"},     {"amd", "amd"},
        {"radeon", "amd"},        {"intel", "intel"},
        {"apple", "apple"},       {"mali", "mali"},
        {"adreno", "adreno"},     {"freedreno", "adreno"},
        {"v3d", "v3d"},
    };
    for (size_t i = 0; i < GF_COUNT(known); i++) {
        if (strcasestr(renderer, known[i].word) ||
            strcasestr(vendor, known[i].word))
            return known[i].family;
    }
    return "gpu";
}

static const char *string_of(gf_gl *gl, GLenum name)
{
    const GLubyte *text = gl->GetString(name);
    return text ? (const char *)text : "unknown";
}

static gf_glsl_quirks quirks_of(const char *mesa)
{
    const bool old = mesa && strverscmp(mesa, "Mesa 23") < 0;
    const bool recent = mesa && strverscmp(mesa, "Mesa 26") >= 0;
    gf_glsl_quirks quirks = {.gathers_uniforms = old,
                             .runs_every_branch = old,
                             .multiplies_powers = recent};
#ifdef __x86_64__
    quirks.scalar_conversions = recent;
#endif
    return quirks;
}

/* State that is the same for every scene. */
static void set_fixed_state(gf_gl *gl)
{
    gl->Disable(GL_DITHER);
    gl->Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    gl->Enable(GL_FRAMEBUFFER_SRGB); /* it affects sRGB targets alone */
    gl->Enable(GL_POINT_SPRITE);     /* or gl_PointCoord is undefined */
    gl->ClampColor(GL_CLAMP_READ_COLOR, GL_FALSE);
}

/* Takes over `platform`, which may be NULL. */
static gf_gl *adopt(gf_platform *platform, gf_diags *diags)
{
    if (!platform)
        return NULL;
    gf_gl *gl = gf_memory_require(calloc(1, sizeof *gl));
    gl->platform = platform;
#define LOAD(name) gl->name = (__typeof__(gl->name))platform->find("gl" #name);
    GF_GL_FUNCTIONS(LOAD)
#undef LOAD
    gf_gl_info *info = &gl->info;
    info->renderer = string_of(gl, GL_RENDERER);
    info->version = string_of(gl, GL_VERSION);
    info->family = family_of(string_of(gl, GL_VENDOR), info->renderer);
    info->software = gf_text_starts(info->renderer, "llvmpipe") ||
                     gf_text_starts(info->renderer, "softpipe");
    if (info->software)
        info->quirks = quirks_of(strstr(info->version, "Mesa "));
    if (strverscmp(info->version, "3.3") < 0) {
        gf_error(diags, GF_DIAG_DEVICE, GF_NOWHERE,
                 "%s has OpenGL %s, but 3.3 with the compatibility profile is "
                 "needed",
                 info->renderer, info->version);
        gf_gl_close(gl);
        return NULL;
    }
    set_fixed_state(gl);
    return gl;
}

static gf_gl *require_llvmpipe(gf_gl *gl, gf_diags *diags)
{
    if (!gl || gf_text_starts(gl->info.renderer, "llvmpipe"))
        return gl;
    gf_error(
        diags, GF_DIAG_DEVICE, GF_NOWHERE,
        "Mesa's llvmpipe is not installed: the driver that answered is '%s'",
        gl->info.renderer);
    gf_gl_close(gl);
    return NULL;
}

static gf_gl *open_osmesa(gf_diags *diags)
{
    gf_gl *gl = require_llvmpipe(adopt(gf_osmesa_open(diags), diags), diags);
    if (!gl)
        gf_hint(diags, "install the package libosmesa6; Mesa 25.1 and later "
                       "have no OSMesa, so use --device software there");
    return gl;
}

static gf_gl *open_software(gf_diags *diags)
{
    gf_diags failures = {0};
    gf_gl *gl = require_llvmpipe(
        adopt(gf_egl_open_software(&failures), &failures), &failures);
    if (!gl)
        gl = open_osmesa(&failures);
    if (!gl) {
        gf_diags_add(diags, &failures.items[0]);
        gf_hint(diags, "install the packages " MESA_PACKAGES);
    }
    gf_diags_clear(&failures);
    return gl;
}

static gf_gl *open_gpu(int index, gf_diags *diags)
{
    gf_gl *gl = adopt(gf_egl_open_gpu(index, diags), diags);
    if (gl && !gl->info.software)
        return gl;
    /* Mesa draws in software for a display adapter that it has no driver for.
     */
    if (gl)
        gf_error(diags, GF_DIAG_DEVICE, GF_NOWHERE,
                 "gpu:%d has no hardware driver", index);
    gf_hint(diags,
            "install the packages " MESA_PACKAGES " for AMD and Intel, or "
            "libegl1 and libegl-nvidia0 (Ubuntu: libnvidia-gl-VERSION) for "
            "NVIDIA; 'goldframe devices' lists what is there");
    gf_gl_close(gl);
    return NULL;
}

static gf_gl *open_best(gf_diags *diags)
{
    gf_diags failures = {0};
    gf_gl *gl = NULL;
    for (int i = 0, count = gf_egl_count_gpus(); !gl && i < count; i++)
        gl = open_gpu(i, &failures);
    if (!gl && failures.count)
        gf_error(diags, GF_DIAG_WARNING, GF_NOWHERE,
                 "%s; drawing in software instead", failures.items[0].message);
    gf_diags_clear(&failures);
    return gl ? gl : open_software(diags);
}

static gf_gl *open_device(gf_device device, gf_diags *diags)
{
    switch (device.kind) {
    case GF_DEVICE_SOFTWARE:
        return open_software(diags);
    case GF_DEVICE_OSMESA:
        return open_osmesa(diags);
    case GF_DEVICE_GPU:
        return open_gpu(device.index, diags);
    case GF_DEVICE_AUTO:
        break;
    }
    return open_best(diags);
}

/* A mode changes no pixel, so frames name the same driver in each. llvmpipe's
 * own OpenGL version is that of its GLSL, which no mode overrides. */
static void hide_mode(gf_gl *gl)
{
    gf_gl_info *info = &gl->info;
    const char *bits = strstr(info->renderer, "512 bits");
    info->wide_vectors = bits != NULL;
    if (bits)
        info->renderer = gf_arena_format(&gl->arena, "%.*s256%s",
                                         (int)(bits - info->renderer),
                                         info->renderer, bits + strlen("512"));
    info->version = gf_arena_format(&gl->arena, "%.3s%s",
                                    string_of(gl, GL_SHADING_LANGUAGE_VERSION),
                                    info->version + strlen("4.5"));
}

gf_gl *gf_gl_open(gf_device device, int threads, gf_diags *diags)
{
    gf_environment_prepare_heap();
    gf_environment_pin(threads);
    char *home = gf_environment_hide_home();
    if (device.mode != GF_DEVICE_GENERAL &&
        (device.kind == GF_DEVICE_GPU ||
         (device.kind == GF_DEVICE_AUTO && gf_egl_count_gpus())))
        device.mode = GF_DEVICE_GENERAL;
    gf_environment_set_mode(device.mode);
    gf_gl *gl = open_device(device, diags);
    gf_environment_show_home(home);
    if (gl && gl->info.software)
        gf_llvm_configure(device.mode);
    if (gl && device.mode != GF_DEVICE_GENERAL)
        hide_mode(gl);
    return gl;
}

int gf_device_count_gpus(void)
{
    gf_environment_pin(1);
    return gf_egl_count_gpus();
}

const gf_gl_info *gf_gl_describe(const gf_gl *gl)
{
    return &gl->info;
}

GLint gf_gl_integer(gf_gl *gl, GLenum name)
{
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

bool gf_gl_check(gf_gl *gl, const char *doing, gf_span origin, gf_diags *diags)
{
    const GLenum error = gl->GetError();
    if (error == GL_CONTEXT_LOST) {
        gf_error(diags, GF_DIAG_DEVICE, origin, "the GPU was reset while %s",
                 doing);
        gf_hint(diags, "a system resets a GPU that is busy for seconds: use a "
                       "smaller size, or --device software");
        return false;
    }
    if (error == GL_NO_ERROR)
        return true;
    /* A driver may hold one flag for each kind of error. */
    for (int i = 0; i < 8 && gl->GetError() != GL_NO_ERROR; i++)
        continue;
    if (error == GL_OUT_OF_MEMORY)
        return GF_FAIL(diags, GF_DIAG_LIMIT, origin,
                       "the driver ran out of memory while %s", doing);
    return GF_FAIL(diags, GF_DIAG_DEVICE, origin,
                   "the driver reported OpenGL error 0x%04X while %s", error,
                   doing);
}

void gf_gl_flush(gf_gl *gl)
{
    gl->Flush();
}

void gf_gl_finish(gf_gl *gl)
{
    gl->Finish();
}

void gf_gl_close(gf_gl *gl)
{
    if (!gl)
        return;
    gl->platform->close(gl->platform);
    gf_arena_clear(&gl->arena);
    free(gl);
}
