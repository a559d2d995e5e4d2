# A function gets up to 16 versions. One that needs more keeps its arguments.
#
# RUN: %python %s 16 | transform-opt %apply(require-all) | FileCheck %s
# RUN: %python %s 17 > %t
# RUN: not transform-opt %t %apply(require-all) 2>&1 | FileCheck %s --check-prefix=OVER
# RUN: transform-opt %t -o %t.before
# RUN: transform-opt %t %apply(all) | diff %t.before -
#
# CHECK-COUNT-16: func.func private @f{{.*}}(%arg0: memref<i32, {{[0-9]+}}>)
# CHECK-NOT: func.func private
# OVER: error: the callers of @f would need more than 16 versions of it (and 16 more)

import sys

print("func.func private @f(%m: memref<i32>) { return }")
for space in range(1, int(sys.argv[1]) + 1):
    print(f"""func.func @from{space}(%m: memref<i32, {space}>) {{
  %g = memref.memory_space_cast %m : memref<i32, {space}> to memref<i32>
  call @f(%g) : (memref<i32>) -> ()
  return
}}""")
