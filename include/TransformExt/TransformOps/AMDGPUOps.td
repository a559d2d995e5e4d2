//===- AMDGPUOps.td - Ops that bring tiles into LDS --------*- tablegen -*-===//

#ifndef TRANSFORMEXT_TRANSFORMOPS_AMDGPUOPS_TD
#define TRANSFORMEXT_TRANSFORMOPS_AMDGPUOPS_TD

include "TransformExt/TransformOps/RewriteOpBase.td"

// A rewrite for a chip, which is named by an attribute or by a param.
class TransformExt_ChipOp<string mnemonic, dag extraArguments = (ins),
                          string extraFormat = "", list<Trait> traits = []>
    : TransformExt_Op<mnemonic, traits> {
  let arguments = !con((ins TransformHandleTypeInterface:$target,
                            UnitAttr:$require_all,
                            OptionalAttr<StrAttr>:$chip,
                            Optional<TransformParamTypeInterface>:$chip_param),
                       extraArguments);
  let assemblyFormat = "$target `chip` `=` custom<Setting>($chip, $chip_param) "
      # extraFormat # " attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def PlaceLDSOp : TransformExt_ChipOp<"place_lds"> {
  let summary = "Turns workgroup allocations into static LDS of their kernels";
  let results = (outs TransformHandleTypeInterface:$rewritten,
                      TransformParamTypeInterface:$bytes);
}

def DoubleBufferLDSOp : TransformExt_ChipOp<"double_buffer_lds"> {
  let summary = "Copies the next tiles into LDS while a loop uses these";
  let results = (outs TransformHandleTypeInterface:$rewritten);
}

def LowerLDSCopiesOp : TransformExt_ChipOp<"lower_lds_copies",
    (ins OptionalAttr<StrAttr>:$via,
         Optional<TransformParamTypeInterface>:$via_param),
    "(`via` `=` custom<Setting>($via, $via_param)^)?",
    [AttrSizedOperandSegments]> {
  let summary = "Shares copies into LDS among the threads of a workgroup";
  let results = (outs TransformHandleTypeInterface:$rewritten);
}

#endif // TRANSFORMEXT_TRANSFORMOPS_AMDGPUOPS_TD
