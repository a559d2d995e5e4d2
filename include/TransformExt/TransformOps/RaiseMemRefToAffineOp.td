//===- RaiseMemRefToAffineOp.td - Raising to affine --------*- tablegen -*-===//

#ifndef TRANSFORMEXT_TRANSFORMOPS_RAISEMEMREFTOAFFINEOP_TD
#define TRANSFORMEXT_TRANSFORMOPS_RAISEMEMREFTOAFFINEOP_TD

include "TransformExt/TransformOps/RewriteOpBase.td"

def RaiseMemRefToAffineOp
    : TransformExt_RewriteOp<"raise_memref_to_affine",
                             (ins UnitAttr:$raise_loops)> {
  let summary = "Turns accesses, and optionally loops, into their affine forms";
  let description = [{
    Raises each `memref.load`, `memref.store`, `memref.prefetch`, `vector.load`
    and `vector.store` in the targets whose indices are affine in loop variables
    and symbols. With `raise_loops` it also raises `scf.for`, `scf.parallel` and
    `scf.if`, so that the accesses inside raise too. The maps come out
    simplified, and the index arithmetic that is left unused is erased.

    ```mlir
    // Payload
    func.func @shift_rows(%a: memref<?xf32>, %n: index) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      scf.for %i = %c0 to %n step %c1 {
        scf.for %j = %c0 to %i step %c1 {
          %half = arith.divsi %j, %c2 : index
          %from = arith.addi %i, %half : index
          %x = memref.load %a[%from] : memref<?xf32>
          memref.store %x, %a[%j] : memref<?xf32>
        }
      }
      return
    }
    ```

    ```mlir
    // Script
    %raised = transform.ext.raise_memref_to_affine %root {raise_loops}
        : (!transform.any_op) -> !transform.any_op
    ```

    ```mlir
    // Result
    func.func @shift_rows(%a: memref<?xf32>, %n: index) {
      affine.for %i = 0 to %n {
        affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) {
          %x = affine.load %a[%i + %j floordiv 2] : memref<?xf32>
          affine.store %x, %a[%j] : memref<?xf32>
        }
      }
      return
    }
    ```

    #### Limits

    - Truncating and unsigned operations need an operand that is known to be
      non-negative. Integer arithmetic must be `nsw` or be proved not to wrap.
      `index` has 64 bits and is taken not to overflow, unless constant bounds
      show that it does.
    - A loop needs a constant step, and a condition must be a conjunction of
      comparisons.
    - An access with `alignment` or `nontemporal` stays.
    - Accesses stay where MLIR's affine passes would mistake their dependences:
      if a written buffer has several memrefs and the accesses cannot all move
      to their common root, if vectors may overlap in part, if a call in the
      loop nest may change the buffer, or if they would let fusion reorder an
      access that stays.
    - An index has at most 128 terms, and a bound or a condition 64 parts.

    [Raising](raising.md) has the full rules.

    #### Handles

    `target` is read. Handles to raised ops and to their terminators follow to
    the affine ops, and value handles to their results follow likewise. Loop
    variables and carried values stay in their handles; an integer variable
    becomes an `index`. Erased index arithmetic leaves its handles. A
    loop-invariant value that becomes a symbol may move out of its loops.

    #### Return modes

    `rewritten` holds the new accesses, loops and conditions in payload order,
    and is empty if nothing was raised. Each candidate that stays gets a missed
    remark. With `require_all`, such a candidate is a silenceable failure, and
    the payload is unchanged. The op never fails definitely.
  }];
}

def ApplyRaiseMemRefToAffinePatternsOp
    : TransformExt_PatternsOp<"raise_memref_to_affine"> {
  let summary = "Raises single loads and stores under a pattern driver";
  let description = [{
    The part of `transform.ext.raise_memref_to_affine` that is local to one op.
    It raises a `memref.load` or `memref.store` by the same rules for indices,
    and leaves loops and vector accesses alone.

    ```mlir
    // Payload
    func.func @reverse(%a: memref<8xf32>, %b: memref<8xf32>) {
      %c7 = arith.constant 7 : index
      affine.for %i = 0 to 8 {
        %j = arith.subi %c7, %i : index
        %x = memref.load %a[%j] : memref<8xf32>
        memref.store %x, %b[%i] : memref<8xf32>
      }
      return
    }
    ```

    ```mlir
    // Script
    transform.apply_patterns to %root {
      transform.apply_patterns.ext.raise_memref_to_affine
    } : !transform.any_op
    ```

    ```mlir
    // Result
    func.func @reverse(%a: memref<8xf32>, %b: memref<8xf32>) {
      affine.for %i = 0 to 8 {
        %x = affine.load %a[-%i + 7] : memref<8xf32>
        affine.store %x, %b[%i] : memref<8xf32>
      }
      return
    }
    ```

    #### Limits

    - The memref must be a function argument or an allocation, with no view,
      select, affine vector access or call in a loop among its uses. The search
      for those ends after 32 affine accesses to the memref.
    - Callers are not read, so arguments always count as distinct buffers.
    - An index is followed through at most 64 ops in a row.

    #### Return modes

    The patterns never fail. `transform.apply_patterns` decides the fate of
    handles.
  }];
}

#endif // TRANSFORMEXT_TRANSFORMOPS_RAISEMEMREFTOAFFINEOP_TD
