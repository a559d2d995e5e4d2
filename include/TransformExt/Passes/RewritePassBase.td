//===- RewritePassBase.td - ODS class for the passes -------*- tablegen -*-===//

#ifndef TRANSFORMEXT_PASSES_REWRITEPASSBASE_TD
#define TRANSFORMEXT_PASSES_REWRITEPASSBASE_TD

include "mlir/Pass/PassBase.td"

// A pass, `ext-<name>`, that runs one rewrite on any op.
class TransformExt_RewritePass<string name, list<Option> extraOptions = []>
    : Pass<"ext-" # name> {
  let options = !listconcat([
    Option<"requireAll", "require-all", "bool", /*default=*/"false",
           "Fail, changing nothing, if any candidate is left alone">
  ], extraOptions);
}

#endif // TRANSFORMEXT_PASSES_REWRITEPASSBASE_TD
