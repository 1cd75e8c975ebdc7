// After the author's text, whose transition() may qualify its parameter.
void main()
{
    gl_FragColor = transition(gf_transition_uv);
}
