/* Contexts from OSMesa. Mesa dropped it and its header in 25.1, so the few
 * names that are needed are declared here and found at run time. */
#include "gl/context.h"

#include <dlfcn.h>
#include <stdlib.h>

enum {
    OSMESA_FORMAT = 0x22,
    OSMESA_PROFILE = 0x33,
    OSMESA_COMPAT_PROFILE = 0x35,
    OSMESA_CONTEXT_MAJOR_VERSION = 0x36,
    OSMESA_CONTEXT_MINOR_VERSION = 0x37,
};

typedef struct osmesa_context osmesa_context;

typedef struct {
    gf_platform platform;
    osmesa_context *(*create)(const int *attributes, osmesa_context *share);
    GLboolean (*make_current)(osmesa_context *context, void *pixels,
                              GLenum type, GLsizei width, GLsizei height);
    void (*destroy)(osmesa_context *context);
    osmesa_context *context;
    GLuint window; /* OSMesa insists on one; it has a pixel, and stays unused */
} osmesa_platform;

static void close_platform(gf_platform *platform)
{
    osmesa_platform *self = (osmesa_platform *)platform;
    if (self->context) {
        self->make_current(NULL, NULL, GL_UNSIGNED_BYTE, 0, 0);
        self->destroy(self->context);
    }
    free(self);
}

/* Returns what went wrong, or NULL. */
static const char *create_context(osmesa_platform *self)
{
    // clang-format off
    static const int attributes[] = {
        OSMESA_FORMAT, GL_RGBA,
        OSMESA_PROFILE, OSMESA_COMPAT_PROFILE,
        OSMESA_CONTEXT_MAJOR_VERSION, 3,
        OSMESA_CONTEXT_MINOR_VERSION, 3,
        0,
    };
    // clang-format on
    void *library = dlopen("libOSMesa.so.8", RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        return dlerror();
#define LOAD(member, name) (member = (__typeof__(member))dlsym(library, name))
    if (!LOAD(self->create, "OSMesaCreateContextAttribs") ||
        !LOAD(self->make_current, "OSMesaMakeCurrent") ||
        !LOAD(self->destroy, "OSMesaDestroyContext") ||
        !LOAD(self->platform.find, "OSMesaGetProcAddress"))
        return dlerror();
#undef LOAD
    self->context = self->create(attributes, NULL);
    if (!self->context)
        return "it lacks OpenGL 3.3 with the compatibility profile";
    if (!self->make_current(self->context, &self->window, GL_UNSIGNED_BYTE, 1,
                            1))
        return "its context cannot be made current";
    return NULL;
}

gf_platform *gf_osmesa_open(gf_diags *diags)
{
    osmesa_platform *self = gf_memory_require(calloc(1, sizeof *self));
    self->platform.close = close_platform;
    const char *problem = create_context(self);
    if (!problem)
        return &self->platform;
    gf_error(diags, GF_DIAG_DEVICE, GF_NOWHERE, "cannot open OSMesa: %s",
             problem);
    close_platform(&self->platform);
    return NULL;
}
