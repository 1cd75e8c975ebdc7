// The built-in variables of every version and stage, for the type checker. The
// driver declares the real ones, and refuses any that a stage lacks.

in vec4 gl_FragCoord;
out vec4 gl_FragColor, gl_FragData[8];
vec4 gl_Position, gl_ClipVertex, gl_TexCoord[8], gl_FrontColor, gl_BackColor,
    gl_FrontSecondaryColor, gl_BackSecondaryColor;
float gl_FragDepth, gl_PointSize, gl_FogFragCoord, gl_ClipDistance[],
    gl_CullDistance[], gl_TessLevelOuter[4], gl_TessLevelInner[2];
int gl_PrimitiveID, gl_Layer, gl_ViewportIndex, gl_SampleMask[];
in bool gl_FrontFacing, gl_HelperInvocation;
in int gl_VertexID, gl_InstanceID, gl_SampleID, gl_SampleMaskIn[],
    gl_NumSamples, gl_InvocationID, gl_PrimitiveIDIn, gl_PatchVerticesIn;
in vec2 gl_PointCoord, gl_SamplePosition;
in vec3 gl_TessCoord;
in uvec3 gl_NumWorkGroups, gl_WorkGroupID, gl_WorkGroupSize,
    gl_LocalInvocationID, gl_GlobalInvocationID;
in uint gl_LocalInvocationIndex;
struct gl_PerVertex { vec4 gl_Position, gl_ClipVertex, gl_TexCoord[8],
    gl_FrontColor, gl_BackColor; float gl_PointSize, gl_ClipDistance[],
    gl_CullDistance[]; } gl_in[], gl_out[];
struct gl_DepthRangeParameters { float near, far, diff; } gl_DepthRange;

// The compatibility profile.
in vec4 gl_Vertex, gl_Color, gl_SecondaryColor, gl_MultiTexCoord0,
    gl_MultiTexCoord1, gl_MultiTexCoord2, gl_MultiTexCoord3, gl_MultiTexCoord4,
    gl_MultiTexCoord5, gl_MultiTexCoord6, gl_MultiTexCoord7;
in vec3 gl_Normal;
in float gl_FogCoord, gl_NormalScale;
in mat3 gl_NormalMatrix;
in mat4 gl_ModelViewMatrix, gl_ProjectionMatrix, gl_ModelViewProjectionMatrix,
    gl_ModelViewMatrixInverse, gl_ProjectionMatrixInverse,
    gl_ModelViewProjectionMatrixInverse, gl_ModelViewMatrixTranspose,
    gl_ProjectionMatrixTranspose, gl_ModelViewProjectionMatrixTranspose,
    gl_ModelViewMatrixInverseTranspose, gl_ProjectionMatrixInverseTranspose,
    gl_ModelViewProjectionMatrixInverseTranspose;
in mat4[8] gl_TextureMatrix, gl_TextureMatrixInverse, gl_TextureMatrixTranspose,
    gl_TextureMatrixInverseTranspose;
in vec4[8] gl_ClipPlane, gl_TextureEnvColor, gl_EyePlaneS, gl_EyePlaneT,
    gl_EyePlaneR, gl_EyePlaneQ, gl_ObjectPlaneS, gl_ObjectPlaneT,
    gl_ObjectPlaneR, gl_ObjectPlaneQ;
struct gl_PointParameters { float size, sizeMin, sizeMax, fadeThresholdSize,
    distanceConstantAttenuation, distanceLinearAttenuation,
    distanceQuadraticAttenuation; } gl_Point;
struct gl_MaterialParameters { vec4 emission, ambient, diffuse, specular;
    float shininess; } gl_FrontMaterial, gl_BackMaterial;
struct gl_LightSourceParameters { vec4 ambient, diffuse, specular, position,
    halfVector; vec3 spotDirection; float spotExponent, spotCutoff,
    spotCosCutoff, constantAttenuation, linearAttenuation,
    quadraticAttenuation; } gl_LightSource[8];
struct gl_LightModelParameters { vec4 ambient; } gl_LightModel;
struct gl_LightModelProducts { vec4 sceneColor; } gl_FrontLightModelProduct,
    gl_BackLightModelProduct;
struct gl_LightProducts { vec4 ambient, diffuse, specular;
    } gl_FrontLightProduct[8], gl_BackLightProduct[8];
struct gl_FogParameters { vec4 color; float density, start, end, scale; } gl_Fog;

// These limits are the same on every desktop driver, so they may size an array.
const int gl_MaxLights = 8, gl_MaxClipPlanes = 8, gl_MaxClipDistances = 8,
    gl_MaxTextureCoords = 8, gl_MaxDrawBuffers = 8;
