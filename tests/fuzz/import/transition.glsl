uniform vec2 a /* = vec2(1.0, (2.0)) */, b; // = vec2(0.5); // a remark
uniform bool c; // = true
uniform sampler2D map;
vec4 transition(vec2 p) { return c ? getToColor(a * p + b) : texture2D(map, p); }
