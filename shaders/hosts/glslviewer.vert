// What glslViewer gives a fragment shader when no model is loaded. glsl-canvas
// has other types for the same names, so each has the type that it is read as.
#ifndef GF_TYPE_v_position
#define GF_TYPE_v_position vec4
#endif
#ifndef GF_TYPE_v_color
#define GF_TYPE_v_color vec4
#endif
#ifndef GF_TYPE_v_normal
#define GF_TYPE_v_normal vec3
#endif
#ifndef GF_TYPE_v_texcoord
#define GF_TYPE_v_texcoord vec2
#endif

varying GF_TYPE_v_position v_position;
varying GF_TYPE_v_color v_color;
varying GF_TYPE_v_normal v_normal;
varying GF_TYPE_v_texcoord v_texcoord;

void main()
{
    gl_Position = vec4(gl_Vertex.xy, 0.0, 1.0);
    v_position = GF_TYPE_v_position(gl_Position);
    v_color = GF_TYPE_v_color(1.0);
    v_normal = GF_TYPE_v_normal(vec4(0.0, 0.0, 1.0, 1.0));
    v_texcoord = GF_TYPE_v_texcoord(vec4(0.5 * gl_Vertex.xy + 0.5, 0.0, 1.0));
}
