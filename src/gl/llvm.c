#include "gl/llvm.h"

#include "base/arena.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

/* LLVMParseCommandLineOptions() of LLVM's C interface. */
typedef void (*parse_options_fn)(int count, const char *const *options,
                                 const char *overview);

/* None changes a value. LLVM passes over those that it does not know. */
static const char *const options[] = {
    "goldframe",
    /* Mesa 22 counts the iterations of all loops in one variable. Strength
     * reduction takes exponential time over it: minutes, for some thirty loops.
     */
    "-disable-lsr",
    /* These passes take a tenth of the compile, and find little in a shader. */
    "-disable-copyprop",
    "-disable-machine-cse",
    "-disable-machine-licm",
    "-disable-machine-sink",
    "-disable-post-ra",
    "-disable-postra-machine-licm",
    "-disable-postra-machine-sink",
    "-disable-ssc",
    "-fixup-byte-word-insts=0",
    "-x86-machine-combiner=0",
    "-regalloc-eviction-max-interference-cutoff=2",
    /* Only for screens. To save registers, the scheduler would put the pixels
     * of a rebuilt shader one after another again. */
    "-enable-misched=0",
};

static int find_library(struct dl_phdr_info *info, size_t size, void *path)
{
    (void)size;
    if (!strstr(info->dlpi_name, "/libLLVM"))
        return 0;
    *(const char **)path = info->dlpi_name;
    return 1;
}

void gf_llvm_configure(gf_device_mode mode)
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
        parse((int)GF_COUNT(options) - (mode == GF_DEVICE_GENERAL), options,
              NULL);
    configured = true;
}
