// Ops that stock convert-gpu-to-rocdl leaves, or turns into calls of a runtime.
// RUN: transform-opt %s --ext-lower-to-amdgpu=format=isa -o /dev/null | FileCheck %s --implicit-check-not=s_swappc --implicit-check-not=scratch_ --implicit-check-not=flat_load
// RUN: transform-sim %s | FileCheck %s --check-prefix=VALUES

!m = memref<2x4xf32>
!half = memref<2x2xf32, strided<[4, 1], offset: 2>>

module attributes {gpu.container_module} {
  gpu.module @kernels {
    // CHECK-LABEL: strided_copy:
    // VALUES: ( ( 4, 16, 4, 16 ), ( 4, 4, 4, 4 ) )
    gpu.func @strided_copy(%m: !m) kernel {
      %left = memref.subview %m[0, 0] [2, 2] [1, 1] : !m to memref<2x2xf32, strided<[4, 1]>>
      %right = memref.subview %m[0, 2] [2, 2] [1, 1] : !m to !half
      memref.copy %right, %left : !half to memref<2x2xf32, strided<[4, 1]>>
      gpu.return
    }

    // CHECK-LABEL: contraction:
    // VALUES-NEXT: ( ( 84, 144, 4, 16 ), ( 36, 84, 4, 4 ) )
    gpu.func @contraction(%m: !m) kernel {
      %c0 = arith.constant 0 : index
      %pad = arith.constant 0.0 : f32
      %v = vector.transfer_read %m[%c0, %c0], %pad : !m, vector<2x2xf32>
      %r = vector.contract {
        indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>,
                         affine_map<(i, j, k) -> (i, j)>],
        iterator_types = ["parallel", "parallel", "reduction"]
      } %v, %v, %v : vector<2x2xf32>, vector<2x2xf32> into vector<2x2xf32>
      vector.transfer_write %r, %m[%c0, %c0] : vector<2x2xf32>, !m
      gpu.return
    }

    // CHECK-LABEL: math:
    // CHECK-DAG: v_log_f32
    // CHECK-DAG: v_exp_f32
    // CHECK-DAG: v_floor_f32
    // CHECK-DAG: s_trap
    // VALUES-NEXT: ( ( 64, 128, 4, 16 ), ( 0.25, 84, 4, 4 ) )
    gpu.func @math(%m: !m) kernel {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c3 = arith.constant 3 : index
      %v = vector.load %m[%c0, %c0] : !m, vector<4xf32>
      %log = math.log2 %v : vector<4xf32>
      %floor = math.floor %log : vector<4xf32>
      %power = math.exp2 %floor : vector<4xf32>
      vector.store %power, %m[%c0, %c0] : !m, vector<4xf32>
      %last = memref.load %m[%c0, %c3] : !m
      %isNumber = arith.cmpf ord, %last, %last : f32
      cf.assert %isNumber, "not a number"
      %root = math.rsqrt %last : f32
      memref.store %root, %m[%c1, %c0] : !m
      gpu.return
    }

    // CHECK-LABEL: several_rows:
    // VALUES-NEXT: ( ( 64, 128, 64, 128 ), ( 0.25, 84, 0.25, 84 ) )
    gpu.func @several_rows(%m: !m) kernel {
      %c0 = arith.constant 0 : index
      %c2 = arith.constant 2 : index
      %v = vector.load %m[%c0, %c0] : !m, vector<2x2xf32>
      vector.store %v, %m[%c0, %c2] : !m, vector<2x2xf32>
      gpu.return
    }
  }

  memref.global "private" @data : !m = dense<[[1., 2., 4., 16.], [3., 5., 4., 4.]]>

  func.func private @print(%m: !m) {
    %c0 = arith.constant 0 : index
    %pad = arith.constant 0.0 : f32
    %v = vector.transfer_read %m[%c0, %c0], %pad : !m, vector<2x4xf32>
    vector.print %v : vector<2x4xf32>
    return
  }

  func.func @main() {
    %c1 = arith.constant 1 : index
    %m = memref.get_global @data : !m
    gpu.launch_func @kernels::@strided_copy blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%m : !m)
    call @print(%m) : (!m) -> ()
    gpu.launch_func @kernels::@contraction blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%m : !m)
    call @print(%m) : (!m) -> ()
    gpu.launch_func @kernels::@math blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%m : !m)
    call @print(%m) : (!m) -> ()
    gpu.launch_func @kernels::@several_rows blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%m : !m)
    call @print(%m) : (!m) -> ()
    return
  }
}
