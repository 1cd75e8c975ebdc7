/* preprocess.h: carries out the directives of one stage. No driver is asked, so
 * the result is the same on all of them. */
#ifndef GF_GLSL_PREPROCESS_PREPROCESS_H
#define GF_GLSL_PREPROCESS_PREPROCESS_H

#include "glsl/preprocess/include.h"
#include "glsl/preprocess/language.h"
#include "glsl/preprocess/token.h"

/* An #extension that the driver has to see. */
typedef struct {
    gf_token name;
    const char *behaviour;
} gf_extension;

typedef struct {
    gf_words words;
    /* Neither `#` nor precision qualifiers remain. The first token is a `;`
     * that stands for #version; the last, past `count`, is GF_TOKEN_END. */
    gf_token *tokens;
    size_t count;
    gf_glsl_version version;
    gf_span version_span; /* nowhere if it has no #version */
    int target_version;
    GF_LIST(gf_extension) extensions;
    bool vulkan;     /* the defines have VULKAN */
    bool nonuniform; /* it enables GL_EXT_nonuniform_qualifier */
    gf_include_list files;
    /* From gf_transcribe(): the code and directives that took effect, with no
     * macro replaced, and then GF_TOKEN_END. */
    gf_token_list transcript;
} gf_preprocessed;

bool gf_preprocess(gf_inputs *inputs, const gf_glsl_desc *desc,
                   gf_preprocessed *result, gf_diags *diags);

/* Fills the transcript in place of the tokens, and reports no error. */
bool gf_transcribe(gf_inputs *inputs, const gf_glsl_desc *desc,
                   gf_preprocessed *result);

#endif
