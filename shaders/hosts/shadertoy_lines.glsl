// On the site, __LINE__ counts a header of some sixty lines too. Shaders test
// for that, to tell the Common tab's own compile from a pass.
#line 64
