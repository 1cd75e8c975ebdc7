// error: this is a Godot shader
shader_type canvas_item;
void fragment() { COLOR = vec4(UV, 0.0, 1.0); }
