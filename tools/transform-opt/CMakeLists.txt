transform_ext_add_tool(transform-opt InputChecks.cpp transform-opt.cpp
  USES Driver Tune)
