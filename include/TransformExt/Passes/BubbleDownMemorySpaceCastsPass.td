//===- BubbleDownMemorySpaceCastsPass.td - Memory spaces ---*- tablegen -*-===//

#ifndef TRANSFORMEXT_PASSES_BUBBLEDOWNMEMORYSPACECASTSPASS_TD
#define TRANSFORMEXT_PASSES_BUBBLEDOWNMEMORYSPACECASTSPASS_TD

include "TransformExt/Passes/RewritePassBase.td"

def BubbleDownMemorySpaceCastsPass
    : TransformExt_RewritePass<"bubble-down-memory-space-casts"> {
  let summary = "Moves memory-space casts down past their users";
  let description = [{
    Runs `transform.ext.bubble_down_memory_space_casts` on the pass's op.
    Signatures change only if that op contains the functions and their callers.
  }];
}

#endif // TRANSFORMEXT_PASSES_BUBBLEDOWNMEMORYSPACECASTSPASS_TD
