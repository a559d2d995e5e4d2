//===- IndexReader.h - The payload's indices as sums ------------*- C++ -*-===//

#ifndef TRANSFORMEXT_ANALYSIS_INDEXREADER_H
#define TRANSFORMEXT_ANALYSIS_INDEXREADER_H

#include "TransformExt/Analysis/IndexAlgebra.h"
#include "mlir/IR/OpDefinition.h"

namespace mlir::transform_ext {

/// Returns `index` as a sum. It looks through a bounded number of constants,
/// additions, scalings, `affine.apply` and `affine.linearize_index` ops, so it
/// takes constant time. The payload's own quotients and remainders stay whole,
/// but cancel when they are put together again.
IndexSum readIndex(IndexAlgebra &algebra, OpFoldResult index);

/// Returns `size` as a constant or as one atom, so that two mentions of a size
/// compare equal. A `memref.dim` is the dimension that it asks for.
IndexSum readSize(IndexAlgebra &algebra, OpFoldResult size);

} // namespace mlir::transform_ext

#endif // TRANSFORMEXT_ANALYSIS_INDEXREADER_H
