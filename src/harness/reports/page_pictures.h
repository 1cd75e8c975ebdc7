/* page_pictures.h: hands the pictures of a results folder to its HTML report.
 *
 * A page that is opened from disk may not read the pixels of a picture beside
 * it, so pictures are given to it as text. They are in the page itself until it
 * is large, and then in scripts that it loads when they are looked at. */
#ifndef GF_HARNESS_REPORTS_PAGE_PICTURES_H
#define GF_HARNESS_REPORTS_PAGE_PICTURES_H

#include "base/text.h"
#include "harness/reports/changes.h"

enum { GF_PAGE_INLINE_MB = 16 };

/* Set the folder, and leave the rest zero. The caller clears `elements`. */
typedef struct {
    const char *folder;
    gf_text elements;     /* the HTML of those that are in the page */
    size_t outside_count; /* the changes that are not */
} gf_page_pictures;

/* The page asks for the pictures of a change by `id`. */
bool gf_page_pictures_add(gf_page_pictures *pictures, const gf_change *change,
                          size_t id, gf_diags *diags);

#endif
