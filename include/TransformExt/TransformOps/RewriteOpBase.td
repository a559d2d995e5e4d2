//===- RewriteOpBase.td - ODS classes for the ops ----------*- tablegen -*-===//

#ifndef TRANSFORMEXT_TRANSFORMOPS_REWRITEOPBASE_TD
#define TRANSFORMEXT_TRANSFORMOPS_REWRITEOPBASE_TD

include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/IR/TransformTypes.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// Reads the operands, produces the results and edits the payload.
def EditsPayloadTrait : NativeOpTrait<"EditsPayloadTrait"> {
  let cppNamespace = "::mlir::transform_ext";
}

// An op that edits the payload and consumes no handle.
class TransformExt_Op<string mnemonic, list<Trait> traits = []>
    : Op<Transform_Dialect, "ext." # mnemonic,
         !listconcat([DeclareOpInterfaceMethods<TransformOpInterface>,
                      MemoryEffectsOpInterface, EditsPayloadTrait],
                     traits)> {
  let cppNamespace = "::mlir::transform_ext";
}

// A rewrite of the targets and of what they contain.
class TransformExt_RewriteOp<string mnemonic, dag extraArguments = (ins)>
    : TransformExt_Op<mnemonic> {
  let arguments = !con((ins TransformHandleTypeInterface:$target,
                            UnitAttr:$require_all),
                       extraArguments);
  let results = (outs TransformHandleTypeInterface:$rewritten);
  let assemblyFormat =
      "$target attr-dict `:` functional-type(operands, results)";
}

// The patterns of a rewrite, for `transform.apply_patterns`.
class TransformExt_PatternsOp<string mnemonic>
    : Op<Transform_Dialect, "apply_patterns.ext." # mnemonic,
         [DeclareOpInterfaceMethods<PatternDescriptorOpInterface>]> {
  let cppNamespace = "::mlir::transform_ext";
  let assemblyFormat = "attr-dict";
}

#endif // TRANSFORMEXT_TRANSFORMOPS_REWRITEOPBASE_TD
