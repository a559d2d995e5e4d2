//===- Tiles.h - Loops whose tiles cover a tensor ---------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_TILES_H
#define LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_TILES_H

#include "mlir/IR/Operation.h"

namespace mlir::transform_ext::promotion {

/// If the loop nest that starts from `init` inserts tiles that together replace
/// every element, returns the inits of its loops and the destination of the
/// insertion. No other op sees what these pass on before the nest ends.
SmallVector<OpOperand *> findCoveringNest(OpOperand &init);

} // namespace mlir::transform_ext::promotion

#endif // LIB_TRANSFORMEXT_REWRITES_PROMOTETENSOR_TILES_H
