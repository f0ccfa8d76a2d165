#include "python/native/package.hpp"

namespace orrery::python {
namespace {

auto finderIn(const char* module) {
  return [found = py::module_::import(module)](const char* name) {
    return py::object(found.attr(name)).release();
  };
}

}  // namespace

void importPackage() {
  const auto term = finderIn("orrery._terms");
  const auto error = finderIn("orrery._errors");
  const auto adapter = finderIn("orrery._adapting");
  package = {.answer = term("Answer"),
             .compound = term("Compound"),
             .fraction = finderIn("fractions")("Fraction"),
             .partialList = term("PartialList"),
             .string = term("String"),
             .taggedDict = term("TaggedDict"),
             .variable = term("Variable"),
             .concurrentUseError = error("ConcurrentUseError"),
             .halted = error("Halted"),
             .interrupted = error("Interrupted"),
             .loadError = error("LoadError"),
             .prologError = error("PrologError"),
             .describe = adapter("describe"),
             .fieldsOf = adapter("fields_of"),
             .plainValue = adapter("plain_value"),
             .name = checked(PyUnicode_InternFromString("name")).release(),
             .args = checked(PyUnicode_InternFromString("args")).release()};
}

}  // namespace orrery::python
