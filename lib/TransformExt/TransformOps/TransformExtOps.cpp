//===- TransformExtOps.cpp - Generated parts of the ops -------------------===//

#include "TransformExt/TransformOps/TransformExtOps.h"

#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace mlir::transform_ext;

#define GET_OP_CLASSES
#include "TransformExt/TransformOps/TransformExtOps.cpp.inc"
