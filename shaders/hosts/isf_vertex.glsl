#include "isf.glsl"

vec2 isf_fragCoord;

// gl_Vertex, since an attribute's name could be that of one of the inputs.
void isf_vertShaderInit()
{
    gl_Position = vec4(gl_Vertex.xy, 0.0, 1.0);
    isf_FragNormCoord = 0.5 * gl_Vertex.xy + 0.5;
    isf_fragCoord = floor(isf_FragNormCoord * RENDERSIZE);
}
