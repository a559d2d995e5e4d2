//===- FoldViewsIntoGatherToLDSPass.td - Folding views -----*- tablegen -*-===//

#ifndef TRANSFORMEXT_PASSES_FOLDVIEWSINTOGATHERTOLDSPASS_TD
#define TRANSFORMEXT_PASSES_FOLDVIEWSINTOGATHERTOLDSPASS_TD

include "TransformExt/Passes/RewritePassBase.td"

def FoldViewsIntoGatherToLDSPass
    : TransformExt_RewritePass<"fold-views-into-gather-to-lds"> {
  let summary = "Turn the views under gather_to_lds into index arithmetic";
  let description = [{
    Runs `transform.ext.fold_views_into_gather_to_lds` on the pass's op.
  }];
  let dependentDialects = [
    "::mlir::affine::AffineDialect",
    "::mlir::arith::ArithDialect",
    "::mlir::memref::MemRefDialect"
  ];
}

#endif // TRANSFORMEXT_PASSES_FOLDVIEWSINTOGATHERTOLDSPASS_TD
