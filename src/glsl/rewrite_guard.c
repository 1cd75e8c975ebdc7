/* Older llvmpipe gives one run of a shader 65,535 iterations for all its loops
 * together; after that, each loop ends after one pass, and no error is raised.
 * So a loop of known length at the end shows whether the budget was spent. */
#include "glsl/loops.h"
#include "glsl/rewrite.h"

enum { SAFE_ITERATIONS = 65000 };

/* The bound is a uniform, or the compiler would unroll the loop away. */
static const char guard[] =
    "uniform int " GF_GLSL_GUARD_STEPS "; "
    "buffer " GF_GLSL_GUARD_BLOCK " { uint gf_guard_tripped; }; "
    "void gf_guard() { "
    "int steps = 0; "
    "while (steps < " GF_GLSL_GUARD_STEPS ") steps++; "
    "if (steps < " GF_GLSL_GUARD_STEPS ") gf_guard_tripped = 1u; "
    "}";

/* A discarded pixel never reaches the end, and a cut loop may be the reason. */
static void guard_discards(gf_rewrite *rewrite)
{
    for (size_t i = 0; i < rewrite->shader->text.count; i++) {
        const gf_token *token = &rewrite->tokens[i];
        if (gf_token_is(token, "discard") && gf_token_is(&token[1], ";")) {
            gf_rewrite_before(rewrite, i, "{ gf_guard();");
            gf_rewrite_after(rewrite, i + 1, "}");
        }
    }
}

bool gf_rewrite_guard(gf_rewrite *rewrite)
{

    if (!rewrite->adds_loops &&
        gf_loops_bound(rewrite->shader, rewrite->known, rewrite->arena) <=
            SAFE_ITERATIONS)
        return false;
    gf_text_add(&rewrite->extensions,
                "#extension GL_ARB_shader_storage_buffer_object : require\n");
    gf_text_add(&rewrite->declarations, guard);
    gf_text_add(&rewrite->exit, "gf_guard(); ");
    guard_discards(rewrite);
    return true;
}
