#include "python/native/query.hpp"

namespace orrery::python {
namespace {

/// Absent for None.
std::optional<double> limitOf(py::handle value, const char* name) {
  if (value.is_none()) return std::nullopt;
  const double limit = PyFloat_AsDouble(value.ptr());
  if (PyErr_Occurred() != nullptr) throw py::error_already_set();
  if (!(limit >= 0)) throw py::value_error(std::string(name) + " must be 0 or more");
  return limit;
}

}  // namespace

Request::Request(py::handle text, const py::dict& values, py::handle seconds, py::handle inferences)
    : goal(textOf(text)), limits{.seconds = limitOf(seconds, "time_limit")} {
  constexpr double kEndless = 1e18;
  if (const std::optional<double> most = limitOf(inferences, "inference_limit")) {
    limits.inferences = static_cast<std::uint64_t>(std::min(*most, kEndless));
  }
  Variables variables;
  parameters.reserve(values.size());
  for (const auto& [name, value] : values) {
    parameters.push_back({textOf(name), toTerm(value, variables)});
  }
}

py::object firstAnswer(Driver& driver, const Request& request) {
  std::optional<Answer> answer;
  driver.visit([&](Engine&) {
    answer = driver.prepare(request.goal).once(request.parameters, request.limits);
  });
  return answer ? toPython(*answer) : py::none();
}

Query::Query(std::shared_ptr<Driver> driver, const Request& request) : driver_(std::move(driver)) {
  driver_->visit([&](Engine&) {
    answers_ = driver_->prepare(request.goal).query(request.parameters, request.limits);
  });
  isOpen_ = true;
  ++driver_->openQueries;
}

Query::~Query() {
  if (!isOpen_) return;
  const WithoutGil released;
  answers_.reset();
  markOver();
}

void Query::markOver() {
  if (isOpen_.exchange(false)) --driver_->openQueries;
}

// A copy, since another thread may ask for the next answer while this one is converted.
std::optional<Answer> Query::advance() try {
  const Answer* const answer = answers_->next();
  if (!answers_->mayHaveMore()) markOver();
  return answer == nullptr ? std::nullopt : std::optional(*answer);
} catch (...) {
  if (!answers_->mayHaveMore()) markOver();
  throw;
}

py::object Query::next() {
  std::optional<Answer> answer;
  try {
    if (isOpen_) driver_->visit([&](Engine&) { answer = advance(); });
    return answer ? toPython(*answer) : py::none();
  } catch (const std::exception&) {
    // To go on would skip this answer.
    if (answer && driver_->mayVisitNow()) close();
    throw;
  }
}

void Query::close() {
  if (!isOpen_) return;
  driver_->visit([&](Engine&) {
    answers_->close();
    markOver();
  });
}

void Query::abandon(py::object owner) {
  if (isOpen_) driver_->abandon(std::move(owner));
}

}  // namespace orrery::python
