//===- AMDGPUPasses.td - ODS -------------------------------*- tablegen -*-===//

#ifndef TRANSFORMEXT_PASSES_AMDGPUPASSES_TD
#define TRANSFORMEXT_PASSES_AMDGPUPASSES_TD

include "TransformExt/Passes/RewritePassBase.td"

#endif // TRANSFORMEXT_PASSES_AMDGPUPASSES_TD
