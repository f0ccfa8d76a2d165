#include "python/native/facts.hpp"

namespace orrery::python {
namespace {

constexpr std::size_t kRowsBetweenSignals = 1024;

/// Returns how many values the row had.
std::size_t appendRow(py::object row, std::vector<Term>& values) {
  if (!PyTuple_Check(row.ptr()) && !PyList_Check(row.ptr())) {
    if (PyDict_Check(row.ptr()) || PyAnySet_Check(row.ptr())) {
      throw py::type_error(std::string("a row is a sequence of values, and not a ") +
                           Py_TYPE(row.ptr())->tp_name);
    }
    row = PyUnicode_Check(row.ptr()) || PyLong_Check(row.ptr()) || PyFloat_Check(row.ptr())
              ? py::make_tuple(row)
              : py::tuple(callPython(package.fieldsOf, py::make_tuple(row)));
  }
  Variables variables;
  Py_ssize_t count = 0;
  for (; count < PySequence_Fast_GET_SIZE(row.ptr()); ++count) {
    values.push_back(toTerm(PySequence_Fast_GET_ITEM(row.ptr(), count), variables));
  }
  return count;
}

void requireWidth(std::size_t width, std::size_t arity) {
  if (width == 0) throw py::value_error("it is empty");
  if (width == arity) return;
  throw py::value_error("it has " + std::to_string(width) + (width == 1 ? " value" : " values") +
                        ", but the facts have " + std::to_string(arity));
}

}  // namespace

std::size_t addRows(Driver& driver, std::string_view name, py::handle rows, std::size_t arity,
                    std::string_view module) {
  const std::size_t expected = PyList_Check(rows.ptr()) ? py::len(rows) : 0;
  const py::object iterator = checked(PyObject_GetIter(rows.ptr()));
  std::vector<Term> values;
  std::size_t count = 0;
  const auto inRow = [&](const std::exception& error) {
    return "row " + std::to_string(count) + " of " + std::string(name) + ": " + error.what();
  };
  for (py::object row = nextOf(iterator); row; row = nextOf(iterator), ++count) {
    try {
      const std::size_t width = appendRow(std::exchange(row, {}), values);
      if (arity == 0) arity = width;
      requireWidth(width, arity);
    } catch (const py::type_error& error) {
      throw py::type_error(inRow(error));
    } catch (const py::value_error& error) {
      throw py::value_error(inRow(error));
    }
    if (count == 0) values.reserve(expected * arity);
    if (count % kRowsBetweenSignals == 0 && PyErr_CheckSignals() != 0) {
      throw py::error_already_set();
    }
  }
  if (arity != 0)
    driver.visit([&](Engine& engine) { engine.addFacts(name, arity, values, module); });
  return count;
}

}  // namespace orrery::python
