/* dialects.h: the importers. Each fills a document, or fails with an error. */
#ifndef GF_IMPORT_DIALECTS_H
#define GF_IMPORT_DIALECTS_H

#include "import/document.h"

/* Tells which host the source was written for. */
gf_dialect gf_import_recognise(gf_doc *doc);

bool gf_import_plain(gf_doc *doc);
bool gf_import_shadertoy(gf_doc *doc);
bool gf_import_isf(gf_doc *doc);
bool gf_import_transition(gf_doc *doc);
bool gf_import_sandbox(gf_doc *doc);
bool gf_import_glslviewer(gf_doc *doc);

#endif
