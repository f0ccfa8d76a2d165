// Loading files and texts for the host, and collecting their errors.
#include "api/engine_body.hpp"
#include "api/host/support.hpp"
#include "api/open_query.hpp"
#include "api/utf8.hpp"
#include "builtins/common/builtin.hpp"
#include "parser/formatted.hpp"

namespace orrery {
namespace {

using LoadErrors = std::vector<LoadFailure::Error>;

/// The loader takes one more argument, and counts the errors in it.
void load(const std::shared_ptr<api::EngineBody>& body, std::string_view source,
          std::string_view loader, std::vector<Term> arguments) {
  arguments.push_back(Term::variable("Errors"));
  LoadErrors errors;
  std::size_t count = 1;
  // A load that a directive starts through the host is part of the outer one too.
  LoadErrors* const outer = body->loadErrors;
  {
    const api::ScopedPointer collecting(body->loadErrors, &errors);
    api::OpenQuery query(body, Term::compound(loader, std::move(arguments)), {}, {});
    if (const Answer* answer = query.next()) count = (*answer)["Errors"].as<std::size_t>();
  }
  if (outer != nullptr) outer->insert(outer->end(), errors.begin(), errors.end());
  if (count == 0) return;
  errors.resize(count, {std::string(source), 0, "loading failed"});
  throw LoadFailure(source, std::move(errors));
}

}  // namespace

bool api::noteLoadError(Context& context, const Cell* arguments) {
  if (LoadErrors* errors = EngineBody::of(context).loadErrors) {
    errors->push_back({std::string(context.text(expectAtom(context, arguments[0]))),
                       expectNatural(context, arguments[1]),
                       std::string(context.text(expectAtom(context, arguments[2])))});
  }
  return true;
}

LoadFailure::LoadFailure(std::string_view source, std::size_t errors)
    : Exception(formatted("{} error{} while loading {}", errors, errors == 1 ? "" : "s", source)),
      errors_(errors),
      details_(std::make_shared<const LoadErrors>()) {}

LoadFailure::LoadFailure(std::string_view source, std::vector<Error> details)
    : LoadFailure(source, details.size()) {
  details_ = std::make_shared<const LoadErrors>(std::move(details));
}

// These two hold on to the body, since a directive may destroy the Engine.

void Engine::consultFile(std::string_view path) {
  const std::shared_ptr<api::EngineBody> body = body_;
  const api::Gate::Entry entry = body->enter();
  load(body, path, "$load_file", {Term::rawAtom(path)});
}

void Engine::consultText(std::string_view text, std::string_view name) {
  api::requireUtf8(name, "the name of a text");
  api::requireUtf8(text, name.empty() ? "the program" : name);
  const std::shared_ptr<api::EngineBody> body = body_;
  const api::Gate::Entry entry = body->enter();
  const std::string source =
      name.empty() ? formatted("text {}", ++body->namelessTexts) : std::string(name);
  load(body, source, "$load_text", {source, Term::rawAtom(text)});
}

}  // namespace orrery
