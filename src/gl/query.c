#include "gl/query.h"

#include "gl/context.h"

void gf_gl_query_begin(gf_gl *gl, gf_gl_query *query)
{
    if (!query->samples) {
        gl->GenQueries(1, &query->samples);
        gl->GenQueries(1, &query->fragments);
    }
    gl->BeginQuery(GL_SAMPLES_PASSED, query->samples);
    gl->BeginQuery(GL_FRAGMENT_SHADER_INVOCATIONS, query->fragments);
}

void gf_gl_query_end(gf_gl *gl)
{
    gl->EndQuery(GL_SAMPLES_PASSED);
    gl->EndQuery(GL_FRAGMENT_SHADER_INVOCATIONS);
}

gf_gl_counts gf_gl_query_read(gf_gl *gl, const gf_gl_query *query)
{
    gf_gl_counts counts = {0};
    if (query->samples) {
        gl->GetQueryObjectuiv(query->samples, GL_QUERY_RESULT, &counts.samples);
        gl->GetQueryObjectuiv(query->fragments, GL_QUERY_RESULT,
                              &counts.fragments);
    }
    return counts;
}

void gf_gl_query_clear(gf_gl *gl, gf_gl_query *query)
{
    if (query->samples)
        gl->DeleteQueries(2, (GLuint[]){query->samples, query->fragments});
    *query = (gf_gl_query){0};
}
