// For an ISF file that has no vertex shader of its own.
void main()
{
    isf_vertShaderInit();
}
