//===- FoldMemRefCastsPass.td - ODS ------------------------*- tablegen -*-===//

#ifndef TRANSFORMEXT_PASSES_FOLDMEMREFCASTSPASS_TD
#define TRANSFORMEXT_PASSES_FOLDMEMREFCASTSPASS_TD

include "TransformExt/Passes/RewritePassBase.td"

#endif // TRANSFORMEXT_PASSES_FOLDMEMREFCASTSPASS_TD
