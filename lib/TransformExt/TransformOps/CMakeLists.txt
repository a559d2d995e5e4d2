transform_ext_add_layer(TransformOps
  AMDGPUOps.cpp
  Adapter.cpp
  BubbleDownMemorySpaceCastsOp.cpp
  DivideParamOp.cpp
  Extension.cpp
  FoldMemRefCastsOp.cpp
  FoldViewsIntoGatherToLDSOp.cpp
  PromoteTensorOp.cpp
  RaiseMemRefToAffineOp.cpp
  TransformExtOps.cpp

  USES Rewrites
  )
