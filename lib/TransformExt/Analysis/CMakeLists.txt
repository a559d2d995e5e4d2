transform_ext_add_layer(Analysis
  AffineForm.cpp
  AffineFormBounds.cpp
  AffineIndex/AffineIndex.cpp
  AffineIndex/Arithmetic.cpp
  AffineIndex/Comparisons.cpp
  AffineIndex/Values.cpp
  Alignment.cpp
  BufferOrigins.cpp
  Buffers.cpp
  DroppedDims.cpp
  IndexAlgebra.cpp
  IndexReader.cpp
  KernelMemory.cpp
  LDSCopies.cpp
  LDSUsage.cpp
  Nesting.cpp
  Uniformity.cpp
  ViewChain.cpp
  ViewStep.cpp

  USES Support
  )
