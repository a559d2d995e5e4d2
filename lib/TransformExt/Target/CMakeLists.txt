transform_ext_add_layer(Target
  CompileKernels.cpp
  GatherWaits.cpp
  KernelCompiler.cpp
  KernelLaunch.cpp
  KernelStatistics.cpp
  Linker.cpp
  LowerKernels.cpp
  MachineCode.cpp
  Masks.cpp
  Pipelines.cpp
  PrepareLaunches.cpp
  SunkArithmetic.cpp

  USES Passes
  )
