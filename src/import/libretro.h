/* libretro.h: the importer of libretro's shaders and presets. */
#ifndef GF_IMPORT_LIBRETRO_H
#define GF_IMPORT_LIBRETRO_H

#include "import/document.h"

bool gf_libretro_recognise(gf_doc *doc);

/* Fills the document, or fails with an error. */
bool gf_import_libretro(gf_doc *doc);

#endif
