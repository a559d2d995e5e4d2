//===- BubbleDownMemorySpaceCastsOp.td - Memory spaces -----*- tablegen -*-===//

#ifndef TRANSFORMEXT_TRANSFORMOPS_BUBBLEDOWNMEMORYSPACECASTSOP_TD
#define TRANSFORMEXT_TRANSFORMOPS_BUBBLEDOWNMEMORYSPACECASTSOP_TD

include "TransformExt/TransformOps/RewriteOpBase.td"

def BubbleDownMemorySpaceCastsOp
    : TransformExt_RewriteOp<"bubble_down_memory_space_casts"> {
  let summary = "Moves memory-space casts down past their users";
  let description = [{
    Makes the users of a `memref.memory_space_cast` into the default memory
    space work on the cast's source, so that they compile to the instructions of
    that space. The space is carried through views, `arith.select`, `scf` and
    `affine` loops and conditionals, `cf` branches and private functions. It
    reaches memref, vector and affine accesses, atomics, `memref.copy`, `dim`,
    `rank` and `prefetch`, Linalg ops, and the `gpu` and `amdgpu` memory ops that
    accept it. Ops that implement `MemorySpaceCastOpInterface` or
    `MemorySpaceCastConsumerOpInterface` take part too.

    ```mlir
    // Payload
    func.func @swap(%a: memref<8xf32, 3>, %b: memref<8xf32, 3>, %n: index) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %x = memref.memory_space_cast %a : memref<8xf32, 3> to memref<8xf32>
      %y = memref.memory_space_cast %b : memref<8xf32, 3> to memref<8xf32>
      scf.for %i = %c0 to %n step %c1 iter_args(%from = %x, %to = %y)
          -> (memref<8xf32>, memref<8xf32>) {
        %v = memref.load %from[%i] : memref<8xf32>
        memref.store %v, %to[%i] : memref<8xf32>
        scf.yield %to, %from : memref<8xf32>, memref<8xf32>
      }
      return
    }
    ```

    ```mlir
    // Script
    %rewritten = transform.ext.bubble_down_memory_space_casts %root
        : (!transform.any_op) -> !transform.any_op
    ```

    ```mlir
    // Result
    func.func @swap(%a: memref<8xf32, 3>, %b: memref<8xf32, 3>, %n: index) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      scf.for %i = %c0 to %n step %c1 iter_args(%from = %a, %to = %b)
          -> (memref<8xf32, 3>, memref<8xf32, 3>) {
        %v = memref.load %from[%i] : memref<8xf32, 3>
        memref.store %v, %to[%i] : memref<8xf32, 3>
        scf.yield %to, %from : memref<8xf32, 3>, memref<8xf32, 3>
      }
      return
    }
    ```

    A merge of different spaces, a deallocation, an escape and an unknown op keep
    the default space, through one cast. Another dialect's loop or branch is an
    unknown op for the memrefs that it passes on: the branch interfaces let an
    op omit edges, and do not say what else it does with an operand.

    A `func.func` is retyped if it is private and if it and all its uses, which
    must be calls, are in the targets. Where callers pass different spaces, each
    combination gets a copy. A function that would need more than 16 versions
    keeps the types of its arguments. An attribute that refers to the function's
    name counts as a use.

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

def ApplyBubbleDownMemorySpaceCastsPatternsOp
    : TransformExt_PatternsOp<"bubble_down_memory_space_casts"> {
  let summary = "The local part of `bubble_down_memory_space_casts`";
  let description = [{
    Collects a pattern by which an access or a view takes the source of
    a `memref.memory_space_cast` into the default space.
    A view's users get the old type from a new cast, to which the pattern applies
    in turn. Control flow, functions and other dialects' consumers are left to
    `transform.ext.bubble_down_memory_space_casts`.
  }];
}

#endif // TRANSFORMEXT_TRANSFORMOPS_BUBBLEDOWNMEMORYSPACECASTSOP_TD
