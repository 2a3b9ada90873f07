# Highway includes each source once for every instruction set, which rules out a unity build.
kibitz_layer(nn PUBLIC kibitz_core hwy::hwy)
set_target_properties(kibitz_nn PROPERTIES UNITY_BUILD OFF)
# The layers keep rows in arrays of vectors, which needs vectors of a size that is known early.
target_compile_definitions(kibitz_nn PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
