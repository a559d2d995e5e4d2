//===- FoldMemRefCastsPass.td - Static shapes --------------*- tablegen -*-===//

#ifndef TRANSFORMEXT_PASSES_FOLDMEMREFCASTSPASS_TD
#define TRANSFORMEXT_PASSES_FOLDMEMREFCASTSPASS_TD

include "TransformExt/Passes/RewritePassBase.td"

def FoldMemRefCastsPass
    : TransformExt_RewritePass<"fold-memref-casts"> {
  let summary = "Folds casts that forget static shapes into their users";
  let description = [{
    Runs `transform.ext.fold_memref_casts` on the pass's op.
    Signatures change only if that op contains the functions and their callers.
  }];
}

#endif // TRANSFORMEXT_PASSES_FOLDMEMREFCASTSPASS_TD
