# Random programs print the same before and after, and an access that only one
# static type can reach has that type.
#
# RUN: %python %s

import re

import cast_properties


def is_spelling_of(shape, spelling):
    return re.sub(r", \d>$", ">", spelling) == shape.spell()


cast_properties.check(
    "fold_memref_casts", of_spaces=False, is_spelling_of=is_spelling_of, quick=12
)
