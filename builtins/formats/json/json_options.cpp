#include "builtins/formats/json/json_options.hpp"

#include <algorithm>

#include "builtins/common/builtin.hpp"

namespace orrery {
namespace {

using syntax::QuotedAs;

constexpr std::int64_t kWidestIndent = 1000;

Cell expectBoundOption(Store& store, Cell value) {
  if (value.isVariable()) instantiationError(store);
  return value;
}

/// One of the first so many forms of text.
QuotedAs expectTextForm(Store& store, Cell value, std::size_t count) {
  const std::array names{store.atom("atom"), store.atom("string"), store.atom("codes"),
                         store.atom("chars")};
  constexpr std::array kForms{QuotedAs::Atom, QuotedAs::String, QuotedAs::Codes, QuotedAs::Chars};
  const auto allowed = std::span(names).first(count);
  const auto found = std::ranges::find(allowed, expectBoundOption(store, value));
  if (found != allowed.end()) return kForms.at(found - allowed.begin());
  const Cell type = store.compound("oneof", {store.list(allowed)});
  throwError(store, store.compound("type_error", {type, value}));
}

std::size_t expectAtLeast(Store& store, Cell value, std::int64_t least) {
  if (!store.isInteger(value) || expectInteger(store, value) < least) {
    rejectTerm(store, least == 0 ? "nonneg" : "positive_integer", value);
  }
  return expectInteger(store, value);
}

std::size_t expectIndent(Store& store, Cell value, std::int64_t least) {
  const std::size_t columns = expectAtLeast(store, value, least);
  if (columns > kWidestIndent) representationError(store, "json_indentation");
  return columns;
}

void applyJsonOption(Store& store, std::string_view name, Cell value, JsonOptions& options) {
  if (name == "null") {
    options.nullTerm = expectBoundOption(store, value);
  } else if (name == "true") {
    options.trueTerm = expectBoundOption(store, value);
  } else if (name == "false") {
    options.falseTerm = expectBoundOption(store, value);
  } else if (name == "end_of_file") {
    options.endOfFile = value == "error"_cell ? Cell{} : value;
  } else if (name == "tag") {
    options.tagKey = store.text(expectAtom(store, value)).empty() ? Cell{} : value;
  } else if (name == "default_tag") {
    options.defaultTag = value.isVariable() ? Cell{} : Cell::atom(expectAtom(store, value));
  } else if (name == "value_string_as") {
    options.strings = expectTextForm(store, value, 2);
  } else if (name == "as") {
    options.result = expectTextForm(store, value, 4);
  } else if (name == "width") {
    options.width = expectAtLeast(store, value, 0);
  } else if (name == "step") {
    options.step = expectIndent(store, value, 1);
  } else if (name == "indent") {
    options.indent = expectIndent(store, value, 0);
  } else if (name == "tab") {
    options.tab = expectAtLeast(store, value, 1);
  } else if (name == "serialize_unknown") {
    if (value != "true"_cell && value != "false"_cell) rejectTerm(store, "boolean", value);
    options.serializesUnknown = value == "true"_cell;
  }
}

}  // namespace

JsonOptions::JsonOptions(Context& context, Cell form, Cell list)
    : makesDicts(context.text(expectAtom(context, form)) == "dict"),
      nullTerm(context.atom("null")),
      trueTerm("true"_cell),
      falseTerm("false"_cell),
      strings(makesDicts ? QuotedAs::String : QuotedAs::Atom) {
  if (!makesDicts) {
    for (Cell* constant : {&nullTerm, &trueTerm, &falseTerm}) {
      *constant = context.compound("@", {*constant});
    }
  }
  for (const Cell option : expectList(context, list)) {
    const bool hasValue =
        expectBoundOption(context, option).isStructure() && context.functorOf(option).arity() == 1;
    if (!hasValue) continue;
    const std::string_view name = context.text(context.functorOf(option).name());
    applyJsonOption(context, name, context.argument(option, 0), *this);
  }
}

}  // namespace orrery
