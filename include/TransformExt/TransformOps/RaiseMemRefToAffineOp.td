//===- RaiseMemRefToAffineOp.td - ODS ----------------------*- tablegen -*-===//

#ifndef TRANSFORMEXT_TRANSFORMOPS_RAISEMEMREFTOAFFINEOP_TD
#define TRANSFORMEXT_TRANSFORMOPS_RAISEMEMREFTOAFFINEOP_TD

include "TransformExt/TransformOps/RewriteOpBase.td"

#endif // TRANSFORMEXT_TRANSFORMOPS_RAISEMEMREFTOAFFINEOP_TD
