transform_ext_add_layer(Passes
  AMDGPUPasses.cpp
  BubbleDownMemorySpaceCastsPass.cpp
  FoldMemRefCastsPass.cpp
  FoldViewsIntoGatherToLDSPass.cpp
  RaiseMemRefToAffinePass.cpp

  USES Rewrites
  )
