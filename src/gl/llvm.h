/* llvm.h: settings for the compiler inside llvmpipe. None changes a pixel. */
#ifndef GF_GL_LLVM_H
#define GF_GL_LLVM_H

#include "gl/device.h"

/* Call it once the driver is loaded, and before it draws. */
void gf_llvm_configure(gf_device_mode mode);

#endif
