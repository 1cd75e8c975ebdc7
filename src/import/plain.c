/* A fragment shader with no host but goldframe. */
#include "import/code.h"
#include "import/dialects.h"
#include "import/host_pass.h"

bool gf_import_plain(gf_doc *doc)
{
    const gf_source *source = doc->desc->source;
    /* Only a shader for ES has a reason to state its precision. */
    gf_host_pass pass = {.doc = doc,
                         .web = !gf_code_is_desktop(doc, source) &&
                                gf_code_mentions(doc, source, "precision")};
    gf_host_pass_add(&pass, GF_STAGE_FRAGMENT, source);
    if (!gf_host_pass_open(&pass))
        return false;
    if (!gf_glsl_defines_function(pass.fragment, "main")) {
        if (gf_glsl_explain_foreign(pass.fragment, doc->diags))
            return false;
        gf_error(doc->diags, GF_DIAG_SHADER, GF_NOWHERE,
                 "'%s' has no main(), mainImage() or transition()",
                 source->path);
        gf_hint(doc->diags,
                "give a fragment shader, or a scene named *.yaml or *.yml");
        return false;
    }
    gf_host_pass_close(&pass, gf_host_pass_fresh_name(&pass, "image"));
    return true;
}
