//===- FoldMemRefCastsOp.td - Static shapes ----------------*- tablegen -*-===//

#ifndef TRANSFORMEXT_TRANSFORMOPS_FOLDMEMREFCASTSOP_TD
#define TRANSFORMEXT_TRANSFORMOPS_FOLDMEMREFCASTSOP_TD

include "TransformExt/TransformOps/RewriteOpBase.td"

def FoldMemRefCastsOp
    : TransformExt_RewriteOp<"fold_memref_casts"> {
  let summary = "Folds casts that forget static shapes into their users";
  let description = [{
    Makes the users of a `memref.cast` that only forgets static sizes, strides,
    an offset or the rank work on the cast's source. The result types of views
    sharpen with it. It reaches the same views, control flow, private functions
    and accesses as `transform.ext.bubble_down_memory_space_casts`.

    ```mlir
    // Payload
    func.func @row(%m: memref<4x8xf32>, %i: index) -> f32 {
      %d = memref.cast %m : memref<4x8xf32> to memref<?x?xf32>
      %row = memref.subview %d[2, 0] [1, 8] [1, 1]
          : memref<?x?xf32> to memref<8xf32, strided<[1], offset: ?>>
      %v = memref.load %row[%i] : memref<8xf32, strided<[1], offset: ?>>
      return %v : f32
    }
    ```

    ```mlir
    // Script
    %rewritten = transform.ext.fold_memref_casts %root
        : (!transform.any_op) -> !transform.any_op
    ```

    ```mlir
    // Result
    func.func @row(%m: memref<4x8xf32>, %i: index) -> f32 {
      %row = memref.subview %m[2, 0] [1, 8] [1, 1]
          : memref<4x8xf32> to memref<8xf32, strided<[1], offset: 16>>
      %v = memref.load %row[%i] : memref<8xf32, strided<[1], offset: 16>>
      return %v : f32
    }
    ```

    A cast that adds information in any dimension stays. A merge of different
    types, a deallocation, an escape, an unknown op and an op whose verifier
    rejects the static type keep the general type, through one cast. So does a
    rank-reducing subview that has a step and keeps a unit dimension, which MLIR
    22 may fail to lower once its strides are static, and likewise the shape of a
    `memref.reshape` with an unranked result. Functions are not copied: an
    argument is retyped if all callers pass the same type. The identity layout
    and the same strides written out count as different types.

    A target may be any op. Views and casts outside it that lead into it are
    followed, and the views are retyped; their other users keep the old type.
    A target that is itself a cast stands for all that its result reaches.

    #### Return modes

    Reads the target handle. Ops are retyped in place, so other handles stay
    valid. A handle to a cast follows it to where it moved (to one place, if
    there are several), or loses it if it is erased; a handle to its value then
    holds the cast's source. The result holds, in payload order, the ops that
    now have an operand or a result of a more precise type, and the functions
    whose signatures changed; it is empty if there was nothing to do.

    Each user that keeps the general type gets a remark. With `require_all` it
    causes a silenceable failure instead, and the payload is unchanged.
  }];
}

def ApplyFoldMemRefCastsPatternsOp
    : TransformExt_PatternsOp<"fold_memref_casts"> {
  let summary = "The local part of `fold_memref_casts`";
  let description = [{
    Collects a pattern by which an access or a view takes the source of
    a `memref.cast` that only forgets.
    A view's users get the old type from a new cast, to which the pattern applies
    in turn. Control flow, functions and other dialects' consumers are left to
    `transform.ext.fold_memref_casts`.
  }];
}

#endif // TRANSFORMEXT_TRANSFORMOPS_FOLDMEMREFCASTSOP_TD
