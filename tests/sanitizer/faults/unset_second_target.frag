// pass: targets: {first: rgba8, second: rgba8}
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second; // fault: the output 'second' is left unset
void main() { first = vec4(1); }
