// Each payload stays as it is, and each refusal says why.
//
// RUN: transform-opt %s --split-input-file --allow-unregistered-dialect -o %t
// RUN: transform-opt %s --split-input-file --allow-unregistered-dialect %apply(all) \
// RUN:   --remarks-filter-missed=transform-ext --verify-diagnostics | diff %t -

func.func @wants_global(%m: memref<64xf32, 5>, %lds: memref<64xf32, 3>, %i: index, %j: i32) -> f32 {
  %g = memref.memory_space_cast %m : memref<64xf32, 5> to memref<64xf32>
  // expected-remark @below {{'amdgpu.raw_buffer_load' does not accept the memory space of the cast's source}}
  %v = amdgpu.raw_buffer_load %g[%j] : memref<64xf32>, i32 -> f32
  // expected-remark @below {{'amdgpu.gather_to_lds' does not accept the memory space of the cast's source}}
  amdgpu.gather_to_lds %g[%i], %lds[%i] : f32, memref<64xf32>, memref<64xf32, 3>
  return %v : f32
}

// -----

func.func @private_memory(%m: memref<8xi32, 5>, %i: index) {
  %g = memref.memory_space_cast %m : memref<8xi32, 5> to memref<8xi32>
  // expected-remark @below {{'amdgpu.fat_raw_buffer_cast' does not accept the memory space of the cast's source}}
  %f = amdgpu.fat_raw_buffer_cast %g : memref<8xi32> to memref<8xi32, #amdgpu.address_space<fat_raw_buffer>>
  // expected-remark @below {{'gpu.subgroup_mma_load_matrix' does not accept the memory space of the cast's source}}
  %a = gpu.subgroup_mma_load_matrix %g[%i] {leadDimension = 0 : index} : memref<8xi32> -> !gpu.mma_matrix<8x8xi32, "COp">
  // expected-remark @below {{'memref.memory_space_cast' does not accept the memory space of the cast's source}}
  %s = memref.memory_space_cast %g : memref<8xi32> to memref<8xi32, 1>
  return
}

// -----

func.func @release() {
  %m = memref.alloc() : memref<8xi32, 1>
  %g = memref.memory_space_cast %m : memref<8xi32, 1> to memref<8xi32>
  // expected-remark @below {{'memref.dealloc' frees the memref, and its type selects the deallocator}}
  memref.dealloc %g : memref<8xi32>
  return
}

// -----

func.func private @external(memref<8xi32>)
func.func @escapes(%m: memref<8xi32, 1>, %slot: memref<memref<8xi32>>) -> (index, memref<8xi32>) {
  %g = memref.memory_space_cast %m : memref<8xi32, 1> to memref<8xi32>
  // expected-remark @below {{exposes the memref's address}}
  %address = memref.extract_aligned_pointer_as_index %g : memref<8xi32> -> index
  // expected-remark @below {{writes the memref itself to memory}}
  memref.store %g, %slot[] : memref<memref<8xi32>>
  // expected-remark @below {{the signature of @external stays, because the function is defined elsewhere}}
  call @external(%g) : (memref<8xi32>) -> ()
  // expected-remark @below {{the signature of @escapes stays, because the function is not private}}
  return %address, %g : index, memref<8xi32>
}

// -----

func.func @unknown_ops(%m: memref<8xi32, 3>, %v: i32) {
  %g = memref.memory_space_cast %m : memref<8xi32, 3> to memref<8xi32>
  // expected-remark @below {{'some.op' is not known to work with another memory space}}
  "some.op"(%g) : (memref<8xi32>) -> ()
  %r = "some.region"() ({
    // expected-remark @below {{'some.yield' is not known}}
    "some.yield"(%g) : (memref<8xi32>) -> ()
  }) : () -> memref<8xi32>
  // expected-remark @below {{'bufferization.to_tensor' is not known}}
  %t = bufferization.to_tensor %g : memref<8xi32> to tensor<8xi32>
  // expected-remark @below {{stands for a library call with a fixed signature}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"], library_call = "fill"}
      outs(%g : memref<8xi32>) {
  ^bb0(%old: i32):
    linalg.yield %v : i32
  }
  return
}

// -----

func.func @merges(%m: memref<8xi32, 3>, %n: memref<8xi32, 1>, %o: memref<8xi32>, %p: i1, %i: index) {
  %g = memref.memory_space_cast %m : memref<8xi32, 3> to memref<8xi32>
  %h = memref.memory_space_cast %n : memref<8xi32, 1> to memref<8xi32>
  // expected-remark @below {{'arith.select' merges memrefs that differ in memory space}}
  %s = arith.select %p, %g, %h : memref<8xi32>
  // expected-remark @below {{'scf.for' merges}}
  %r:2 = scf.for %k = %i to %i step %i iter_args(%a = %g, %b = %h) -> (memref<8xi32>, memref<8xi32>) {
    scf.yield %b, %a : memref<8xi32>, memref<8xi32>
  }
  // expected-remark @below {{'cf.cond_br' merges}}
  cf.cond_br %p, ^join(%g : memref<8xi32>), ^join(%o : memref<8xi32>)
^join(%j: memref<8xi32>):
  return
}

// -----

func.func @unknown_predecessor(%m: memref<8xi32, 3>) {
  %g = memref.memory_space_cast %m : memref<8xi32, 3> to memref<8xi32>
  // expected-remark @below {{'cf.br' merges}}
  cf.br ^join(%g : memref<8xi32>)
^other:
  // expected-remark @below {{'some.branch' is not known}}
  "some.branch"(%g)[^join] : (memref<8xi32>) -> ()
^join(%j: memref<8xi32>):
  return
}

// -----

func.func @f(%m: memref<8xi32>) { return }
func.func @caller(%m: memref<8xi32, 3>) {
  %g = memref.memory_space_cast %m : memref<8xi32, 3> to memref<8xi32>
  // expected-remark @below {{the signature of @f stays, because the function is not private}}
  call @f(%g) : (memref<8xi32>) -> ()
  return
}

// -----

func.func private @f(%m: memref<8xi32>) attributes {llvm.emit_c_interface} { return }
func.func @caller(%m: memref<8xi32, 3>) {
  %g = memref.memory_space_cast %m : memref<8xi32, 3> to memref<8xi32>
  // expected-remark @below {{the signature of @f stays, because the function has a C interface}}
  call @f(%g) : (memref<8xi32>) -> ()
  return
}

// -----

func.func private @f(%m: memref<8xi32>) { return }
func.func @caller(%m: memref<8xi32, 3>) {
  %g = memref.memory_space_cast %m : memref<8xi32, 3> to memref<8xi32>
  // expected-remark @below {{the signature of @f stays, because it has a use other than a call in the target}}
  call @f(%g) : (memref<8xi32>) -> ()
  %address = func.constant @f : (memref<8xi32>) -> ()
  return
}

// -----

func.func private @f(%m: memref<8xi32>) { return }
func.func @caller(%m: memref<8xi32, 3>) {
  %g = memref.memory_space_cast %m : memref<8xi32, 3> to memref<8xi32>
  // expected-remark @below {{the signature of @f stays, because it has a use other than a call in the target}}
  call @f(%g) : (memref<8xi32>) -> ()
  "some.region"() ({
    "some.call"() <{callee = @f}> : () -> ()
  }) : () -> ()
  return
}

// -----

module attributes {some.entries = [@f]} {
  func.func private @f(%m: memref<8xi32>) { return }
  func.func @caller(%m: memref<8xi32, 3>) {
    %g = memref.memory_space_cast %m : memref<8xi32, 3> to memref<8xi32>
    // expected-remark @below {{the signature of @f stays, because it has a use other than a call in the target}}
    call @f(%g) : (memref<8xi32>) -> ()
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @device {
    func.func private @f(%m: memref<8xi32>) attributes {gpu.kernel} { return }
    func.func @caller(%m: memref<8xi32, 1>) {
      %g = memref.memory_space_cast %m : memref<8xi32, 1> to memref<8xi32>
      // expected-remark @below {{the signature of @f stays, because it has a use other than a call in the target}}
      call @f(%g) : (memref<8xi32>) -> ()
      return
    }
  }
  func.func @host(%m: memref<8xi32, 1>, %n: index) {
    %g = memref.memory_space_cast %m : memref<8xi32, 1> to memref<8xi32>
    // expected-remark @below {{'gpu.launch_func' is not known to work with another memory space}}
    gpu.launch_func @device::@f blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%g : memref<8xi32>)
    return
  }
}

// -----

func.func private @f(%m: memref<8xi32, 3>) -> memref<8xi32> {
  %g = memref.memory_space_cast %m : memref<8xi32, 3> to memref<8xi32>
  // expected-remark @below {{the signature of @f stays, because the target has none of its callers}}
  return %g : memref<8xi32>
}

// -----

func.func @affine_symbol(%m: memref<?xmemref<?xf32, 1>>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %s = memref.load %m[%i] : memref<?xmemref<?xf32, 1>>
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
        threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      %x = memref.memory_space_cast %s : memref<?xf32, 1> to memref<?xf32>
      affine.for %u = 0 to 4 {
        // expected-remark @below {{'memref.dim' would no longer be an affine symbol}}
        %size = memref.dim %x, %c0 : memref<?xf32>
        affine.for %w = 0 to %size { }
      }
      gpu.terminator
    }
  }
  return
}

// -----

// A module's body is a graph region, and may hold a cycle.
// expected-remark @below {{the cast's source is made from its result}}
%generic = memref.memory_space_cast %global : memref<8xi32, 1> to memref<8xi32>
%aligned = memref.assume_alignment %generic, 16 : memref<8xi32>
%global = memref.memory_space_cast %aligned : memref<8xi32> to memref<8xi32, 1>
