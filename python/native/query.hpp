// Running a goal that is given as text, for its first answer or for all.
#pragma once

#include "python/native/driver.hpp"

namespace orrery::python {

/// A query's text, parameters and limits, which can be read without the GIL. It refers to the text
/// of the objects that it was made from.
struct Request {
  Request(py::handle text, const py::dict& values, py::handle seconds, py::handle inferences);

  std::string_view goal;
  Parameters parameters;
  Limits limits;
};

/// An Answer, or None.
py::object firstAnswer(Driver& driver, const Request& request);

class Query {
 public:
  Query(std::shared_ptr<Driver> driver, const Request& request);
  ~Query();
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;

  /// An Answer, or None.
  py::object next();
  void close();
  /// For a finaliser: has the owner's close() called, as soon as it can be.
  void abandon(py::object owner);

 private:
  // These two run without the GIL.
  std::optional<Answer> advance();
  void markOver();

  std::shared_ptr<Driver> driver_;
  std::optional<Answers> answers_;
  std::atomic<bool> isOpen_{false};
};

}  // namespace orrery::python
