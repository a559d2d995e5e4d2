//===- Dispatcher.h - Sharing candidates among the workers ------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_TUNE_DISPATCHER_H
#define LIB_TRANSFORMEXT_TUNE_DISPATCHER_H

#include "TransformExt/Tune/Sweep.h"
#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

namespace mlir::transform_ext::tune {

class ResultFolder;
class Workers;

/// Schedules each of `candidates`, compiles each IR that `folder` lacks once,
/// and adds the records to it. `onRecord` sees each after it is stored.
llvm::Error
dispatch(ArrayRef<const Assignment *> candidates, Workers &workers,
         ResultFolder &folder,
         function_ref<void(const Record &, const StageTimes &)> onRecord);

} // namespace mlir::transform_ext::tune

#endif // LIB_TRANSFORMEXT_TUNE_DISPATCHER_H
