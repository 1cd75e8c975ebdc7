uniform sampler2D u_tex0; // photo.png
uniform sampler2D u_buffer0; // 0.5
uniform sampler2D u_pyramid0; // 32x16
uniform sampler2D u_flood0, u_scene;
uniform vec2 u_tex0Resolution;
void main() {
#if defined(BUFFER_0) || defined(PYRAMID_0) || defined(FLOOD_0)
    gl_FragColor = texture2D(u_tex0, u_tex0Resolution);
#elif defined(POSTPROCESSING)
    gl_FragColor = texture2D(u_scene, vec2(0));
#else
    gl_FragColor = texture2D(u_buffer0, vec2(0)) + texture2D(u_pyramid0, vec2(0));
#endif
}
