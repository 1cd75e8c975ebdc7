/*{
  "INPUTS": [
    {"NAME": "inputImage", "TYPE": "image"},
    {"NAME": "wave", "TYPE": "audio", "MAX": 4},
    {"NAME": "mode", "TYPE": "long", "VALUES": [1, 2], "LABELS": ["a", "b"]},
    {"NAME": "tint", "TYPE": "color", "DEFAULT": [1, 0.5, 0, 1]},
  ],
  "IMPORTED": {"logo": {"PATH": "logo.png"}},
  "PERSISTENT_BUFFERS": ["old"],
  "PASSES": [{"TARGET": "old", "FLOAT": true, "WIDTH": "$WIDTH / $mode"}, {"TARGET": "b", "HEIGHT": 2}]
}*/
void main() {
    gl_FragColor = tint * IMG_THIS_PIXEL(inputImage) + IMG_PIXEL(old, IMG_SIZE(b))
                 + IMG_THIS_PIXEL(wave) + IMG_THIS_PIXEL(logo);
}
