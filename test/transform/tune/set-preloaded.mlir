// RUN: transform-opt %s %apply(kinds) | FileCheck %s --check-prefix=DEFAULT
// DEFAULT: {t.copy = "gather", t.mixed = 1 : i64, t.open = 3 : i64, t.shape = [1, 2], t.size = 8 : i64, t.twice = false, t.way0}

// RUN: transform-opt %s %apply(kinds) --set size=16 --set 'copy=wide loads' \
// RUN:   --set=twice=true --set 'shape=[2,1]' --set 'mixed="1"' --set open=7 \
// RUN:   --set way=1 | FileCheck %s
// CHECK: {t.copy = "wide loads", t.mixed = "1", t.open = 7 : i64, t.shape = [2, 1], t.size = 16 : i64, t.twice = true, t.way1}

// RUN: not transform-opt %s %apply(kinds) --set sise=16 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: error: the script has no knob named 'sise'; it has size, copy, twice, shape, mixed, open, way

// RUN: not transform-opt %s %apply(kinds) --set size=big 2>&1 | FileCheck %s --check-prefix=VALUE
// VALUE-NOT: error
// VALUE: error: 'big' is not an option of 'size'; its options are 8, 16

// RUN: not transform-opt %s %apply(kinds) --set way=2 2>&1 | FileCheck %s --check-prefix=REGION
// REGION: error: '2' is not an option of 'way'; its options are 0, 1

// RUN: not transform-opt %s %apply(kinds) --set open=[ 2>&1 | FileCheck %s --check-prefix=OPEN
// OPEN: error: 'open' takes an attribute, and '[' is not one

// RUN: not transform-opt %s %apply(kinds) --set size 2>&1 | FileCheck %s --check-prefix=FORM
// FORM: error: --set takes NAME=VALUE, not 'size'

// RUN: not transform-opt %s %apply(kinds) --set size=8 --set size=16 2>&1 | FileCheck %s --check-prefix=BOTH
// BOTH: error: 'size' is set to both '8' and '16'

// RUN: not transform-opt %s --set size=8 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: error: the script has no knob named 'size'; it has none

module {}
