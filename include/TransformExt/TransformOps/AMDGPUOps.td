//===- AMDGPUOps.td - ODS ----------------------------------*- tablegen -*-===//

#ifndef TRANSFORMEXT_TRANSFORMOPS_AMDGPUOPS_TD
#define TRANSFORMEXT_TRANSFORMOPS_AMDGPUOPS_TD

include "TransformExt/TransformOps/RewriteOpBase.td"

#endif // TRANSFORMEXT_TRANSFORMOPS_AMDGPUOPS_TD
