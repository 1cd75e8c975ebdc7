// error: this is HLSL
float4 shade(float4 p : sv_position) : sv_target { return p; }
