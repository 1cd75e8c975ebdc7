// red: 0 0 0 0
void main() { discard; }
