/* llvm.h: settings for the compiler inside llvmpipe. None changes a pixel. */
#ifndef GF_GL_LLVM_H
#define GF_GL_LLVM_H

/* Call it once the driver is loaded, and before it draws. */
void gf_llvm_configure(void);

#endif
