//===- DivideParamOp.td - A size that follows from a knob --*- tablegen -*-===//

#ifndef TRANSFORMEXT_TRANSFORMOPS_DIVIDEPARAMOP_TD
#define TRANSFORMEXT_TRANSFORMOPS_DIVIDEPARAMOP_TD

include "TransformExt/TransformOps/RewriteOpBase.td"

def I64Param : Type<
    And<[Transform_ParamType.predicate,
         CPred<"::llvm::cast<::mlir::transform::ParamType>($_self)"
               ".getType().isSignlessInteger(64)">]>,
    "!transform.param<i64>">;

def DivideParamOp : Op<Transform_Dialect, "ext.divide_param",
    [DeclareOpInterfaceMethods<TransformOpInterface>, MemoryEffectsOpInterface,
     ParamProducerTransformOpTrait, AllTypesMatch<["dividend", "quotient"]>]> {
  let cppNamespace = "::mlir::transform_ext";
  let summary = "Divides the integers of a param, rounding up";
  let description = [{
    Stock MLIR has no arithmetic on params, so a script cannot derive one size
    from another that a knob chooses. This op gives the share of a tile that
    `tile_using_forall` deals to each of `divisor` threads, as
    `transform.structured.vectorize` needs it for a ragged tile.

    ```mlir
    // Payload
    func.func @f() {
      return
    }
    ```

    ```mlir
    // Script
    %tile = transform.param.constant 40 : i64 -> !transform.param<i64>
    %share = transform.ext.divide_param %tile by 16 : !transform.param<i64>
    %f = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.annotate %f "share" = %share : !transform.any_op, !transform.param<i64>
    ```

    ```mlir
    // Result
    func.func @f() attributes {share = 3 : i64} {
      return
    }
    ```

    #### Handles

    The result has one quotient for each integer of `dividend`. The payload is
    not touched.

    #### Return modes

    Always succeeds.
  }];

  let arguments = (ins I64Param:$dividend,
                       ConfinedAttr<I64Attr, [IntPositive]>:$divisor);
  let results = (outs I64Param:$quotient);
  let assemblyFormat = "$dividend `by` $divisor attr-dict `:` type($dividend)";
}

#endif // TRANSFORMEXT_TRANSFORMOPS_DIVIDEPARAMOP_TD
