/* Contexts from OSMesa. Mesa dropped it and its header in 25.1, so the few
 * names that are needed are declared here and found at run time. */
#include "gl/context.h"

#include "base/library.h"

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
    static const gf_symbol symbols[] = {
        {"OSMesaCreateContextAttribs", offsetof(osmesa_platform, create)},
        {"OSMesaMakeCurrent", offsetof(osmesa_platform, make_current)},
        {"OSMesaDestroyContext", offsetof(osmesa_platform, destroy)},
        {"OSMesaGetProcAddress", offsetof(osmesa_platform, platform.find)},
    };
    static const gf_library_desc library = {"libOSMesa.so.8",
                                            "the osmesa device", "libosmesa6",
                                            symbols, GF_COUNT(symbols)};
    osmesa_platform found = {.platform.close = close_platform};
    if (!gf_library_open(&library, &found, GF_NOWHERE, diags))
        return NULL;
    osmesa_platform *self = gf_memory_require(malloc(sizeof *self));
    *self = found;
    const char *problem = create_context(self);
    if (!problem)
        return &self->platform;
    gf_error(diags, GF_DIAG_DEVICE, GF_NOWHERE, "cannot open OSMesa: %s",
             problem);
    close_platform(&self->platform);
    return NULL;
}
