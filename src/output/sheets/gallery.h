/* gallery.h: one sheet of many inputs, each labelled with its name. */
#ifndef GF_OUTPUT_SHEETS_GALLERY_H
#define GF_OUTPUT_SHEETS_GALLERY_H

#include "output/jobs/batch.h"

/* As gf_batch_run(), but the inputs share the destination of the first, and the
 * callbacks come as for that one alone. Each is drawn in a supervised worker.
 * One that fails is crossed out and its errors are reported, and the sheet is
 * still written, unless all do. */
bool gf_gallery_run(const gf_batch_desc *desc, gf_diags *diags);

#endif
