// DEFINE: %{opt} = transform-opt %s --allow-unregistered-dialect
// RUN: %{opt} %apply(marked) --remarks-filter=transform-ext -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: %{opt} %apply(marked) --remarks-filter=transform-ext --remark-format=yaml \
// RUN:   --remarks-output-file=%t.yaml -o /dev/null
// RUN: FileCheck %s --check-prefix=YAML < %t.yaml

// With `require_all`, the same uses stop the promotion.
// RUN: %{opt} -o %t
// RUN: %{opt} %apply(suppressed) | diff %t -

// YAML:      --- !Missed
// YAML:      Name: promote_tensor
// YAML:      Reason: the deallocation must free the original

!t = tensor<4xi32>
func.func private @callee(!t)

func.func @deallocation(%t: !t) {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: [Missed] promote_tensor{{.*}}the deallocation must free the original
  bufferization.dealloc_tensor %t {promote = 0} : !t
  return
}

func.func @buffer(%t: !t) {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: {{.*}}the buffer of the original is asked for
  %m = bufferization.to_buffer %t {promote = 0} : !t to memref<4xi32>
  return
}

func.func @call(%t: !t) {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: {{.*}}the callee expects the original memory space
  call @callee(%t) {promote = 0} : (!t) -> ()
  return
}

func.func @unranked_view(%t: !t) {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: {{.*}}an unranked tensor could not be copied back
  %u = tensor.cast %t {promote = 0} : !t to tensor<*xi32>
  return
}

func.func @returned(%t: !t) -> !t {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: {{.*}}the tensor must leave its block in the original memory space
  return {promote = 0} %t : !t
}

func.func @loop_of_another_shape(%t: !t, %c: i1) {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: {{.*}}the op passes the buffer on in a way that is not known
  scf.while (%a = %t) : (!t) -> () {
    scf.condition(%c)
  } do {
    %e = tensor.empty() : !t
    scf.yield %e : !t
  } attributes {promote = 0}
  return
}

func.func @destination(%x: !t, %t: !t) {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: {{.*}}the data must reach the original destination
  %r = bufferization.materialize_in_destination %x in %t {promote = 1} : (!t, !t) -> !t
  return
}

func.func @merge(%t: !t, %u: !t, %c: i1) {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: {{.*}}the tensor merges here with one in another buffer
  %r = arith.select %c, %t, %u {promote = 1} : !t
  return
}

func.func @shared_output(%t: !t, %x: tensor<1xi32>) {
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> !t {
    scf.forall.in_parallel {
      // CHECK: :[[@LINE+1]]:{{.*}} remark: {{.*}}a parallel loop must insert into its own output
      tensor.parallel_insert_slice %x into %o[%i] [1] [1] {promote = 1} : tensor<1xi32> into !t
    }
  }
  return
}

func.func @cycle() {
  return
^unreachable:
  // CHECK: :[[@LINE+1]]:{{.*}} remark: {{.*}}the tensor is computed from itself
  %t = tensor.cast %t {promote = 0} : !t to !t
  return
}

// CHECK: :[[@LINE+1]]:{{.*}} remark: [Passed] promote_tensor{{.*}}bufferization.alloc_tensor
func.func @unknown_reader(%t: !t) {
  "other.read"(%t) {promote = 0} : (!t) -> ()
  return
}
