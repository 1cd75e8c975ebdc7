// error: this is WGSL
@fragment
fn main() -> @location(0) vec4<f32> { return vec4<f32>(1.0); }
