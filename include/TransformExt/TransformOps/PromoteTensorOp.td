//===- PromoteTensorOp.td - ODS ----------------------------*- tablegen -*-===//

#ifndef TRANSFORMEXT_TRANSFORMOPS_PROMOTETENSOROP_TD
#define TRANSFORMEXT_TRANSFORMOPS_PROMOTETENSOROP_TD

include "TransformExt/TransformOps/RewriteOpBase.td"

#endif // TRANSFORMEXT_TRANSFORMOPS_PROMOTETENSOROP_TD
