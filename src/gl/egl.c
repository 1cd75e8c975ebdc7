/* Contexts from EGL, with no surface. The library is opened at run time and
 * never closed, since drivers leave threads and exit handlers behind. */
#include "gl/context.h"

#include "base/library.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 64 };

// clang-format off
#define EGL_FUNCTIONS(F)                                                       \
    F(eglGetProcAddress) F(eglGetError) F(eglQueryString) F(eglInitialize)     \
    F(eglBindAPI) F(eglCreateContext) F(eglDestroyContext)                     \
    F(eglMakeCurrent) F(eglReleaseThread)
// clang-format on

typedef struct {
    EGL_FUNCTIONS(GF_SYMBOL_MEMBER)
    PFNEGLGETPLATFORMDISPLAYEXTPROC eglGetPlatformDisplay;
    const char *extensions; /* those that need no display */

    EGLDeviceEXT software, gpus[MAX_DEVICES];
    int gpu_count;
} egl_library;

typedef struct {
    gf_platform platform;
    egl_library egl;
    EGLDisplay display;
    EGLContext context;
} egl_platform;

static bool has_extension(const char *list, const char *name)
{
    const size_t length = strlen(name);
    for (const char *at = list; at && (at = strstr(at, name)); at += length) {
        if ((at == list || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    }
    return false;
}

static void list_devices(egl_library *egl)
{
    if (!has_extension(egl->extensions, "EGL_EXT_platform_device"))
        return;
    PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)egl->eglGetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC query_string =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)egl->eglGetProcAddress(
            "eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!query_devices || !query_string ||
        !query_devices(MAX_DEVICES, devices, &count))
        return;
    for (EGLint i = 0; i < count; i++) {
        if (has_extension(query_string(devices[i], EGL_EXTENSIONS),
                          "EGL_MESA_device_software"))
            egl->software = devices[i];
        else
            egl->gpus[egl->gpu_count++] = devices[i];
    }
}

static bool load_library(egl_library *egl, gf_diags *diags)
{
#define ROW(name) GF_SYMBOL_ROW(egl_library, name)
    static const gf_symbol symbols[] = {EGL_FUNCTIONS(ROW)};
#undef ROW
    static const gf_library_desc library = {"libEGL.so.1", "drawing", "libegl1",
                                            symbols, GF_COUNT(symbols)};
    *egl = (egl_library){0};
    if (!gf_library_open(&library, egl, GF_NOWHERE, diags))
        return false;
    egl->extensions = egl->eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    if (!has_extension(egl->extensions, "EGL_EXT_platform_base"))
        return GF_FAIL(diags, GF_DIAG_DEVICE, GF_NOWHERE, "EGL has no driver");
    egl->eglGetPlatformDisplay =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)egl->eglGetProcAddress(
            "eglGetPlatformDisplayEXT");
    list_devices(egl);
    return true;
}

/* The display stays initialised: it is the whole process's, and ending it would
 * unload the driver. */
static void close_platform(gf_platform *platform)
{
    egl_platform *self = (egl_platform *)platform;
    const egl_library *egl = &self->egl;
    if (self->context != EGL_NO_CONTEXT) {
        egl->eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                            EGL_NO_CONTEXT);
        egl->eglDestroyContext(self->display, self->context);
    }
    egl->eglReleaseThread();
    free(self);
}

/* Returns what went wrong, or NULL. */
static const char *create_context(egl_platform *self)
{
    /* With no version asked for, a driver gives its latest compatibility
     * profile; asked for 3.3, NVIDIA's gives no more. */
    static const EGLint resets_reported[] = {
        EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
        EGL_LOSE_CONTEXT_ON_RESET, EGL_NONE};
    const egl_library *egl = &self->egl;
    if (self->display == EGL_NO_DISPLAY ||
        !egl->eglInitialize(self->display, NULL, NULL))
        return "its driver does not start";
    const char *extensions = egl->eglQueryString(self->display, EGL_EXTENSIONS);
    if (!has_extension(extensions, "EGL_KHR_no_config_context") ||
        !has_extension(extensions, "EGL_KHR_surfaceless_context"))
        return "its driver cannot draw without a surface";
    if (!egl->eglBindAPI(EGL_OPENGL_API))
        return "its driver lacks desktop OpenGL";
    self->context = egl->eglCreateContext(self->display, EGL_NO_CONFIG_KHR,
                                          EGL_NO_CONTEXT, resets_reported);
    self->platform.reports_resets = self->context != EGL_NO_CONTEXT;
    if (self->context == EGL_NO_CONTEXT)
        self->context = egl->eglCreateContext(self->display, EGL_NO_CONFIG_KHR,
                                              EGL_NO_CONTEXT, NULL);
    if (self->context == EGL_NO_CONTEXT)
        return "its driver cannot create a context";
    if (!egl->eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                             self->context))
        return "its context cannot be made current";
    return NULL;
}

static gf_platform *open_display(const egl_library *egl, EGLenum kind,
                                 void *native, const char *name,
                                 gf_diags *diags)
{
    egl_platform *self = gf_memory_require(calloc(1, sizeof *self));
    self->platform =
        (gf_platform){.find = egl->eglGetProcAddress, .close = close_platform};
    self->egl = *egl;
    self->display = egl->eglGetPlatformDisplay(kind, native, NULL);
    const char *problem = create_context(self);
    if (!problem)
        return &self->platform;
    gf_error(diags, GF_DIAG_DEVICE, GF_NOWHERE,
             "cannot open %s: %s (EGL status 0x%04X)", name, problem,
             (unsigned)egl->eglGetError());
    close_platform(&self->platform);
    return NULL;
}

gf_platform *gf_egl_open_software(gf_diags *diags)
{
    const char *const name = "the software device";
    egl_library egl;
    if (!load_library(&egl, diags))
        return NULL;
    if (egl.software)
        return open_display(&egl, EGL_PLATFORM_DEVICE_EXT, egl.software, name,
                            diags);
    if (has_extension(egl.extensions, "EGL_MESA_platform_surfaceless")) {
        setenv("LIBGL_ALWAYS_SOFTWARE", "true", 1);
        return open_display(&egl, EGL_PLATFORM_SURFACELESS_MESA, NULL, name,
                            diags);
    }
    gf_error(diags, GF_DIAG_DEVICE, GF_NOWHERE,
             "cannot open %s: EGL has no Mesa driver", name);
    return NULL;
}

gf_platform *gf_egl_open_gpu(int index, gf_diags *diags)
{
    char name[32];
    snprintf(name, sizeof name, "gpu:%d", index);
    egl_library egl;
    if (!load_library(&egl, diags))
        return NULL;
    if (egl.gpu_count == 0)
        gf_error(diags, GF_DIAG_DEVICE, GF_NOWHERE,
                 "cannot open %s: EGL finds no GPU", name);
    else if (index >= egl.gpu_count)
        gf_error(diags, GF_DIAG_DEVICE, GF_NOWHERE,
                 "cannot open %s: the last GPU that EGL finds is gpu:%d", name,
                 egl.gpu_count - 1);
    else
        return open_display(&egl, EGL_PLATFORM_DEVICE_EXT, egl.gpus[index],
                            name, diags);
    return NULL;
}

int gf_egl_count_gpus(void)
{
    egl_library egl;
    gf_diags ignored = {0};
    load_library(&egl, &ignored);
    gf_diags_clear(&ignored);
    return egl.gpu_count;
}
