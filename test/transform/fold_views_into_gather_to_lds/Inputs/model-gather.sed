# Turns each printed gather_to_lds into what one lane does: a load and a store.
s/amdgpu.gather_to_lds (%[^]]*\]), (%[^]]*\]) : (vector<[^>]*>), (memref<.*), (memref<.*)/scf.execute_region { %lane = vector.load \1 : \4, \3  vector.store %lane, \2 : \5, \3  scf.yield }/
s/amdgpu.gather_to_lds (%[^]]*\]), (%[^]]*\]) : i32, (memref<.*), (memref<.*)/scf.execute_region { %lane = memref.load \1 : \3  memref.store %lane, \2 : \4  scf.yield }/
