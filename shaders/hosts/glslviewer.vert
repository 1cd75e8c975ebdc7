// What glslViewer gives a fragment shader when no model is loaded.
varying vec4 v_position;
varying vec4 v_color;
varying vec3 v_normal;
varying vec2 v_texcoord;

void main()
{
    v_position = vec4(gl_Vertex.xy, 0.0, 1.0);
    v_color = vec4(1.0);
    v_normal = vec3(0.0, 0.0, 1.0);
    v_texcoord = 0.5 * gl_Vertex.xy + 0.5;
    gl_Position = v_position;
}
