!In = tensor<1000x3000xf32>
!Out = tensor<3000x1000xf32>

func.func @transpose(%in: !In, %out: !Out) -> !Out {
  %result = linalg.transpose ins(%in : !In) outs(%out : !Out) permutation = [1, 0]
  return %result : !Out
}
