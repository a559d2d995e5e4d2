func.func @add(%a: memref<64xf32>, %b: memref<64xf32>, %c: memref<64xf32>) {
  linalg.add ins(%a, %b : memref<64xf32>, memref<64xf32>) outs(%c : memref<64xf32>)
  return
}
