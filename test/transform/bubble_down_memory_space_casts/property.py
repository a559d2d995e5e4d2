# Random programs print the same before and after, and an access that only one
# memory space can reach is in that space.
#
# RUN: %python %s

import cast_properties

cast_properties.check(
    "bubble_down_memory_space_casts",
    of_spaces=True,
    is_spelling_of=lambda space, spelling: spelling.endswith(f", {space}>"),
    quick=12,
)
