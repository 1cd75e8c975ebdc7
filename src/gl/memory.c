#include "gl/memory.h"

#include "base/cgroup.h"
#include "base/text.h"
#include "gl/context.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    MB = 1 << 20,
    /* For the shader compiler and the rasteriser's bins. */
    RESERVE_BYTES = 128 * MB,
    /* Less than this is not worth reading the kernel's accounts for. */
    SMALL_BYTES = 16 * MB,
};

/* The number after `key` at the start of a line, or `otherwise`. */
static uint64_t read_count(const char *path, const char *key,
                           uint64_t otherwise)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return otherwise;
    uint64_t count = otherwise;
    char line[256];
    while (fgets(line, sizeof line, file)) {
        if (!gf_text_starts(line, key))
            continue;
        char *end;
        const uint64_t value = strtoull(line + strlen(key), &end, 10);
        if (end != line + strlen(key))
            count = value;
        break;
    }
    fclose(file);
    return count;
}

static bool machine_has(uint64_t bytes)
{
    const uint64_t unknown = UINT64_MAX / 4;
    return read_count("/proc/meminfo", "MemAvailable:", unknown) +
               read_count("/proc/meminfo", "SwapFree:", 0) >=
           bytes / 1024;
}

/* Untouched pages cost nothing, but they count against ulimit. */
static bool process_has(uint64_t bytes)
{
    if (bytes > SIZE_MAX)
        return false;
    void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return pages != MAP_FAILED && munmap(pages, bytes) == 0;
}

static bool gpu_has(gf_gl *gl, uint64_t bytes)
{
    const GLubyte *extensions = gl->GetString(GL_EXTENSIONS);
    if (!extensions ||
        !strstr((const char *)extensions, "GL_NVX_gpu_memory_info"))
        return false;
    const GLint free_kb =
        gf_gl_integer(gl, GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX);
    return (uint64_t)free_kb >= bytes / 1024;
}

/* What does not fit on a GPU, its driver keeps in the host's memory. */
static bool has_room(gf_gl *gl, uint64_t bytes)
{
    if (gl->info.software && !process_has(bytes))
        return false;
    return bytes < RESERVE_BYTES + SMALL_BYTES ||
           (!gl->info.software && gpu_has(gl, bytes)) ||
           (machine_has(bytes) && gf_cgroup_memory_available("") >= bytes);
}

bool gf_gl_require_memory(gf_gl *gl, uint64_t bytes, const char *what,
                          gf_span origin, gf_diags *diags)
{
    const uint64_t total = bytes + RESERVE_BYTES;
    if (has_room(gl, total))
        return true;
    gf_error(diags, GF_DIAG_LIMIT, origin,
             "not enough memory for %s: %llu MB more are needed, with the "
             "driver's reserve",
             what, (unsigned long long)((total + MB - 1) / MB));
    gf_hint(diags, "use a smaller size, fewer samples or a narrower format, or "
                   "fewer --jobs");
    return false;
}
