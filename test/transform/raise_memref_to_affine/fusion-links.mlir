// RUN: transform-opt %s %apply(raise-loops) --remarks-filter-missed=transform-ext \
// RUN:   --verify-diagnostics -o /dev/null

// Each access without a remark raises.

func.func @consumer_depends_on_producer(%a: memref<8xindex>, %b: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    memref.store %i, %a[%i] : memref<8xindex>
  }
  affine.for %i = 0 to 8 {
    // expected-remark @below {{loop fusion would join loops through this buffer, and overlook an access in them that is not affine}}
    %x = memref.load %a[%i] : memref<8xindex>
    // expected-remark @below {{neither affine nor known}}
    %y = memref.load %a[%x] : memref<8xindex>
    memref.store %y, %b[%i] : memref<8xindex>
  }
  return
}

// A slice of the producer would repeat, drop or reorder the scatter.
func.func @scatter_in_producer(%a: memref<8xindex>, %b: memref<8xindex>, %c: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    %x = memref.load %c[%i] : memref<8xindex>
    // expected-remark @below {{neither affine nor known}}
    memref.store %i, %b[%x] : memref<8xindex>
    // expected-remark @below {{loop fusion would join}}
    memref.store %x, %a[%i] : memref<8xindex>
  }
  affine.for %i = 0 to 8 {
    %x = memref.load %a[%i] : memref<8xindex>
  }
  return
}

func.func @scatter_in_last_loop(%a: memref<8xindex>, %b: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    memref.store %i, %a[%i] : memref<8xindex>
  }
  affine.for %i = 0 to 8 {
    %x = memref.load %a[%i] : memref<8xindex>
    // expected-remark @below {{neither affine nor known}}
    memref.store %i, %b[%x] : memref<8xindex>
  }
  return
}

// Joined with the producer, the scatter would be sliced into the other consumer.
func.func @scatter_beside_other_consumer(%a: memref<8xindex>, %b: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    memref.store %i, %a[%i] : memref<8xindex>
  }
  affine.for %i = 0 to 8 {
    %x = memref.load %a[%i] : memref<8xindex>
  }
  affine.for %i = 0 to 8 {
    // expected-remark @below {{loop fusion would join}}
    %x = memref.load %a[%i] : memref<8xindex>
    // expected-remark @below {{neither affine nor known}}
    memref.store %i, %b[%x] : memref<8xindex>
  }
  return
}

func.func @gather_from_constant_table(%a: memref<8xindex>, %b: memref<8xindex>, %c: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    %x = memref.load %b[%i] : memref<8xindex>
    // expected-remark @below {{neither affine nor known}}
    %y = memref.load %c[%x] : memref<8xindex>
    memref.store %y, %a[%i] : memref<8xindex>
  }
  affine.for %i = 0 to 8 {
    %x = memref.load %a[%i] : memref<8xindex>
  }
  return
}

func.func @loops_without_link(%a: memref<8xindex>, %b: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    memref.store %i, %a[%i] : memref<8xindex>
  }
  affine.for %i = 0 to 8 {
    %x = memref.load %b[%i] : memref<8xindex>
    // expected-remark @below {{neither affine nor known}}
    %y = memref.load %a[%x] : memref<8xindex>
    memref.store %y, %b[%i] : memref<8xindex>
  }
  return
}

func.func @inner_loops(%a: memref<8xindex>) {
  affine.for %t = 0 to 8 {
    affine.for %i = 0 to 8 {
      memref.store %t, %a[%i] : memref<8xindex>
    }
    affine.for %i = 0 to 8 {
      // expected-remark @below {{loop fusion would join}}
      %x = memref.load %a[%i] : memref<8xindex>
      // expected-remark @below {{neither affine nor known}}
      memref.store %i, %a[%x] : memref<8xindex>
    }
  }
  return
}

func.func @op_that_is_no_access(%a: memref<8xindex>, %b: memref<8xindex>, %c: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    memref.store %i, %a[%i] : memref<8xindex>
    memref.store %i, %b[%i] : memref<8xindex>
  }
  affine.for %i = 0 to 8 {
    // expected-remark @below {{loop fusion would join}}
    %x = memref.load %a[%i] : memref<8xindex>
    memref.copy %b, %c : memref<8xindex> to memref<8xindex>
  }
  return
}

// Fusion would take these loops to be independent readers of %c.
func.func @aliases_in_readers(%a: memref<8xindex>, %b: memref<8xindex>, %c: memref<8xindex>, %flag: i1) {
  %either = arith.select %flag, %a, %b : memref<8xindex>
  affine.for %i = 0 to 8 {
    // expected-remark @below {{loop fusion would join}}
    %x = memref.load %c[%i] : memref<8xindex>
    // expected-remark @below {{no common root}}
    memref.store %x, %either[%i] : memref<8xindex>
  }
  affine.for %i = 0 to 8 {
    // expected-remark @below {{loop fusion would join}}
    %x = memref.load %c[%i] : memref<8xindex>
    // expected-remark @below {{no common root}}
    %y = memref.load %a[%i] : memref<8xindex>
  }
  return
}
