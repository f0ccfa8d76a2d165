// The values that have no parts: variables, text and long integers.
#include "python/native/values.hpp"

#include <gmp.h>

namespace orrery::python {
namespace {

std::string changeBase(const std::string& digits, int from, int to) {
  std::string result(2 * digits.size() + 2, '\0');
  mpz_t number;
  mpz_init_set_str(number, digits.c_str(), from);
  mpz_get_str(result.data(), to, number);
  mpz_clear(number);
  result.resize(result.find('\0'));
  return result;
}

}  // namespace

void Variables::link(py::handle object, const Term& variable) {
  objects_.emplace(&variable.name(), py::reinterpret_borrow<py::object>(object));
  terms_.emplace(object.ptr(), variable);
}

Term Variables::termFor(py::handle object) {
  if (!terms_.contains(object.ptr())) link(object, Term::variable());
  return terms_.at(object.ptr());
}

py::object Variables::objectFor(const Term& variable) {
  if (!objects_.contains(&variable.name())) link(package.variable(), variable);
  return objects_.at(&variable.name());
}

std::string_view textOf(py::handle text) {
  if (!PyUnicode_Check(text.ptr())) {
    throw py::type_error(std::string("expected a str, but found ") + Py_TYPE(text.ptr())->tp_name);
  }
  Py_ssize_t size = 0;
  if (const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size)) {
    return {bytes, static_cast<std::size_t>(size)};
  }
  if (PyErr_ExceptionMatches(PyExc_UnicodeEncodeError) == 0) throw py::error_already_set();
  const py::error_already_set error;
  throw py::value_error("a str has a lone surrogate at index " +
                        std::string(py::str(error.value().attr("start"))) +
                        ", and Prolog's text must be valid Unicode");
}

// An atom that names a file need not be UTF-8.
py::object toStr(std::string_view text) {
  return checked(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "surrogateescape"));
}

Term bigIntegerToTerm(py::handle integer) {
  constexpr int kByPrefix = 0;
  const py::object hexadecimal = checked(PyNumber_ToBase(integer.ptr(), 16));
  return Term::integer(changeBase(std::string(textOf(hexadecimal)), kByPrefix, 10));
}

py::object bigIntegerToPython(const Term& integer) {
  return checked(PyLong_FromString(changeBase(integer.toString(), 10, 16).c_str(), nullptr, 16));
}

}  // namespace orrery::python
