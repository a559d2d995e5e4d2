//===- RaiseMemRefToAffinePass.td - ODS --------------------*- tablegen -*-===//

#ifndef TRANSFORMEXT_PASSES_RAISEMEMREFTOAFFINEPASS_TD
#define TRANSFORMEXT_PASSES_RAISEMEMREFTOAFFINEPASS_TD

include "TransformExt/Passes/RewritePassBase.td"

#endif // TRANSFORMEXT_PASSES_RAISEMEMREFTOAFFINEPASS_TD
