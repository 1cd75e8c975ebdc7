/* host_pass.h: one full-screen pass of an imported shader.
 * Add its parts, open it, give its uniforms their values, and close it. */
#ifndef GF_IMPORT_HOST_PASS_H
#define GF_IMPORT_HOST_PASS_H

#include "import/document.h"

/* A uniform that a host sets if the shader declares it with this type. */
typedef struct {
    const char *type, *name;
    const char *value; /* for gf_doc_value() */
} gf_host_uniform;

typedef struct {
    gf_doc *doc;
    gf_sources parts[2]; /* by gf_stage; the vertex stage may be empty */
    const char *define;  /* a macro that selects this pass; or NULL */
    gf_defines defines;  /* any others */
    bool web;
    bool lenient;      /* its host leaves a uniform without a value at zero */
    bool owns_images;  /* the samplers left over are not inputs of the scene */
    gf_node *labelled; /* values that replace the given text; or NULL */

    /* Set by opening. */
    const gf_glsl *fragment;
    gf_glsl_variables declared; /* the uniforms of both stages */
    gf_node *keys, *uniforms;
} gf_host_pass;

void gf_host_pass_add(gf_host_pass *pass, gf_stage stage,
                      const gf_source *part);

/* Adds shaders/hosts/NAME. */
void gf_host_pass_add_file(gf_host_pass *pass, gf_stage stage,
                           const char *name);

/* Reads the shaders. Fails with located errors. */
bool gf_host_pass_open(gf_host_pass *pass);

/* Returns a copy of an open pass, to be changed and closed by itself. */
gf_host_pass gf_host_pass_again(const gf_host_pass *pass);

/* Returns the uniform's declaration, or NULL. */
const gf_glsl_variable *gf_host_pass_find(const gf_host_pass *pass,
                                          const char *name);

/* Tells whether the shader declares the uniform and refers to it. */
bool gf_host_pass_uses(const gf_host_pass *pass, const char *name);

/* Sets a uniform, if it is used and has this type. */
void gf_host_pass_offer(gf_host_pass *pass, const char *type, const char *name,
                        const gf_node *value);

/* Offers each row of a table that ends with a zeroed one. */
void gf_host_pass_offer_all(gf_host_pass *pass, const gf_host_uniform *table);

/* Like gf_doc_fresh_name(), and not the name of one of its uniforms either. */
const char *gf_host_pass_fresh_name(const gf_host_pass *pass, const char *name);

/* Tells whether this is a uniform that every shader gets, such as u_time. */
bool gf_host_uniform_is_automatic(const char *name);

/* Lets what was given override the host's values, makes inputs of the samplers
 * that are left, and appends the pass to the document. */
void gf_host_pass_close(gf_host_pass *pass, const char *name);

#endif
