//===- PromoteTensorOp.td - Tensor promotion ---------------*- tablegen -*-===//

#ifndef TRANSFORMEXT_TRANSFORMOPS_PROMOTETENSOROP_TD
#define TRANSFORMEXT_TRANSFORMOPS_PROMOTETENSOROP_TD

include "TransformExt/TransformOps/RewriteOpBase.td"

def PromoteTensorOp
    : TransformExt_Op<"promote_tensor",
                      [AllTypesMatch<["tensor", "promoted"]>]> {
  let summary = "Moves tensors to new allocations in a memory space";
  let description = [{
    Gives each tensor in `tensor` a `bufferization.alloc_tensor`, right after
    its definition, and moves its uses there. The op accepts all that
    `transform.structured.promote_tensor` does, and more:

    ```text
    transform.ext.promote_tensor (to (attribute | %param))? %tensor (for %users)?
        attr-dict : type(%tensor) (, type(%users))? (, type(%param))?
    ```

    | option | effect |
    | --- | --- |
    | `to` | The memory space: an attribute, or a param that holds one. |
    | `for %users` | Only the uses by these ops, and inside them, move. |
    | `linalg_copy` | The copy is a `linalg.copy`, which stock ops can tile, map and vectorize, and not a `bufferization.materialize_in_destination`. |
    | `static_bound` | Each dynamic size is allocated at its constant upper bound, and the tensor is a slice of that. |
    | `require_all` | A use that must keep the original is a failure. |

    The contents are copied unless they are undefined, or each use overwrites
    them or needs only the shape. A `linalg.fill` fills the allocation directly.
    A tensor that is already in the space gets no allocation.

    A use that needs the original buffer or its space keeps the original, with
    a missed remark: a deallocation, a destination, a call, a return, a merge
    with another buffer. A result that is computed in the new buffer is copied
    back into the original before it reaches such a use, or into a spare buffer
    if the original may be freed or a loop needs it for another tensor.

    ```mlir
    // Payload
    func.func @sum(%x: tensor<8xf32>, %start: tensor<8xf32>, %n: index) -> tensor<8xf32> {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %sum = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %start) -> tensor<8xf32> {
        %next = linalg.add ins(%acc, %x : tensor<8xf32>, tensor<8xf32>)
                           outs(%acc : tensor<8xf32>) -> tensor<8xf32>
        scf.yield %next : tensor<8xf32>
      }
      return %sum : tensor<8xf32>
    }
    ```

    ```mlir
    // Script
    %add = transform.structured.match ops{["linalg.add"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %acc = transform.get_operand %add[2] : (!transform.any_op) -> !transform.any_value
    %promoted = transform.ext.promote_tensor to 3 %acc : !transform.any_value
    ```

    ```mlir
    // Result
    func.func @sum(%x: tensor<8xf32>, %start: tensor<8xf32>, %n: index) -> tensor<8xf32> {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %sum = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %start) -> tensor<8xf32> {
        %new = bufferization.alloc_tensor() {memory_space = 3} : tensor<8xf32>
        %in = bufferization.materialize_in_destination %acc in %new
            : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
        %next = linalg.add ins(%in, %x : tensor<8xf32>, tensor<8xf32>)
                           outs(%in : tensor<8xf32>) -> tensor<8xf32>
        %out = bufferization.materialize_in_destination %next in %acc
            : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
        scf.yield %out : tensor<8xf32>
      }
      return %sum : tensor<8xf32>
    }
    ```

    #### Limits

    An overwrite is proved for one op or one tiled loop nest at a time, so the
    copy stays if other partial writes cover the tensor only together.
    `static_bound` looks at the 32 values nearest to a size, and takes bounds up
    to 2^30. Nothing frees the allocation.

    #### Handles

    All handles are read, not consumed. The result has one value for each given
    one, in the same order, and `transform.get_defining_op` leads from it to the
    copy, the fill, or the allocation or its view. A tensor that gets no
    allocation stands for itself.

    A `tensor.empty`, fill or view that loses all its uses is erased, and handles
    to its value follow to the promoted one. With more than 1,000 given values
    it is left for dead-code elimination, since the interpreter scans the whole
    handle for each erased value.

    #### Return modes

    Fails silenceably, with the payload unchanged, if a value is not a tensor,
    is unranked or sparse, or is defined inside `vector.mask` or by a branch; if
    `static_bound` finds no bound; if the param does not hold exactly one
    attribute; or, with `require_all`, if a use keeps the original or a tensor
    has no use to move. Succeeds otherwise.
  }];

  // The types tell the optional operands apart, so that the generic form of
  // the stock op is valid too.
  let arguments = (ins
      TransformValueHandleTypeInterface:$tensor,
      Variadic<AnyTypeOf<[TransformHandleTypeInterface,
                          TransformParamTypeInterface]>>:$users_and_param,
      OptionalAttr<AnyAttr>:$memory_space,
      UnitAttr:$linalg_copy,
      UnitAttr:$static_bound,
      UnitAttr:$require_all);
  let results = (outs TransformValueHandleTypeInterface:$promoted);

  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    /// These return null for an operand that is absent.
    ::mlir::Value getUsers();
    ::mlir::Value getMemorySpaceParam();
  }];
}

#endif // TRANSFORMEXT_TRANSFORMOPS_PROMOTETENSOROP_TD
