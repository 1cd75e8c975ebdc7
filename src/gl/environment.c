#include "gl/environment.h"

#include "base/file.h"
#include "base/text.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static const char *const driver_prefixes[] = {
    "MESA_", "LP_",       "GALLIUM_", "GALLIVM_",    "DRAW_",     "ST_",
    "NIR_",  "TGSI_",     "LIBGL_",   "EGL_",        "DRI_",      "DRIRC_",
    "ZINK_", "AMD_DEBUG", "R600_",    "INTEL_DEBUG", "SOFTPIPE_", "__GL_",
};

/* Where the drivers and their caches are, and what they log. */
static const char *const harmless_prefixes[] = {
    "MESA_SHADER_CACHE_",     "MESA_GLSL_CACHE_", "MESA_DISK_CACHE_",
    "LIBGL_DRIVERS_PATH=",    "LIBGL_DEBUG=",     "EGL_LOG_LEVEL=",
    "__GL_SHADER_DISK_CACHE",
};

static const struct {
    const char *name, *value;
} pinned[] = {
    {"GALLIUM_DRIVER", "llvmpipe"},
    /* llvmpipe's 8-bit short cuts round differently in each version, which
     * biases mipmaps and builds up in feedback. */
    {"GALLIVM_PERF", "no_aos_sampling"},
    {"LP_PERF", "no_rast_linear"},
    /* Newer Mesa then reads no drirc file at all. */
    {"DRIRC_CONFIGDIR", "/nonexistent"},
    /* Older Mesa always reads /etc/drirc, but the environment outranks it. */
    {"force_glsl_abs_sqrt", "false"},
    {"force_glsl_version", "0"},
    {"glsl_zero_init", "false"},
    {"mesa_glthread", "false"},
    {"mesa_no_error", "false"},
    /* Or Mesa would print a notice for each of those. */
    {"MESA_DEBUG", "silent"},
};

static bool starts_with_any(const char *text, const char *const *prefixes,
                            size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (gf_text_starts(text, prefixes[i]))
            return true;
    }
    return false;
}

static bool might_change_pixels(const char *entry)
{
    /* Each of drirc's hundreds of options is also a lower-case variable. */
    if (entry[0] >= 'a' && entry[0] <= 'z')
        return true;
    return starts_with_any(entry, driver_prefixes, GF_COUNT(driver_prefixes)) &&
           !starts_with_any(entry, harmless_prefixes,
                            GF_COUNT(harmless_prefixes));
}

static void remove_driver_settings(void)
{
    gf_arena arena = {0};
    gf_strings names = {0};
    for (char **entry = environ; entry && *entry; entry++) {
        if (might_change_pixels(*entry))
            *GF_PUSH(&arena, &names) =
                gf_arena_copy(&arena, *entry, strcspn(*entry, "="));
    }
    for (size_t i = 0; i < names.count; i++)
        unsetenv(names.items[i]);
    gf_arena_clear(&arena);
}

bool gf_environment_has_wide_vectors(void)
{
#ifdef __x86_64__
    /* The processors before these slow their clocks to use such vectors. */
    return __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512vbmi");
#else
    return false;
#endif
}

/* Mesa 22 leaves a mode's settings out of its cache's keys, and would hand our
 * code to a process that cannot run it. */
static void separate_shader_cache(const char *folder)
{
    /* gf_environment_hide_home() has turned HOME into the last of these. */
    static const char *const places[] = {
        "MESA_SHADER_CACHE_DIR", "MESA_GLSL_CACHE_DIR", "XDG_CACHE_HOME"};
    for (size_t i = 0; i < GF_COUNT(places); i++) {
        const char *base = getenv(places[i]);
        if (!base || !*base)
            continue;
        gf_text path = {0};
        gf_text_format(&path, "%s/mesa_shader_cache/%s", base, folder);
        /* Mesa makes only the last folder, and does without if it cannot. */
        gf_diags ignored = {0};
        gf_file_make_folders(path.bytes, &ignored);
        gf_diags_clear(&ignored);
        setenv("MESA_SHADER_CACHE_DIR", path.bytes, 1);
        gf_text_clear(&path);
        return;
    }
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
}

void gf_environment_set_mode(gf_device_mode mode)
{
    if (mode == GF_DEVICE_GENERAL)
        return;
    /* Compiling for four vertices takes 10 ms in each pass. The interpreter has
     * no textures, for want of which Mesa would offer only OpenGL 3.0,
     * and could not hold a shader to GLSL ES 3. */
    setenv("DRAW_USE_LLVM", "false", 1);
    setenv("MESA_GL_VERSION_OVERRIDE", "4.5COMPAT", 1);
    setenv("MESA_EXTENSION_OVERRIDE",
           "+GL_ARB_ES3_compatibility +GL_ARB_ES3_1_compatibility "
           "+GL_ARB_ES3_2_compatibility",
           1);
    if (mode == GF_DEVICE_WIDE_SCREENS)
        setenv("LP_NATIVE_VECTOR_WIDTH", "512", 1);
    separate_shader_cache(mode == GF_DEVICE_SCREENS ? "screens"
                                                    : "wide_screens");
}

void gf_environment_pin(int threads)
{
    remove_driver_settings();
    for (size_t i = 0; i < GF_COUNT(pinned); i++)
        setenv(pinned[i].name, pinned[i].value, 1);
    /* Some builds of Mesa keep their unnamed files here. With no such folder
     * they make one, and crash if another process makes it at the same time. */
    const char *folder = getenv("XDG_RUNTIME_DIR");
    if (!folder || access(folder, W_OK) != 0)
        setenv("XDG_RUNTIME_DIR", P_tmpdir, 1);

    /* With zero, the calling thread draws, and nothing is handed over. */
    char count[16];
    snprintf(count, sizeof count, "%d", threads > 1 ? threads : 0);
    setenv("LP_NUM_THREADS", count, 1);
}

char *gf_environment_hide_home(void)
{
    const char *value = getenv("HOME");
    if (!value)
        return NULL;
    char *home = gf_memory_require(strdup(value));

    /* The shader cache stays where HOME would have put it. */
    gf_text cache = {0};
    gf_text_format(&cache, "%s/.cache", home);
    setenv("XDG_CACHE_HOME", cache.bytes, 0);
    gf_text_clear(&cache);

    unsetenv("HOME");
    return home;
}

void gf_environment_show_home(char *home)
{
    if (home)
        setenv("HOME", home, 1);
    free(home);
}

/* Before the first frame Mesa touches up to 40 MB of heap, and then its images.
 * In huge pages that saves thousands of faults, a fifth of a short run's time.
 */
void gf_environment_prepare_heap(void)
{
    enum { MB = 1 << 20, USUAL_PAD_BYTES = 128 << 10, GROWING_BYTES = 16 * MB };
    /* Untouched pages cost nothing, but they count against ulimit. So would
     * each thread's own arena, with 64 MB. */
    struct rlimit limit;
    const bool limited =
        getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    if (limited)
        mallopt(M_ARENA_MAX, 1);

    /* The heap grows by the pad, and keeps that room once the block is freed.
     */
    const int pad = (limited ? 8 : 368) * MB;
    mallopt(M_MMAP_THRESHOLD, 32 * MB);
    mallopt(M_TRIM_THRESHOLD, pad + 56 * MB);
    mallopt(M_TOP_PAD, pad);
    uint8_t *const end = sbrk(0);
    void *volatile block = malloc(GROWING_BYTES);
    free(block);
    mallopt(M_TOP_PAD, USUAL_PAD_BYTES);
    uint8_t *const first = end - (uintptr_t)end % (size_t)getpagesize();
    madvise(first, (size_t)((uint8_t *)sbrk(0) - first), MADV_HUGEPAGE);
}
