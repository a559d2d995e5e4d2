// C += A * B. matmul.schedule.mlir takes this function at any static shape.
func.func @matmul(%a: tensor<1024x1024xf16>, %b: tensor<1024x1024xf16>,
                  %c: tensor<1024x1024xf32>) -> tensor<1024x1024xf32> {
  %sum = linalg.matmul ins(%a, %b : tensor<1024x1024xf16>, tensor<1024x1024xf16>)
                       outs(%c : tensor<1024x1024xf32>) -> tensor<1024x1024xf32>
  return %sum : tensor<1024x1024xf32>
}
