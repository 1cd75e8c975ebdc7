// error: once its calls are inlined
#define TENFOLD(a, b) void a() { b(); b(); b(); b(); b(); b(); b(); b(); b(); b(); }
void a() { gl_FragColor.r += 1.0; }
TENFOLD(b, a) TENFOLD(c, b) TENFOLD(d, c) TENFOLD(e, d) TENFOLD(f, e) TENFOLD(g, f) TENFOLD(h, g) TENFOLD(main, h)
