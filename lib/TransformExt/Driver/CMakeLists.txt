transform_ext_add_layer(Driver
  Input.cpp
  Registry.cpp

  USES Registration
  )
