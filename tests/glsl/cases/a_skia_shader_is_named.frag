// error: this is a Skia shader
uniform shader image;
half4 main(float2 at) { return image.eval(at); }
