//===- FoldViewsIntoGatherToLDSOp.td - Folding views -------*- tablegen -*-===//

#ifndef TRANSFORMEXT_TRANSFORMOPS_FOLDVIEWSINTOGATHERTOLDSOP_TD
#define TRANSFORMEXT_TRANSFORMOPS_FOLDVIEWSINTOGATHERTOLDSOP_TD

include "TransformExt/TransformOps/RewriteOpBase.td"

def FoldViewsIntoGatherToLDSOp
    : TransformExt_RewriteOp<"fold_views_into_gather_to_lds"> {
  let summary = "Turns the views under gather_to_lds into index arithmetic";
  let description = [{
    Makes each `amdgpu.gather_to_lds` in the targets index the memrefs under
    its source and its destination, at the same addresses. So too for
    `amdgpu.transpose_load`, `make_dma_base` and `make_gather_dma_base`.

    One run folds a chain of any length of `memref.subview`, `expand_shape`,
    `collapse_shape`, `transpose`, `cast`, `memory_space_cast`,
    `assume_alignment` and `reinterpret_cast`, static or dynamic. Each index
    becomes one `affine.apply` for each loop level at which it varies, placed
    at that level but never outside the target. Equal parts are shared, a
    delinearization cancels against its linearization, and views and index
    arithmetic that die are erased. Dynamic sizes and strides use `arith`. So
    does the remainder of a `collapse_shape` index that varies in a loop and
    may be negative, in a form whose division LLVM removes, and
    a division of a remainder of an `affine.for` variable, which MLIR 22's
    canonicalizer would miscompile in an affine map.

    #### Example

    ```mlir
    // Payload
    func.func @load(%a: memref<64x64xf32>, %lds: memref<8x64xf32, 3>,
                    %row: index, %lane: index) {
      %tile = memref.subview %a[%row, 0] [8, 64] [1, 1]
          : memref<64x64xf32> to memref<8x64xf32, strided<[64, 1], offset: ?>>
      %flat = memref.collapse_shape %lds [[0, 1]]
          : memref<8x64xf32, 3> into memref<512xf32, 3>
      affine.for %i = 0 to 8 {
        %start = affine.apply affine_map<(i) -> (i * 64)>(%i)
        amdgpu.gather_to_lds %tile[%i, %lane], %flat[%start]
            : f32, memref<8x64xf32, strided<[64, 1], offset: ?>>,
              memref<512xf32, 3>
      }
      return
    }
    ```

    ```mlir
    // Script
    %folded = transform.ext.fold_views_into_gather_to_lds %root
        : (!transform.any_op) -> !transform.any_op
    ```

    ```mlir
    // Result
    func.func @load(%a: memref<64x64xf32>, %lds: memref<8x64xf32, 3>,
                    %row: index, %lane: index) {
      %c0 = arith.constant 0 : index
      affine.for %i = 0 to 8 {
        %r = affine.apply affine_map<(row, i) -> (row + i)>(%row, %i)
        amdgpu.gather_to_lds %a[%r, %lane], %lds[%i, %c0]
            : f32, memref<64x64xf32>, memref<8x64xf32, 3>
      }
      return
    }
    ```

    #### Limits

    A chain folds down to the deepest memref that the op accepts, and a remark
    says why it ends early. It ends at:

    - a memref in a space that the op does not accept, or a destination of
      `gather_to_lds` whose innermost dimension is not contiguous;
    - an unranked memref, or any other kind of view, such as `memref.view`;
    - a `reinterpret_cast` whose elements are not known to be elements of the
      memref under it, as when that has a dynamic offset;
    - a subview whose sizes and strides disagree about what it drops;
    - `amdgpu.fat_raw_buffer_cast`, whose operand sets the bounds.

    On a fat raw buffer an index may be out of range to switch a lane off, so
    there every index keeps its address and no bound is assumed. Such a chain
    also ends at a `collapse_shape` whose type does not prove it contiguous,
    and at a unit dimension of ambiguous stride whose index may not be 0.

    The `amdgpu.raw_buffer_*` ops take their bounds from the view and are left
    alone, as is an op with the wrong number of indices. The hint of a folded
    `assume_alignment` is lost.

    #### Return modes

    Reads `target` and consumes no handle. The ops are updated in place, so
    their handles and attributes stay; an erased view leaves its handles.
    `rewritten` holds the ops that changed, in payload order, and is empty if
    there was nothing to do.

    With `require_all`, a view that must stay or a wrong number of indices is a
    silenceable failure, and the payload is unchanged. Otherwise the op always
    succeeds.
  }];
}

def ApplyFoldViewsIntoGatherToLDSPatternsOp
    : TransformExt_PatternsOp<"fold_views_into_gather_to_lds"> {
  let summary = "Collects the patterns that fold views into gather_to_lds";
  let description = [{
    Folds the same views as `transform.ext.fold_views_into_gather_to_lds`, one
    op at a time. The indices are split by loop level but placed right before
    the op, for `transform.apply_licm` and `apply_cse` to hoist and share. The
    driver erases the dead views. There are no remarks.

    #### Example

    ```mlir
    // Payload
    func.func @load(%a: memref<64xf32>, %lds: memref<64xf32, 3>, %i: index) {
      %half = memref.subview %a[32] [32] [1]
          : memref<64xf32> to memref<32xf32, strided<[1], offset: 32>>
      amdgpu.gather_to_lds %half[%i], %lds[%i]
          : f32, memref<32xf32, strided<[1], offset: 32>>, memref<64xf32, 3>
      return
    }
    ```

    ```mlir
    // Script
    transform.apply_patterns to %root {
      transform.apply_patterns.ext.fold_views_into_gather_to_lds
    } : !transform.any_op
    ```

    ```mlir
    // Result
    func.func @load(%a: memref<64xf32>, %lds: memref<64xf32, 3>, %i: index) {
      %j = affine.apply affine_map<(i) -> (i + 32)>(%i)
      amdgpu.gather_to_lds %a[%j], %lds[%i]
          : f32, memref<64xf32>, memref<64xf32, 3>
      return
    }
    ```

    #### Return modes

    Those of the enclosing `transform.apply_patterns`.
  }];
}

#endif // TRANSFORMEXT_TRANSFORMOPS_FOLDVIEWSINTOGATHERTOLDSOP_TD
