/* bounds.h: how much shader text is taken. docs/shaders.md lists the same. */
#ifndef GF_GLSL_BOUNDS_H
#define GF_GLSL_BOUNDS_H

enum {
    GF_GLSL_MAX_TOKENS = 1000000,      /* read, and after expansion */
    GF_GLSL_MAX_MACRO_WORK = 4000000,  /* tokens copied while expanding */
    GF_GLSL_MAX_TEXT_BYTES = 64 << 20, /* read, pasted or written */
    GF_GLSL_MAX_NESTING = 200, /* of brackets, statements, macro arguments */
    GF_GLSL_MAX_OPEN_OPERATORS = 4000, /* waiting for their last operand */
    GF_GLSL_MAX_HEIGHT = 12000, /* of a tree, which is walked by recursion */
    GF_GLSL_MAX_CALL_DEPTH = 1000,
    GF_GLSL_MAX_INLINED_SIZE = 20000000,
    GF_GLSL_MAX_TYPE_DEPTH = 32, /* of structs and arrays in each other */
    GF_GLSL_MAX_MACRO_PARAMETERS = 256,
    GF_GLSL_MAX_INCLUDE_DEPTH = 64,
    GF_GLSL_MAX_INCLUDES = 10000,
    GF_GLSL_MAX_DIMENSIONS = 8,    /* of an array of arrays */
    GF_GLSL_MAX_VARIABLES = 16384, /* uniforms, with structs flattened */
};

#endif
