transform_ext_add_layer(Simulator
  Comparison.cpp
  Dispatch.cpp
  Instrument.cpp
  Lowering.cpp
  Memory.cpp
  PackedCalls.cpp
  Program.cpp
  Races.cpp
  Turns.cpp

  USES Driver
  )
