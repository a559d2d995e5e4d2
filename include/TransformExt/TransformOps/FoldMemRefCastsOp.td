//===- FoldMemRefCastsOp.td - ODS --------------------------*- tablegen -*-===//

#ifndef TRANSFORMEXT_TRANSFORMOPS_FOLDMEMREFCASTSOP_TD
#define TRANSFORMEXT_TRANSFORMOPS_FOLDMEMREFCASTSOP_TD

include "TransformExt/TransformOps/RewriteOpBase.td"

#endif // TRANSFORMEXT_TRANSFORMOPS_FOLDMEMREFCASTSOP_TD
