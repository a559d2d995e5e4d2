//===- Estimate.cpp - A static guess at a kernel's time -------------------===//
//
// The waves on a SIMD take turns to issue their instructions, and while one
// waits another runs. The costs are round numbers that no hardware has checked:
// they order candidates, and do not predict a time.
//
//===----------------------------------------------------------------------===//

#include "Estimate.h"

#include "TransformExt/Support/Chip.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"

#include <cmath>

using namespace mlir;
using namespace mlir::transform_ext;

/// Stands for a trip count that is not known until the kernel runs.
static constexpr unsigned kAssumedTrips = 16;
/// A bound above this comes from the width of a type, not from the program.
static constexpr unsigned kMaxCredibleBound = 1 << 16;

static unsigned countTrips(llvm::Loop *loop, llvm::ScalarEvolution &evolution) {
  if (unsigned trips = evolution.getSmallConstantTripCount(loop))
    return trips;
  // At a ragged edge, or in a shared copy, the count varies by work-item.
  unsigned bound = evolution.getSmallConstantMaxTripCount(loop);
  return bound != 0 && bound <= kMaxCredibleBound ? bound : kAssumedTrips;
}

SmallVector<double> tune::countRunsByDepth(llvm::Function &function) {
  llvm::DominatorTree dominators(function);
  llvm::LoopInfo loops(dominators);
  llvm::TargetLibraryInfoImpl libraryFacts(
      function.getParent()->getTargetTriple());
  llvm::TargetLibraryInfo library(libraryFacts);
  llvm::AssumptionCache assumptions(function);
  llvm::ScalarEvolution evolution(function, library, assumptions, dominators,
                                  loops);

  DenseMap<llvm::Loop *, double> runsOfLoop = {{nullptr, 1}};
  for (llvm::Loop *loop : loops.getLoopsInPreorder())
    runsOfLoop.try_emplace(loop, runsOfLoop.at(loop->getParentLoop()) *
                                     countTrips(loop, evolution));

  SmallVector<double> runs, sizes;
  for (llvm::BasicBlock &block : function) {
    size_t depth = loops.getLoopDepth(&block);
    runs.resize(std::max(runs.size(), depth + 1));
    sizes.resize(runs.size());
    runs[depth] += runsOfLoop.at(loops.getLoopFor(&block)) * block.size();
    sizes[depth] += block.size();
  }
  for (auto [total, size] : llvm::zip_equal(runs, sizes))
    total /= size;
  return runs;
}

static double getIssueCycles(const InstructionMix &mix) {
  return (mix.scalar + mix.branches + mix.calls) +
         4 * (mix.multiplyAdds + mix.vectorAlu) +
         16 * (mix.ldsReads + mix.ldsWrites) + 32 * mix.matrix +
         64 * (mix.globalLoads + mix.directToLdsLoads + mix.globalStores +
               mix.flat + mix.scratch);
}

static double getStallCycles(const InstructionMix &mix) {
  return 32 * mix.waits + 256 * mix.barriers;
}

static double multiply(const KernelLaunch::Sizes &sizes) {
  return static_cast<double>(sizes[0]) * sizes[1] * sizes[2];
}

double tune::estimateCycles(const Kernel &kernel, ArrayRef<double> runsByDepth,
                            const Chip &chip) {
  const KernelStatistics &code = kernel.statistics;
  double groups = kernel.grid ? multiply(*kernel.grid) : chip.computeUnits;
  double items = kernel.block ? multiply(*kernel.block) : code.workgroupSize;
  double waves =
      std::ceil(std::ceil(groups / chip.computeUnits) *
                std::ceil(items / chip.waveSize) / chip.simdsPerComputeUnit);
  double resident = std::max(1.0, std::min<double>(waves, code.occupancy));

  auto getCycles = [&](const InstructionMix &mix) {
    return getIssueCycles(mix) + getStallCycles(mix) / resident;
  };
  auto getRuns = [&](size_t depth) {
    return runsByDepth[std::min(depth, runsByDepth.size() - 1)];
  };
  // What is around a loop has counted its instructions already.
  double cycles = getCycles(code.instructions);
  for (const LoopStatistics &loop : code.loops)
    cycles += getCycles(loop.instructions) *
              (getRuns(loop.depth) - getRuns(loop.depth - 1));
  return waves * cycles;
}
