// From a Python value to a term.
#include "python/native/values.hpp"

namespace orrery::python {
namespace {

[[noreturn]] void refuse(py::handle value, const char* role) {
  throw py::type_error(std::string("a value of type ") + Py_TYPE(value.ptr())->tp_name +
                       " cannot be " + role);
}

Term integerTerm(py::handle integer) {
  int overflow = 0;
  const long long small = PyLong_AsLongLongAndOverflow(integer.ptr(), &overflow);
  if (small == -1 && PyErr_Occurred() != nullptr) throw py::error_already_set();
  return overflow == 0 ? Term(small) : bigIntegerToTerm(integer);
}

// The atom '[]' is the empty list, and would come back as one.
Term textTerm(py::handle value) {
  const std::string_view text = textOf(value);
  const bool isString = !PyUnicode_CheckExact(value.ptr()) && isA(value, package.string);
  return isString || text == "[]" ? Term::string(text) : Term(text);
}

/// Absent unless the value is of one of Python's own types that have no parts.
std::optional<Term> scalarTerm(py::handle value) {
  PyObject* const object = value.ptr();
  if (PyBool_Check(object)) return Term::compound("@", {object == Py_True});
  if (PyLong_Check(object)) return integerTerm(value);
  if (PyUnicode_Check(object)) return textTerm(value);
  if (PyFloat_Check(object)) return PyFloat_AS_DOUBLE(object);
  if (object == Py_None) return Term::none();
  return std::nullopt;
}

Term keyTerm(py::handle key) {
  if (PyUnicode_Check(key.ptr())) return textOf(key);
  if (PyBool_Check(key.ptr()) || !PyIndex_Check(key.ptr())) {
    refuse(key, "the key of a Prolog dict, which must be a str or an int");
  }
  Term integer = integerTerm(checked(PyNumber_Index(key.ptr())));
  try {
    Term::dict({}, {{integer, {}}});
  } catch (const TermMismatch&) {
    throw py::value_error("an int that is the key of a Prolog dict must fit in 60 bits");
  }
  return integer;
}

class TermMaker {
 public:
  explicit TermMaker(Variables& variables) : variables_(variables) {}

  Term run(py::handle root) {
    std::optional<Term> finished = visit(root, false);
    while (!frames_.empty()) {
      Frame& frame = frames_.back();
      if (finished) frame.parts.push_back(*std::move(finished));
      // A list may shrink meanwhile, since adapting a value runs Python code.
      if (std::ssize(frame.parts) < PySequence_Fast_GET_SIZE(frame.items.ptr())) {
        PyObject* const item = PySequence_Fast_GET_ITEM(frame.items.ptr(), frame.parts.size());
        finished = visit(item, Py_REFCNT(item) > 1);
        continue;
      }
      finished = close(frame);
      if (frame.copy != nullptr) frame.copy->term = finished;
      frames_.pop_back();
    }
    return *std::move(finished);
  }

 private:
  enum class Shape : std::uint8_t { List, PartialList, Tuple, Compound, Dict };

  struct Copy {
    /// Held so that no other object gets its address.
    py::object source;
    /// Absent while the parts are being converted.
    std::optional<Term> term{};
  };
  struct Frame {
    Shape shape;
    /// A list or a tuple.
    py::object items;
    /// A compound's name, or a dict's tag and keys.
    std::vector<Term> labels{};
    std::vector<Term> parts{};
    Copy* copy = nullptr;
  };

  /// Gives the value's term, or else opens a frame for its parts.
  std::optional<Term> visit(py::handle item, bool isShared) {
    if (std::optional<Term> scalar = scalarTerm(item)) return scalar;
    if (isA(item, package.variable)) return variables_.termFor(item);
    const auto value = py::reinterpret_borrow<py::object>(item);
    if (const auto known = copies_.find(value.ptr()); known != copies_.end()) {
      if (known->second.term) return known->second.term;
      throw py::value_error("a value that contains itself cannot be passed to Prolog");
    }
    if (!open(value)) {
      if (std::optional<Term> adapted = adapt(value)) return adapted;
    }
    Frame& frame = frames_.back();
    frame.parts.reserve(PySequence_Fast_GET_SIZE(frame.items.ptr()) + 1);
    if (isShared) frame.copy = &copies_.emplace(value.ptr(), Copy{value}).first->second;
    return std::nullopt;
  }

  /// The same for a value of any other type, such as numpy's.
  std::optional<Term> adapt(const py::object& value) {
    if (isA(value, package.fraction)) {
      return Term::rational(integerTerm(value.attr("numerator")),
                            integerTerm(value.attr("denominator")));
    }
    const py::object plain = callPython(package.plainValue, py::make_tuple(value));
    std::optional<Term> scalar = scalarTerm(plain);
    if (!scalar && !open(plain)) refuse(value, "passed to Prolog");
    return scalar;
  }

  bool open(const py::object& value) {
    if (PyList_Check(value.ptr())) {
      frames_.push_back({Shape::List, value});
    } else if (PyTuple_Check(value.ptr())) {
      frames_.push_back({Shape::Tuple, value});
    } else if (PyDict_Check(value.ptr())) {
      openDict(value);
    } else if (isA(value, package.compound)) {
      frames_.push_back({Shape::Compound,
                         py::tuple(value.attr(package.args)),
                         {textOf(value.attr(package.name))}});
    } else if (isA(value, package.partialList)) {
      py::list items = checked(PySequence_List(value.attr("items").ptr()));
      items.append(value.attr("tail"));
      frames_.push_back({Shape::PartialList, std::move(items)});
    } else {
      return false;
    }
    return true;
  }

  void openDict(const py::object& dict) {
    const py::list keys = checked(PyDict_Keys(dict.ptr()));
    Frame frame{Shape::Dict, checked(PyDict_Values(dict.ptr()))};
    const bool isTagged = isA(dict, package.taggedDict);
    frame.labels.push_back(isTagged ? Term(textOf(dict.attr("tag"))) : Term::variable());
    for (const py::handle key : keys) frame.labels.push_back(keyTerm(key));
    frames_.push_back(std::move(frame));
  }

  static Term close(Frame& frame) {
    std::vector<Term>& parts = frame.parts;
    switch (frame.shape) {
      case Shape::List: return Term::list(std::move(parts));
      case Shape::Tuple: return Term::tuple(std::move(parts));
      case Shape::PartialList: {
        const Term tail = parts.back();
        parts.pop_back();
        return Term::list(std::move(parts), tail);
      }
      case Shape::Compound: {
        const std::string& name = frame.labels.front().name();
        return parts.empty() ? Term::emptyCompound(name) : Term::compound(name, std::move(parts));
      }
      case Shape::Dict: break;
    }
    std::vector<std::pair<Term, Term>> entries;
    entries.reserve(parts.size());
    for (Term& part : parts) {
      entries.emplace_back(frame.labels.at(entries.size() + 1), std::move(part));
    }
    return Term::dict(frame.labels.front(), entries);
  }

  Variables& variables_;
  std::vector<Frame> frames_;
  /// Of the values that have several references. Every cycle has one.
  std::unordered_map<PyObject*, Copy> copies_;
};

}  // namespace

Term toTerm(py::handle value, Variables& variables) {
  if (std::optional<Term> scalar = scalarTerm(value)) return *std::move(scalar);
  return TermMaker(variables).run(value);
}

}  // namespace orrery::python
