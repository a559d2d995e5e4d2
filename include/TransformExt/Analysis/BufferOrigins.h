//===- BufferOrigins.h - Which memrefs may be one buffer --------*- C++ -*-===//

#ifndef TRANSFORMEXT_ANALYSIS_BUFFERORIGINS_H
#define TRANSFORMEXT_ANALYSIS_BUFFERORIGINS_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseMap.h"

#include <vector>

namespace mlir::transform_ext {

/// Where the memrefs of one group may come from.
struct BufferOrigin {
  bool hasArgument = false;
  bool hasAllocation = false;
  /// A call or a load, say. It may be any buffer that has left the function.
  bool hasUnknown = false;
  /// A caller passes this buffer in two ways.
  bool isPassedTwice = false;
  /// A caller passes a memref of unknown origin as this buffer.
  bool isPassedUnknown = false;
  SmallVector<StringAttr, 1> globals;
};

/// Groups the memrefs of each function that may be one buffer, through views,
/// selects, control flow and globals. As in the affine dialect, the arguments
/// of a function are distinct, unless one of the calls that it is given shows
/// otherwise. Each value is visited once.
class BufferOrigins {
public:
  /// Returns a member of the group of `memref`, which lies in `function`.
  unsigned add(Value memref, Operation *function);

  /// Notes `op`, in `function`, if it is a function or a direct call.
  void addCallGraphOp(Operation *op, Operation *function);
  /// Merges the arguments to which the noted calls pass one buffer.
  void followCalls();

  /// Returns the one member that stands for its group, until the next merge.
  unsigned getLeader(unsigned member);
  const BufferOrigin &getOrigin(unsigned leader) const {
    return groups[leader].origin;
  }
  /// Members are numbered from 0 up to this.
  unsigned size() const { return groups.size(); }

private:
  struct Group {
    unsigned parent;
    BufferOrigin origin;
  };
  struct Call {
    StringAttr callee;
    OperandRange arguments;
  };

  /// Returns false if they were one group already.
  bool merge(unsigned lhs, unsigned rhs);
  bool mergeWithGlobal(unsigned member, StringAttr name, Operation *function);
  bool followCall(const Call &call, Operation *caller, Operation *callee);

  std::vector<Group> groups;
  DenseMap<Value, unsigned> members;
  DenseMap<std::pair<Operation *, StringAttr>, unsigned> globals;
  SmallVector<Operation *> functions;
  DenseMap<Operation *, SmallVector<Call, 1>> calls;
};

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_ANALYSIS_BUFFERORIGINS_H
