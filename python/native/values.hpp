// Python values as terms, and back. docs/python.md has the table.
//
// Neither direction recurses, so a value may be of any depth, and both copy a shared part once.
// All of it needs the GIL.
#pragma once

#include <unordered_map>

#include "api/orrery.hpp"
#include "python/native/package.hpp"

namespace orrery::python {

/// Which orrery.Variable is which term, within one query, answer or call of a predicate.
class Variables {
 public:
  Term termFor(py::handle object);
  py::object objectFor(const Term& variable);

 private:
  void link(py::handle object, const Term& variable);

  std::unordered_map<PyObject*, Term> terms_;
  /// By the address of a variable's name, which its copies share.
  std::unordered_map<const void*, py::object> objects_;
};

/// Throws py::type_error or py::value_error for what Prolog has no term for.
Term toTerm(py::handle value, Variables& variables);
py::object toPython(const Term& term, Variables& variables);
py::object toPython(const Answer& answer);

/// The UTF-8 of a str, valid while that lives.
std::string_view textOf(py::handle text);
py::object toStr(std::string_view text);

/// Python refuses to convert a long integer to or from decimal, and would take quadratic time.
Term bigIntegerToTerm(py::handle integer);
py::object bigIntegerToPython(const Term& integer);

}  // namespace orrery::python
