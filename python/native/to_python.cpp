// From a term to a Python value.
#include "python/native/values.hpp"

namespace orrery::python {
namespace {

py::object integerObject(const Term& integer) {
  try {
    return checked(PyLong_FromLongLong(integer.as<long long>()));
  } catch (const TermMismatch&) {
    return bigIntegerToPython(integer);
  }
}

/// Null for a term that has parts.
py::object leafObject(const Term& term, Variables& variables) {
  switch (term.kind()) {
    case Term::Kind::Variable: return variables.objectFor(term);
    case Term::Kind::Integer: return integerObject(term);
    case Term::Kind::Float: return checked(PyFloat_FromDouble(term.as<double>()));
    case Term::Kind::Atom: return term.name() == "[]" ? py::list() : toStr(term.name());
    case Term::Kind::String: {
      // This is how the str "[]" goes in.
      const auto text = term.as<std::string>();
      return text == "[]" ? toStr(text) : package.string(toStr(text));
    }
    case Term::Kind::Rational:
      return package.fraction(integerObject(term.numerator()), integerObject(term.denominator()));
    case Term::Kind::Compound:
      if (!term.is("@", 1) || term[0].kind() != Term::Kind::Atom) break;
      if (term.isNone()) return py::none();
      if (term[0].is("true") || term[0].is("false")) return py::bool_(term[0].as<bool>());
      break;
    case Term::Kind::List: break;
  }
  return {};
}

/// A program can make any term that is named as dicts are.
bool isSoundDict(const Term& term) {
  if (!term.isDict() || (!term[0].isVariable() && term[0].kind() != Term::Kind::Atom)) return false;
  for (std::size_t index = 2; index < term.arguments().size(); index += 2) {
    const Term::Kind kind = term[index].kind();
    if (kind != Term::Kind::Atom && kind != Term::Kind::Integer) return false;
  }
  return true;
}

/// Without running __init__, which would take several times as long.
py::object compoundObject(std::string_view name, py::handle arguments) {
  auto* const type = reinterpret_cast<PyTypeObject*>(package.compound.ptr());
  py::object compound = checked(type->tp_alloc(type, 0));
  if (PyObject_GenericSetAttr(compound.ptr(), package.name.ptr(), toStr(name).ptr()) != 0 ||
      PyObject_GenericSetAttr(compound.ptr(), package.args.ptr(), arguments.ptr()) != 0) {
    throw py::error_already_set();
  }
  return compound;
}

class ObjectMaker {
 public:
  explicit ObjectMaker(Variables& variables) : variables_(variables) {}

  py::object run(const Term& root) {
    open(root);
    while (!frames_.empty()) {
      Frame& frame = frames_.back();
      if (frame.next < frame.parts.size()) {
        const Term& part = frame.parts[frame.next];
        frame.next += frame.isDict ? 2 : 1;
        visit(part);
        continue;
      }
      if (frame.tail && made_.size() == frame.firstMade + frame.parts.size()) {
        visit(Term(*frame.tail));
        continue;
      }
      py::object finished = close(frame);
      if (++closed_ > kCopiedBlindly) copies_.emplace(frame.parts.data(), finished);
      made_.resize(frame.firstMade);
      made_.push_back(std::move(finished));
      frames_.pop_back();
    }
    return std::move(made_.back());
  }

 private:
  /// Small terms need no table. Only a large one can be much larger as a tree.
  static constexpr std::size_t kCopiedBlindly = 10'000;

  struct Frame {
    Term term;
    std::span<const Term> parts;
    std::size_t firstMade;
    std::size_t next = 0;
    bool isDict = false;
    /// Of a partial list.
    std::optional<Term> tail{};
  };

  static std::span<const Term> partsOf(const Term& term) {
    return term.kind() == Term::Kind::List ? term.elements() : term.arguments();
  }

  void visit(const Term& term) {
    if (py::object leaf = leafObject(term, variables_)) return made_.push_back(std::move(leaf));
    const auto known = partsOf(term).empty() ? copies_.end() : copies_.find(partsOf(term).data());
    if (known != copies_.end()) return made_.push_back(known->second);
    open(term);
  }

  void open(const Term& term) {
    Frame& frame = frames_.emplace_back(Frame{term, partsOf(term), made_.size()});
    if (term.kind() == Term::Kind::List) {
      if (!term.tail().is("[]")) frame.tail = term.tail();
    } else if (isSoundDict(term)) {
      frame.isDict = true;
      frame.next = 1;
    }
  }

  py::object close(const Frame& frame) {
    const Term& term = frame.term;
    if (frame.isDict) return closeDict(frame);
    if (term.kind() == Term::Kind::List) return closeList(frame);
    py::object arguments = py::tuple(frame.parts.size());
    for (std::size_t index = 0; index < frame.parts.size(); ++index) {
      PyTuple_SET_ITEM(arguments.ptr(), index, made_[frame.firstMade + index].release().ptr());
    }
    if (term.name() == "-") return arguments;
    return compoundObject(term.name(), arguments);
  }

  py::object closeList(const Frame& frame) {
    py::object items = py::list(frame.parts.size());
    for (std::size_t index = 0; index < frame.parts.size(); ++index) {
      PyList_SET_ITEM(items.ptr(), index, made_[frame.firstMade + index].release().ptr());
    }
    if (!frame.tail) return items;
    return package.partialList(items, made_.back());
  }

  py::object closeDict(const Frame& frame) {
    const Term& tag = frame.parts.front();
    py::object dict = tag.isVariable() ? py::dict() : package.taggedDict(toStr(tag.name()));
    for (std::size_t index = 0; index < frame.parts.size() / 2; ++index) {
      const Term& key = frame.parts[2 + 2 * index];
      dict[key.kind() == Term::Kind::Atom ? toStr(key.name()) : integerObject(key)] =
          made_[frame.firstMade + index];
    }
    return dict;
  }

  Variables& variables_;
  std::vector<Frame> frames_;
  /// The parts that are ready, of all frames.
  std::vector<py::object> made_;
  std::size_t closed_ = 0;
  /// By the address of a term's parts, which its copies share.
  std::unordered_map<const Term*, py::object> copies_;
};

}  // namespace

py::object toPython(const Term& term, Variables& variables) {
  if (py::object leaf = leafObject(term, variables)) return leaf;
  return ObjectMaker(variables).run(term);
}

py::object toPython(const Answer& answer) {
  Variables variables;
  py::object result = checked(PyObject_CallNoArgs(package.answer.ptr()));
  for (const auto& [name, value] : answer.bindings()) {
    const py::object object = toPython(value, variables);
    if (PyDict_SetItem(result.ptr(), toStr(name).ptr(), object.ptr()) != 0) {
      throw py::error_already_set();
    }
  }
  return result;
}

}  // namespace orrery::python
