//===- TransformExtOps.td - All transform.ext ops ----------*- tablegen -*-===//

#ifndef TRANSFORMEXT_TRANSFORMOPS_TRANSFORMEXTOPS_TD
#define TRANSFORMEXT_TRANSFORMOPS_TRANSFORMEXTOPS_TD

include "TransformExt/TransformOps/AMDGPUOps.td"
include "TransformExt/TransformOps/BubbleDownMemorySpaceCastsOp.td"
include "TransformExt/TransformOps/DivideParamOp.td"
include "TransformExt/TransformOps/FoldMemRefCastsOp.td"
include "TransformExt/TransformOps/FoldViewsIntoGatherToLDSOp.td"
include "TransformExt/TransformOps/PromoteTensorOp.td"
include "TransformExt/TransformOps/RaiseMemRefToAffineOp.td"

#endif // TRANSFORMEXT_TRANSFORMOPS_TRANSFORMEXTOPS_TD
