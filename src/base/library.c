#include "base/library.h"

#include <dlfcn.h>
#include <string.h>

bool gf_library_open(const gf_library_desc *desc, void *table, gf_span origin,
                     gf_diags *diags)
{
    void *library = dlopen(desc->file, RTLD_LAZY | RTLD_LOCAL);
    bool whole = library != NULL;
    for (size_t i = 0; whole && i < desc->symbol_count; i++) {
        const void *function = dlsym(library, desc->symbols[i].name);
        memcpy((char *)table + desc->symbols[i].offset, &function,
               sizeof function);
        whole = function != NULL;
    }
    if (whole)
        return true;
    gf_error(diags, GF_DIAG_DEVICE, origin, "%s is needed for %s: %s",
             desc->file, desc->purpose, dlerror());
    gf_hint(diags, "on Debian or Ubuntu, install the package %s",
            desc->package);
    return false;
}
