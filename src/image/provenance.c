#include "image/provenance.h"

#include "base/text.h"

#ifndef __x86_64__
#include <sys/utsname.h>
#endif
#include <pthread.h>

static char platform[160];

/* llvmpipe and the C library choose their code by instruction set, and vendors
 * approximate reciprocals differently. The model and the clock do not matter.
 */
static void describe_platform(void)
{
#ifdef __x86_64__
    const char *vendor = __builtin_cpu_is("intel") ? "Intel"
                         : __builtin_cpu_is("amd") ? "AMD"
                                                   : "other";
    const char *vectors = __builtin_cpu_supports("avx512f")  ? "AVX-512"
                          : __builtin_cpu_supports("avx2")   ? "AVX2"
                          : __builtin_cpu_supports("avx")    ? "AVX"
                          : __builtin_cpu_supports("sse4.1") ? "SSE4.1"
                                                             : "SSE2";
    snprintf(platform, sizeof platform, "goldframe %s, x86_64 %s %s%s",
             GF_VERSION, vendor, vectors,
             __builtin_cpu_supports("fma") ? " FMA" : "");
#else
    struct utsname system = {0};
    uname(&system);
    snprintf(platform, sizeof platform, "goldframe %s, %s", GF_VERSION,
             system.machine);
#endif
}

gf_provenance gf_provenance_here(const char *renderer)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, describe_platform);
    return (gf_provenance){renderer, platform};
}

gf_provenance gf_provenance_read(gf_arena *arena, const char *path)
{
    const char *renderer = gf_png_read_note(arena, path, GF_NOTE_RENDERER);
    return (gf_provenance){
        renderer,
        renderer ? gf_png_read_note(arena, path, GF_NOTE_PLATFORM) : NULL};
}

size_t gf_provenance_notes(gf_provenance provenance,
                           gf_png_note notes[GF_PROVENANCE_NOTES])
{
    size_t count = 0;
    if (provenance.renderer)
        notes[count++] = (gf_png_note){GF_NOTE_RENDERER, provenance.renderer};
    if (provenance.platform)
        notes[count++] = (gf_png_note){GF_NOTE_PLATFORM, provenance.platform};
    return count;
}

static bool known_and_equal(const char *a, const char *b)
{
    return a && b && gf_text_equals(a, b);
}

bool gf_provenance_same(gf_provenance a, gf_provenance b)
{
    return known_and_equal(a.renderer, b.renderer) &&
           known_and_equal(a.platform, b.platform);
}
