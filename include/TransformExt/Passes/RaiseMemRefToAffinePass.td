//===- RaiseMemRefToAffinePass.td - Raising to affine ------*- tablegen -*-===//

#ifndef TRANSFORMEXT_PASSES_RAISEMEMREFTOAFFINEPASS_TD
#define TRANSFORMEXT_PASSES_RAISEMEMREFTOAFFINEPASS_TD

include "TransformExt/Passes/RewritePassBase.td"

def RaiseMemRefToAffinePass
    : TransformExt_RewritePass<"raise-memref-to-affine", [
        Option<"raiseLoops", "raise-loops", "bool", /*default=*/"false",
               "Raise scf.for, scf.parallel and scf.if as well">
      ]> {
  let summary = "Turn accesses, and optionally loops, into their affine forms";
  let description = [{
    Runs `transform.ext.raise_memref_to_affine` on the pass's op. On a module it
    sees which buffers the callers pass twice; on a function it does not.
  }];
  let dependentDialects = [
    "::mlir::affine::AffineDialect",
    "::mlir::arith::ArithDialect"
  ];
}

#endif // TRANSFORMEXT_PASSES_RAISEMEMREFTOAFFINEPASS_TD
