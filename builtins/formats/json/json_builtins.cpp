// What json.pl is written over. Form is `term` or `dict`; see JsonOptions.
#include "builtins/formats/json/json_reader.hpp"
#include "builtins/formats/json/json_writer.hpp"
#include "builtins/io/arguments.hpp"
#include "parser/formatted.hpp"

namespace orrery {
namespace {

/// Each builtin takes (Form, Place, Term, Options), and serves one predicate for each form.
template <typename Body>
bool withJsonOptions(Context& context, const Cell* arguments, std::string_view forTerms,
                     std::string_view forDicts, Body body) {
  const bool isDict = context.text(expectAtom(context, arguments[0])) == "dict";
  return onBehalfOf(context, isDict ? forDicts : forTerms, 3,
                    [&] { return body(JsonOptions(context, arguments[0], arguments[3])); });
}

/// Running out of memory names the file, since it is not the program's fault.
Cell readJsonFrom(Context& context, OpenStream& open, const JsonOptions& options) {
  const Offset top = context.H;
  try {
    JsonInput input(context, open);
    return readJson(context, input, options);
  } catch (const std::bad_alloc&) {
    if (!context.takeTurnIfDue()) throw;
  }
  context.stopSpeculation();
  context.H = top;
  raiseWithReason(context, context.compound("resource_error", {context.atom("memory")}),
                  formatted("the JSON value is too large, at {}:{}",
                            ioOf(context).streams.describe(open), open.stream().position().line));
}

bool jsonRead(Context& context, const Cell* arguments) {
  const auto read = [&](const JsonOptions& options) {
    return consuming(context, arguments[1], Content::Either, [&](OpenStream& open) {
      const Cell term = reading(context, open, [&](InputStream& /*stream*/) {
        return readJsonFrom(context, open, options);
      });
      return context.unify(arguments[2], term);
    });
  };
  return withJsonOptions(context, arguments, "json_read", "json_read_dict", read);
}

bool jsonWrite(Context& context, const Cell* arguments) {
  const auto write = [&](const JsonOptions& options) {
    writeJson(context, arguments[2], options, expectOutput(context, arguments[1], Content::Either));
    return true;
  };
  return withJsonOptions(context, arguments, "json_write", "json_write_dict", write);
}

bool jsonOfText(Context& context, const Cell* arguments) {
  const auto parse = [&](const JsonOptions& options) {
    if (context.isNumber(arguments[1])) {
      typeError(context, options.makesDicts ? "text" : "atom", arguments[1]);
    }
    TextBuffer buffer;
    // Without strings of their own, '[]' and "" are one term. Only the first is JSON.
    const bool spellsArray = arguments[1] == kNil && context.traits().isNilAnAtom;
    JsonInput input(context, spellsArray ? "[]" : requireText(context, arguments[1], buffer));
    return context.unify(arguments[2], readJson(context, input, options));
  };
  return withJsonOptions(context, arguments, "atom_json_term", "atom_json_dict", parse);
}

bool textOfJson(Context& context, const Cell* arguments) {
  const auto write = [&](const JsonOptions& options) {
    TextBuffer text;
    writeJson(context, arguments[2], options, text);
    return context.unify(arguments[1], textAs(context, text.view(), options.result));
  };
  return withJsonOptions(context, arguments, "atom_json_term", "atom_json_dict", write);
}

/// '$json_constants'(+Form, +Options, -Terms): those for null, true and false.
bool jsonConstants(Context& context, const Cell* arguments) {
  const JsonOptions options(context, arguments[0], arguments[1]);
  const std::array terms{options.nullTerm, options.trueTerm, options.falseTerm};
  return context.unify(arguments[2], context.list(terms));
}

constexpr Builtin kJsonTable[] = {
    {"$json_read", 4, Effect::Streams, jsonRead},
    {"$json_write", 4, Effect::Output, jsonWrite},
    {"$json_of_text", 4, Effect::Pure, jsonOfText},
    {"$text_of_json", 4, Effect::Reads, textOfJson},
    {"$json_constants", 3, Effect::Pure, jsonConstants},
};

}  // namespace

BuiltinTable jsonBuiltins() { return kJsonTable; }

}  // namespace orrery
