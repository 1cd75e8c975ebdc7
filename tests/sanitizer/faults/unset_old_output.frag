void main()
{
    if (gl_FragCoord.x < 6.0)
        gl_FragColor = vec4(1); // fault: the output 'gl_FragColor' is left unset
}
