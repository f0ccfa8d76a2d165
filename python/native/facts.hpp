// Rows of Python values as facts.
#pragma once

#include "python/native/driver.hpp"

namespace orrery::python {

/// Converts every row before it adds any, and returns how many there were. An arity of 0 means that
/// of the first row.
std::size_t addRows(Driver& driver, std::string_view name, py::handle rows, std::size_t arity,
                    std::string_view module);

}  // namespace orrery::python
