//===- Passes.td - The rewrites as passes ------------------*- tablegen -*-===//

#ifndef TRANSFORMEXT_PASSES_PASSES_TD
#define TRANSFORMEXT_PASSES_PASSES_TD

include "TransformExt/Passes/AMDGPUPasses.td"
include "TransformExt/Passes/BubbleDownMemorySpaceCastsPass.td"
include "TransformExt/Passes/FoldMemRefCastsPass.td"
include "TransformExt/Passes/FoldViewsIntoGatherToLDSPass.td"
include "TransformExt/Passes/RaiseMemRefToAffinePass.td"

#endif // TRANSFORMEXT_PASSES_PASSES_TD
