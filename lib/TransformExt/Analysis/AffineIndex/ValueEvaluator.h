//===- ValueEvaluator.h - The form of one value -----------------*- C++ -*-===//

#ifndef LIB_TRANSFORMEXT_ANALYSIS_AFFINEINDEX_VALUEEVALUATOR_H
#define LIB_TRANSFORMEXT_ANALYSIS_AFFINEINDEX_VALUEEVALUATOR_H

#include "TransformExt/Analysis/AffineIndex.h"
#include "mlir/IR/AffineMap.h"

#include <optional>

namespace mlir::transform_ext {

/// What an op computes, whichever dialect spells it.
enum class Opcode : uint8_t {
  /// The op's operands say nothing about its results.
  Unknown,
  Constant,
  Add,
  Sub,
  Mul,
  Shl,
  ShrS,
  ShrU,
  And,
  Or,
  Xor,
  DivS,
  DivU,
  CeilDivS,
  CeilDivU,
  FloorDivS,
  RemS,
  RemU,
  MinS,
  MinU,
  MaxS,
  MaxU,
  CastS,
  CastU,
  Select,
  Apply,
  AffineMin,
  AffineMax,
  Linearize,
  Delinearize,
  /// The size of a dimension.
  Size,
  /// Any other function of the operands and of the running thread alone.
  Other,
};

/// Returns `Unknown` for a null `op`.
Opcode getOpcode(Operation *op);

/// Returns the loop of which `value` is a variable, or null.
Operation *getLoopOfVariable(Value value);

/// Returns the value of an integer op whose opcode is `Constant`.
int64_t getSignedConstant(Operation *op);

/// Returns the width of an `index` or of a signless integer, or 0 if `type` is
/// neither or is wider than `index`.
unsigned getIntegerWidth(Type type);

/// Derives the facts of a value from those of the values that it depends on.
class ValueEvaluator {
public:
  using Facts = AffineIndexAnalysis::Facts;

  ValueEvaluator(AffineIndexAnalysis &analysis, Region *scope)
      : analysis(analysis), algebra(analysis.algebra), scope(scope) {}

  /// `inputs` are the facts of the operands of the op that defines `result`.
  Facts evaluate(Value result, Opcode opcode, ArrayRef<Facts> inputs,
                 const Surroundings &place);

  /// Appends the constraints for an integer comparison, or for its negation.
  /// Returns false if they are no conjunction.
  bool compare(Operation *comparison, bool negate,
               SmallVectorImpl<Constraint> &constraints);

private:
  AffineForm get(Value operand) { return analysis.lookup(operand, scope); }
  AffineForm get(OpFoldResult operand);
  AffineForm getOperand(unsigned number) { return operandFacts[number].form; }
  /// Returns an opaque form for the value.
  AffineForm giveUp(Obstacle obstacle, ValueBounds bounds = {});

  // Values.cpp

  bool isSafeToHoist(Opcode opcode);
  AffineForm evaluateArgument(unsigned depth);
  AffineForm evaluateLeaf(Opcode opcode);

  // Arithmetic.cpp
  AffineForm evaluateOp(Opcode opcode);
  bool fitsType(AffineForm form);
  AffineForm rejectWrapping(AffineForm form);
  AffineForm evaluateShift(Opcode opcode);
  AffineForm evaluateBitwise(Opcode opcode);
  AffineForm evaluateDivision(Opcode opcode);
  AffineForm evaluateExtremum(Opcode opcode);
  AffineForm evaluateCast(Opcode opcode);
  SmallVector<AffineForm> evaluateMap(AffineMap map, ValueRange operands);
  AffineForm evaluateLinearize();
  AffineForm evaluateDelinearize();

  // Comparisons.cpp
  std::optional<AffineForm> getInequality(Value condition);
  AffineForm evaluateSelect();
  std::optional<AffineForm> matchLoweredMod(AffineForm test);
  std::optional<AffineForm> matchLoweredDivision(AffineForm test);

  AffineIndexAnalysis &analysis;
  FormAlgebra &algebra;
  Region *scope;

  Value value;
  /// The op that defines `value`, or null.
  Operation *op = nullptr;
  ArrayRef<Facts> operandFacts;
  /// The bounds of the value's type.
  ValueBounds limits;
  bool isInvariant = false;
};

} // namespace mlir::transform_ext

#endif // LIB_TRANSFORMEXT_ANALYSIS_AFFINEINDEX_VALUEEVALUATOR_H
