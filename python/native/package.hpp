// What the native module uses of the Python half of the package.
#pragma once

#include "python/native/gil.hpp"

namespace orrery::python {

/// The references are never given back, since threads may use them while the interpreter exits.
struct Package {
  py::handle answer, compound, fraction, partialList, string, taggedDict, variable;
  py::handle concurrentUseError, halted, interrupted, loadError, prologError;
  /// The functions of orrery._adapting.
  py::handle describe, fieldsOf, plainValue;
  /// The attributes of a Compound.
  py::handle name, args;
};

inline Package package;

void importPackage();

inline bool isA(py::handle value, py::handle type) {
  return PyObject_TypeCheck(value.ptr(), reinterpret_cast<PyTypeObject*>(type.ptr())) != 0;
}

}  // namespace orrery::python
