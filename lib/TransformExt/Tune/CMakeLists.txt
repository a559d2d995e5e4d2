transform_ext_add_layer(Tune
  Benchmark.cpp
  Choices.cpp
  Digest.cpp
  Dispatcher.cpp
  Estimate.cpp
  Evaluator.cpp
  Pinning.cpp
  Ranking.cpp
  Record.cpp
  ResultFolder.cpp
  Script.cpp
  Space.cpp
  Sweep.cpp
  WorkerPool.cpp
  Workers.cpp

  USES Driver
  )
