transform_ext_add_tool(transform-tune transform-tune.cpp USES Tune)
