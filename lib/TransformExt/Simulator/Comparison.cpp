//===- Comparison.cpp - A scheduled payload against its source ------------===//

#include "TransformExt/Simulator/Comparison.h"

#include "TransformExt/Simulator/Program.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>
#include <random>

using namespace mlir;
using namespace mlir::transform_ext;
using namespace mlir::transform_ext::sim;

/// The most elements in an argument or a result.
static constexpr int64_t maxElements = int64_t(1) << 26;

static ArrayRef<int64_t> getShape(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? shaped.getShape() : ArrayRef<int64_t>();
}

/// Returns true for a number, or a dense array of numbers of static shape.
static bool isComparable(Type type) {
  Type element = getElementTypeOrSelf(type);
  if (!element.isIntOrIndexOrFloat() ||
      DataLayout().getTypeSizeInBits(element) > 64 ||
      !llvm::isPowerOf2_64(DataLayout().getTypeSize(element)))
    return false;
  if (type == element)
    return true;
  auto memref = dyn_cast<MemRefType>(type);
  if (memref ? !memref.getLayout().isIdentity() : !isa<RankedTensorType>(type))
    return false;
  int64_t count = 1;
  return llvm::all_of(getShape(type), [&](int64_t size) {
    return size >= 0 && size <= maxElements && (count *= size) <= maxElements;
  });
}

namespace {
/// The elements of an argument or a result.
struct Array {
  explicit Array(Type type)
      : element(getElementTypeOrSelf(type)), shape(getShape(type)),
        width(DataLayout().getTypeSize(element)),
        numBits(DataLayout().getTypeSizeInBits(element)),
        count(llvm::product_of(shape, int64_t(1))) {}

  APInt getBits(int64_t index) const {
    APInt bits(8 * width, 0);
    llvm::LoadIntFromMemory(bits, data + index * width, width);
    return bits.trunc(numBits);
  }

  double getFloat(int64_t index) const {
    return APFloat(cast<FloatType>(element).getFloatSemantics(), getBits(index))
        .convertToDouble();
  }

  void set(int64_t index, int64_t value) {
    APInt bits = APInt(64, value, /*isSigned=*/true);
    if (auto type = dyn_cast<FloatType>(element)) {
      APFloat number(type.getFloatSemantics());
      number.convertFromAPInt(bits, /*IsSigned=*/true,
                              APFloat::rmNearestTiesToEven);
      bits = number.bitcastToAPInt();
    }
    llvm::StoreIntToMemory(bits.trunc(numBits), data + index * width, width);
  }

  std::string print(int64_t index) const {
    if (isa<FloatType>(element))
      return llvm::formatv("{0}", APFloat(getFloat(index)));
    return toString(getBits(index), 10, /*Signed=*/numBits > 1);
  }

  Type element;
  ArrayRef<int64_t> shape;
  unsigned width;
  unsigned numBits;
  int64_t count;
  uint8_t *data = nullptr;
};

/// One call of a function on seeded inputs.
class Run {
public:
  LogicalResult call(Program &program, func::FuncOp function, uint64_t seed);

  SmallVector<Array> arguments;
  SmallVector<Array> results;

private:
  llvm::BumpPtrAllocator allocator;
};
} // namespace

LogicalResult Run::call(Program &program, func::FuncOp function,
                        uint64_t seed) {
  std::mt19937_64 random(seed);
  SmallVector<void *> slots;
  for (Type type : function.getArgumentTypes()) {
    Array &array = arguments.emplace_back(type);
    // As aligned as the memory that a GPU's runtime hands out.
    array.data = static_cast<uint8_t *>(
        allocator.Allocate(array.count * array.width, 256));
    // A zero would hide a wrong factor, and is no divisor.
    for (int64_t i = 0; i < array.count; ++i) {
      int64_t value = static_cast<int64_t>(random() % 16) - 8;
      array.set(i, value == 0 ? 8 : value);
    }
    if (!isa<ShapedType>(type)) {
      slots.push_back(array.data);
      continue;
    }
    auto address = reinterpret_cast<intptr_t>(array.data);
    SmallVector<int64_t> descriptor = {address, address, 0};
    llvm::append_range(descriptor, array.shape);
    llvm::append_range(descriptor, computeStrides(array.shape));
    for (int64_t field : descriptor)
      slots.push_back(new (allocator) int64_t(field));
  }

  // The results are descriptors, one after another.
  SmallVector<uint8_t *> fields;
  SmallVector<size_t> dataFields;
  for (Type type : function.getResultTypes()) {
    dataFields.push_back(fields.size() + 1);
    fields.append(3 + 2 * results.emplace_back(type).shape.size(), nullptr);
  }
  slots.push_back(static_cast<void *>(fields.data()));
  if (failed(program.call(function.getName(), slots)))
    return failure();
  for (auto [array, field] : llvm::zip_equal(results, dataFields))
    array.data = fields[field];
  return success();
}

static bool matches(const Array &actual, const Array &expected, int64_t index,
                    double tolerance) {
  if (actual.getBits(index) == expected.getBits(index))
    return true;
  if (!isa<FloatType>(actual.element))
    return false;
  double x = actual.getFloat(index), y = expected.getFloat(index);
  if (!std::isfinite(y))
    return std::isnan(x) && std::isnan(y);
  return std::abs(x - y) <= tolerance * std::max(1.0, std::abs(y));
}

static LogicalResult compareArrays(const Array &actual, const Array &expected,
                                   func::FuncOp function, const Twine &name,
                                   double tolerance) {
  int64_t first = 0, numWrong = 0;
  for (int64_t i = 0; i < actual.count; ++i)
    if (!matches(actual, expected, i, tolerance) && numWrong++ == 0)
      first = i;
  if (numWrong == 0)
    return success();
  return emitError(function.getLoc())
         << "wrong result: " << name << " of @" << function.getName()
         << " differs from the reference in " << numWrong << " of "
         << actual.count << " elements; at ["
         << delinearize(first, computeStrides(actual.shape)) << "] it is "
         << actual.print(first) << ", not " << expected.print(first);
}

static LogicalResult checkSignatures(func::FuncOp scheduled,
                                     func::FuncOp reference) {
  for (func::FuncOp function : {reference, scheduled})
    if (!llvm::all_of(function.getArgumentTypes(), isComparable) ||
        !llvm::all_of(function.getResultTypes(), [](Type type) {
          return isa<ShapedType>(type) && isComparable(type);
        }))
      return emitError(function.getLoc())
             << "cannot compare @" << function.getName()
             << ": it must take numbers and arrays and return arrays, each "
                "with a static shape, the identity layout and at most "
             << maxElements << " elements";
  auto isAlike = [](Type a, Type b) {
    return isa<ShapedType>(a) == isa<ShapedType>(b) &&
           getElementTypeOrSelf(a) == getElementTypeOrSelf(b) &&
           getShape(a) == getShape(b);
  };
  if (llvm::equal(scheduled.getArgumentTypes(), reference.getArgumentTypes(),
                  isAlike) &&
      llvm::equal(scheduled.getResultTypes(), reference.getResultTypes(),
                  isAlike))
    return success();
  return emitError(scheduled.getLoc())
         << "cannot compare @" << scheduled.getName()
         << ": the reference has the type " << reference.getFunctionType();
}

/// Returns the number of elements that it compared.
static FailureOr<int64_t> compareRuns(const Run &actual, const Run &expected,
                                      func::FuncOp scheduled,
                                      func::FuncOp reference,
                                      double tolerance) {
  int64_t count = 0;
  bool isSame = true;
  auto check = [&](const Array &a, const Array &b, const Twine &name) {
    count += a.count;
    isSame &= succeeded(compareArrays(a, b, scheduled, name, tolerance));
  };
  for (auto [i, result] : llvm::enumerate(actual.results))
    check(result, expected.results[i], "result " + Twine(i));
  // Bufferization is free to reuse the memory of a tensor argument.
  for (auto [i, type] : llvm::enumerate(reference.getArgumentTypes()))
    if (isa<MemRefType>(type))
      check(actual.arguments[i], expected.arguments[i], "argument " + Twine(i));
  if (!isSame)
    return failure();
  return count;
}

LogicalResult sim::compare(ModuleOp scheduled, ModuleOp reference,
                           const Chip &chip, raw_ostream &os,
                           const ComparisonOptions &options) {
  SmallVector<std::pair<func::FuncOp, func::FuncOp>> pairs;
  SymbolTable symbols(scheduled);
  for (auto original : reference.getOps<func::FuncOp>()) {
    if (!original.isPublic())
      continue;
    auto function = symbols.lookup<func::FuncOp>(original.getName());
    if (!function || function.isExternal())
      return emitError(original.getLoc())
             << "the scheduled payload has no @" << original.getName();
    if (failed(checkSignatures(function, original)))
      return failure();
    pairs.emplace_back(function, original);
  }
  if (pairs.empty())
    return emitError(reference.getLoc(),
                     "the reference has no public function");

  std::unique_ptr<Program> program = Program::compile(scheduled, chip);
  std::unique_ptr<Program> oracle = Program::compile(reference, chip);
  if (!program || !oracle)
    return failure();
  size_t numMatches = 0;
  for (auto [function, original] : pairs) {
    Run actual, expected;
    if (failed(expected.call(*oracle, original, options.seed)) ||
        failed(actual.call(*program, function, options.seed)))
      continue;
    FailureOr<int64_t> count =
        compareRuns(actual, expected, function, original, options.tolerance);
    if (failed(count))
      continue;
    os << "@" << function.getName() << ": " << *count
       << " elements match the reference\n";
    ++numMatches;
  }
  return success(numMatches == pairs.size());
}
