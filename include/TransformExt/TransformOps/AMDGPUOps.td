//===- AMDGPUOps.td - Ops that bring tiles into LDS --------*- tablegen -*-===//

#ifndef TRANSFORMEXT_TRANSFORMOPS_AMDGPUOPS_TD
#define TRANSFORMEXT_TRANSFORMOPS_AMDGPUOPS_TD

include "TransformExt/TransformOps/RewriteOpBase.td"

// A rewrite for a chip, which is named by an attribute or by a param.
class TransformExt_ChipOp<string mnemonic, dag extraArguments = (ins),
                          string extraFormat = "", list<Trait> traits = []>
    : TransformExt_Op<mnemonic, traits> {
  let arguments = !con((ins TransformHandleTypeInterface:$target,
                            UnitAttr:$require_all,
                            OptionalAttr<StrAttr>:$chip,
                            Optional<TransformParamTypeInterface>:$chip_param),
                       extraArguments);
  let assemblyFormat = "$target `chip` `=` custom<Setting>($chip, $chip_param) "
      # extraFormat # " attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def PlaceLDSOp : TransformExt_ChipOp<"place_lds"> {
  let summary = "Turns workgroup allocations into static LDS of their kernels";
  let description = [{
    Turns each `memref.alloc` and `memref.alloca` in workgroup memory into a
    workgroup attribution of its `gpu.launch` or `gpu.func` kernel, and erases its
    deallocations. An allocation in a loop becomes one buffer for all iterations,
    so it gets a `gpu.barrier` before its first use unless one already parts the
    iterations.

    The chip is `"gfx90a"`, `"gfx942"` or `"gfx950"`, or a param that holds one.

    ```mlir
    // Payload
    !tile = memref<64xf32, #gpu.address_space<workgroup>>
    gpu.module @kernels {
      gpu.func @rotate(%data: memref<64xf32>, %other: memref<64xindex>) kernel {
        %thread = gpu.thread_id x
        %tile = memref.alloc() : !tile
        %mine = memref.load %data[%thread] : memref<64xf32>
        memref.store %mine, %tile[%thread] : !tile
        gpu.barrier
        %from = memref.load %other[%thread] : memref<64xindex>
        %theirs = memref.load %tile[%from] : !tile
        memref.store %theirs, %data[%thread] : memref<64xf32>
        memref.dealloc %tile : !tile
        gpu.return
      }
    }
    ```

    ```mlir
    // Script
    %kernels, %bytes = transform.ext.place_lds %root chip = "gfx942"
        : (!transform.any_op) -> (!transform.any_op, !transform.param<i64>)
    transform.annotate %kernels "lds" = %bytes : !transform.any_op, !transform.param<i64>
    ```

    ```mlir
    // Result
    !tile = memref<64xf32, #gpu.address_space<workgroup>>
    gpu.module @kernels {
      gpu.func @rotate(%data: memref<64xf32>, %other: memref<64xindex>)
          workgroup(%tile: !tile) kernel attributes {lds = 256 : i64} {
        %thread = gpu.thread_id x
        %mine = memref.load %data[%thread] : memref<64xf32>
        memref.store %mine, %tile[%thread] : !tile
        gpu.barrier
        %from = memref.load %other[%thread] : memref<64xindex>
        %theirs = memref.load %tile[%from] : !tile
        memref.store %theirs, %data[%thread] : memref<64xf32>
        gpu.return
      }
    }
    ```

    #### Limits

    An allocation stays, with a missed remark, if it:

    - may be made per thread: not all threads are known to reach it (as in a region
      of several blocks), or several may write their own data to the same place in it.
      A write is taken for one thread's only under an `scf.if` that pins each thread id;
    - is in a loop and may outlive its iteration, through a yield, a select or a call;
    - has a dynamic size (see `static_bound` of `transform.ext.promote_tensor`) or a layout;
    - is outside of any kernel.

    Any other allocation that all threads reach counts as the workgroup's. Mapping a loop
    to threads leaves no trace of which allocations were in it, so give a thread's own
    scratch buffer the private space.

    A `gpu.func` keeps an allocation's alignment. A `gpu.launch` cannot state one and
    gets 16 bytes, so an allocation whose accesses count on more stays.

    #### Handles

    The target is read, not consumed. `rewritten` holds the kernels that changed, and
    a handle to an allocation's value follows to the attribution. `bytes` has one
    number for each kernel in or around the targets: its attributions, the workgroup
    globals that it names and its constant dynamic shared memory, each rounded up to
    its alignment and to at least 16 bytes.

    #### Return modes

    Fails silenceably, with the payload unchanged, if a kernel needs more LDS than the
    chip has, naming the buffers and their sizes; or, with `require_all`, if an
    allocation stays. An unknown chip is a definite failure.
  }];

  let results = (outs TransformHandleTypeInterface:$rewritten,
                      TransformParamTypeInterface:$bytes);
}

def DoubleBufferLDSOp : TransformExt_ChipOp<"double_buffer_lds"> {
  let summary = "Copies the next tiles into LDS while a loop uses these";
  let description = [{
    Makes each `scf.for` that copies tiles into LDS start the copies of the next
    iteration before it uses the current tiles. Each buffer gets a twin and the loop
    is unrolled by two, as LLVM overlaps a load only with reads of another buffer.
    Any trip count works: the second half is guarded unless the count is known to be
    even, and the last iteration loads its own tile again.

    It works on the `linalg.copy` and `memref.copy` ops that
    `transform.ext.lower_lds_copies` later lowers and synchronizes. The tiles lie in
    allocations of the loop's body, which move before the loop, or in workgroup
    attributions. It is best run before `transform.ext.place_lds`, while it is still
    plain that no iteration sees another's tile.

    ```mlir
    // Payload
    !row = memref<64xf32, strided<[1], offset: ?>>
    !tile = memref<64xf32, #gpu.address_space<workgroup>>
    gpu.module @kernels {
      gpu.func @print(%rows: memref<8x64xf32>) workgroup(%tile: !tile) kernel {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c8 = arith.constant 8 : index
        scf.for %i = %c0 to %c8 step %c1 {
          %row = memref.subview %rows[%i, 0] [1, 64] [1, 1] : memref<8x64xf32> to !row
          memref.copy %row, %tile : !row to !tile
          %first = memref.load %tile[%c0] : !tile
          gpu.printf "%f", %first : f32
          gpu.barrier
        }
        gpu.return
      }
    }
    ```

    ```mlir
    // Script
    %loops = transform.ext.double_buffer_lds %root chip = "gfx950"
        : (!transform.any_op) -> !transform.any_op
    ```

    ```mlir
    // Result
    !row = memref<64xf32, strided<[1], offset: ?>>
    !tile = memref<64xf32, #gpu.address_space<workgroup>>
    gpu.module @kernels {
      gpu.func @print(%rows: memref<8x64xf32>) workgroup(%tile: !tile, %twin: !tile) kernel {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c8 = arith.constant 8 : index
        %row0 = memref.subview %rows[%c0, 0] [1, 64] [1, 1] : memref<8x64xf32> to !row
        memref.copy %row0, %tile : !row to !tile
        %c2 = arith.constant 2 : index
        scf.for %i = %c0 to %c8 step %c2 {
          %j = arith.addi %i, %c1 : index
          %rowj = memref.subview %rows[%j, 0] [1, 64] [1, 1] : memref<8x64xf32> to !row
          memref.copy %rowj, %twin : !row to !tile
          %first = memref.load %tile[%c0] : !tile
          gpu.printf "%f", %first : f32
          gpu.barrier
          %left = arith.subi %c8, %j : index
          %more = arith.cmpi ugt, %left, %c1 : index
          %next = arith.addi %j, %c1 : index
          %k = arith.select %more, %next, %j : index
          %rowk = memref.subview %rows[%k, 0] [1, 64] [1, 1] : memref<8x64xf32> to !row
          memref.copy %rowk, %tile : !row to !tile
          %second = memref.load %twin[%c0] : !tile
          gpu.printf "%f", %second : f32
          gpu.barrier
        }
        gpu.return
      }
    }
    ```

    #### Limits

    All copies of a loop are prefetched or none, since a wait for one load is a wait
    for the earlier ones too. A loop stays, with a missed remark, if:

    - it is not an `scf.for` over `index`, or its step is 2^30 or more;
    - a copy is under a condition or in an inner loop, is already lowered, or may
      differ between threads;
    - a copy depends on a loop-carried value, or the loop may write its source.
      Distinct arguments of a function count as distinct buffers, unless a call among
      the targets may pass it one buffer twice;
    - a buffer is used before its copy or outside the loop, or an iteration may read
      what an earlier one left in it;
    - the twins do not fit the chip's LDS.

    #### Handles

    The target is read, not consumed; a copy stands for its loop. The result holds the
    loops. They are updated in place, so handles to them and to the ops in them, now
    the first half, stay usable.

    #### Return modes

    With `require_all`, fails silenceably, with the payload unchanged, if a loop stays.
    One that runs at most once has nothing to overlap, and only earns a remark. An
    unknown chip is a definite failure.
  }];

  let results = (outs TransformHandleTypeInterface:$rewritten);
}

def LowerLDSCopiesOp : TransformExt_ChipOp<"lower_lds_copies",
    (ins OptionalAttr<StrAttr>:$via,
         Optional<TransformParamTypeInterface>:$via_param),
    "(`via` `=` custom<Setting>($via, $via_param)^)?",
    [AttrSizedOperandSegments]> {
  let summary = "Shares copies into LDS among the threads of a workgroup";
  let description = [{
    Shares each `linalg.copy` and `memref.copy` from global memory into LDS among the
    threads of its workgroup. Each thread moves pieces as wide as the chip, the
    contiguity of the rows and their alignment allow, and none beyond a ragged edge.

    | `via` | a piece is moved by |
    | --- | --- |
    | `"gather"`, the default | `amdgpu.gather_to_lds` of 4 bytes, or 16 on gfx950, to a wave-uniform destination. Where that is not legal, as for `"registers"`, with a missed remark that says why. |
    | `"registers"` | A load and a store of up to 16 bytes. The stores wait until the next barrier, so the loads overlap the work before it. |

    `chip` and `via` are strings, or params that hold one. A `gpu.barrier` goes in
    wherever none parts a copy from another access to its tile or from a write to its
    source, and never under divergent control flow. Each wave waits for its own pieces
    before that barrier.

    ```mlir
    // Payload
    !tile = memref<256xf32, #gpu.address_space<workgroup>>
    gpu.module @kernels {
      gpu.func @first(%data: memref<256xf32>) workgroup(%tile: !tile) kernel
          attributes {known_block_size = array<i32: 64, 1, 1>} {
        %c0 = arith.constant 0 : index
        memref.copy %data, %tile : memref<256xf32> to !tile
        %first = memref.load %tile[%c0] : !tile
        gpu.printf "%f", %first : f32
        gpu.return
      }
    }
    ```

    ```mlir
    // Script
    %gathers = transform.ext.lower_lds_copies %root chip = "gfx950" via = "gather"
        : (!transform.any_op) -> !transform.any_op
    ```

    ```mlir
    // Result
    !tile = memref<256xf32, #gpu.address_space<workgroup>>
    gpu.module @kernels {
      gpu.func @first(%data: memref<256xf32>) workgroup(%tile: !tile) kernel
          attributes {known_block_size = array<i32: 64, 1, 1>} {
        %c0 = arith.constant 0 : index
        %c64 = arith.constant 64 : index
        %c4 = arith.constant 4 : index
        %thread = gpu.thread_id x
        %wave = arith.divui %thread, %c64 : index
        %lane0 = arith.muli %wave, %c64 : index
        %from = arith.muli %thread, %c4 : index
        %to = arith.muli %lane0, %c4 : index
        amdgpu.gather_to_lds %data[%from], %tile[%to] : vector<4xf32>, memref<256xf32>, !tile
        amdgpu.memory_counter_wait load(0)
        gpu.barrier
        %first = memref.load %tile[%c0] : !tile
        gpu.printf "%f", %first : f32
        gpu.return
      }
    }
    ```

    #### Limits

    A copy stays, with a missed remark, unless it is in a kernel whose loops are already
    mapped to threads, and all threads are known to reach it with the same ranked
    memrefs. A region of several blocks counts as divergent.

    A gather needs a constant workgroup size, a static bound on the tile's size, and
    pieces that follow each other in LDS for a whole wave, but for gaps that idle at
    most half of its lanes. A copy of more than 16 rounds is a loop, whose stores do not wait.

    Arguments and allocations are taken to start at a multiple of 16 bytes, as a GPU
    runtime's do; offsets and strides must be proved aligned, within 64 definitions.
    Barriers are planned for whole buffers, so copies into two parts of one get one
    between them. Buffers are told apart as by `transform.ext.double_buffer_lds`.

    #### Handles

    The target is read, not consumed. The result holds the gathers and the stores that
    write the tiles. They take the copy's attributes, and a handle to a copy follows to
    the first of them. The barriers may lie outside the target, within its kernel.

    #### Return modes

    With `require_all`, fails silenceably, with the payload unchanged, if a copy stays;
    going through registers is no failure. An unknown chip or kind of copy is a definite
    failure.
  }];

  let results = (outs TransformHandleTypeInterface:$rewritten);
}

#endif // TRANSFORMEXT_TRANSFORMOPS_AMDGPUOPS_TD
