/* isf_header.h: what the JSON comment of an ISF file, version 1 or 2, says. */
#ifndef GF_IMPORT_ISF_HEADER_H
#define GF_IMPORT_ISF_HEADER_H

#include "import/code.h"
#include "import/document.h"

enum { GF_ISF_MAX_PASSES = 128, GF_ISF_MAX_INPUTS = 512 };

typedef enum {
    GF_ISF_EVENT,
    GF_ISF_BOOL,
    GF_ISF_LONG,
    GF_ISF_FLOAT,
    GF_ISF_POINT,
    GF_ISF_COLOR,
    GF_ISF_IMAGE,
    GF_ISF_AUDIO,
    GF_ISF_SPECTRUM,
    GF_ISF_CUBE,
} gf_isf_type;

typedef struct {
    const char *name;
    gf_isf_type type;
    const gf_node *json;
    const gf_node *path; /* of an imported image, or a cube's six; else NULL */
} gf_isf_input;

typedef struct {
    const char *name;
    bool persistent, is_float;
    const gf_node *sides[2]; /* WIDTH and HEIGHT; NULL is the frame's */
} gf_isf_buffer;

typedef struct {
    GF_LIST(gf_isf_input) inputs;
    GF_LIST(gf_isf_buffer) buffers;
    GF_LIST(int) targets; /* for each pass, its buffer, or -1 for the screen */
} gf_isf_header;

/* Returns the inside of the first block comment that opens a JSON object. */
gf_slice gf_isf_find_header(gf_doc *doc);

bool gf_isf_read_header(gf_doc *doc, gf_isf_header *header);

/* Declares the input in the document, as a parameter or an image. Images that
 * are not `used` ask for nothing. */
bool gf_isf_declare(gf_doc *doc, const gf_isf_input *input, bool used);

/* Returns the width and height as expressions over the parameters, which must
 * have been declared; or NULL with an error. */
const gf_node *gf_isf_buffer_size(gf_doc *doc, const gf_isf_buffer *buffer);

#endif
