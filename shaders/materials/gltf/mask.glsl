// glTF's MASK mode: a pixel is either left out or solid.
uniform float alpha_cutoff;

float masked(float alpha)
{
    if (alpha < alpha_cutoff)
        discard;
    return alpha_cutoff > 0.0 ? 1.0 : alpha;
}
