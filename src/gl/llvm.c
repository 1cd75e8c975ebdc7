#include "gl/llvm.h"

#include "base/arena.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

/* LLVMParseCommandLineOptions() of LLVM's C interface. */
typedef void (*parse_options_fn)(int count, const char *const *options,
                                 const char *overview);

/* Mesa 22 counts the iterations of all loops in one variable. LLVM's strength
 * reduction takes exponential time over it: minutes, for some thirty loops. */
static const char *const options[] = {"goldframe", "-disable-lsr"};

static int find_library(struct dl_phdr_info *info, size_t size, void *path)
{
    (void)size;
    if (!strstr(info->dlpi_name, "/libLLVM"))
        return 0;
    *(const char **)path = info->dlpi_name;
    return 1;
}

void gf_llvm_configure(void)
{
    static bool configured; /* old versions refuse an option given twice */
    const char *path = NULL;
    if (configured || !dl_iterate_phdr(find_library, (void *)&path))
        return;
    /* The handle is kept, so that the options outlive the context. */
    void *library = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
    parse_options_fn parse = NULL;
    if (library)
        *(void **)&parse = dlsym(library, "LLVMParseCommandLineOptions");
    if (parse)
        parse(GF_COUNT(options), options, NULL);
    configured = true;
}
