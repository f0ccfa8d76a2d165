// Reading and writing terms (ISO 8.14.1 and 8.14.2), on streams and in atoms.
#include "builtins/io/arguments.hpp"
#include "builtins/io/reading/layout_terms.hpp"
#include "builtins/io/swi_write_options.hpp"

namespace orrery {
namespace {

enum class OnSyntaxError : std::uint8_t { Error, Fail, Quiet, Skip };

// The options of read_term/3: some say how to read, and the others ask about what was read.
class ReadOptions {
 public:
  ReadOptions(Context& context, Cell list) : context_(context), dialect_(&readingSyntax(context)) {
    std::vector<Option> changes;
    for (const Option& option : expectIoOptions(context, list, "read_option")) {
      const bool isOfLayout =
          option.is("term_position") || option.is("subterm_positions") || option.is("comments");
      if (isOfLayout || option.is("variables") || option.is("variable_names") ||
          option.is("singletons") || option.is("line")) {
        questions_.push_back(option);
        needsLayout_ |= isOfLayout;
      } else if (option.is("syntax_errors")) {
        onError_ = static_cast<OnSyntaxError>(option.oneOf({"error", "fail", "quiet", "dec10"}));
      } else if (option.is("double_quotes") || option.is("back_quotes")) {
        static_cast<void>(quotesOf(option));
        changes.push_back(option);
      } else if (option.is("var_prefix")) {
        if (option.flag()) changes.push_back(option);
      } else if (!option.is("module")) {
        option.rejectName();
      } else if (option.value().isAtom()) {
        dialect_ = &ioOf(context).syntaxes.of(context.dialect(), option.value().asAtom());
      }
    }
    for (const Option& option : changes) change(option);
  }

  [[nodiscard]] const syntax::Dialect& dialect() const {
    return changedDialect_ ? *changedDialect_ : *dialect_;
  }
  [[nodiscard]] bool raisesErrors() const { return onError_ == OnSyntaxError::Error; }
  [[nodiscard]] bool skipsErrors() const { return onError_ == OnSyntaxError::Skip; }
  [[nodiscard]] bool needsLayout() const { return needsLayout_; }

  /// Reading began at `start`.
  [[nodiscard]] bool answer(const TermBuilder& builder, const syntax::SyntaxTree& tree,
                            const StreamPosition& start = {}) const {
    for (const Option& question : questions_) {
      Cell answer = Cell::natural(tree.line);
      if (question.is("variables")) {
        answer = context_.list(builder.variables());
      } else if (question.is("term_position")) {
        answer = termPosition(context_, *tree.layout, start);
      } else if (question.is("subterm_positions")) {
        answer = subtermPositions(context_, tree, start);
      } else if (question.is("comments")) {
        answer = commentsTerm(context_, *tree.layout, start);
      } else if (!question.is("line")) {
        answer = builder.variableNames(context_, tree, question.is("singletons"));
      }
      if (!context_.unify(question.value(), answer)) return false;
    }
    return true;
  }

 private:
  static syntax::QuotedAs quotesOf(const Option& option) {
    return static_cast<syntax::QuotedAs>(option.oneOf({"codes", "chars", "atom", "string"}));
  }

  void change(const Option& option) {
    if (!changedDialect_) changedDialect_.emplace(*dialect_);
    if (option.is("double_quotes")) changedDialect_->doubleQuotes = quotesOf(option);
    if (option.is("back_quotes")) changedDialect_->backQuotes = quotesOf(option);
    if (option.is("var_prefix")) changedDialect_->capitalsAreAtoms = true;
  }

  Context& context_;
  const syntax::Dialect* dialect_;
  std::vector<Option> questions_;
  bool needsLayout_ = false;
  OnSyntaxError onError_ = OnSyntaxError::Error;
  std::optional<syntax::Dialect> changedDialect_;
};

// Leaves the tree and the variables in the stream's reader and builder.
std::optional<Cell> readFromStream(Context& context, OpenStream& open, const ReadOptions& options) {
  syntax::Reader& reader = open.termReader().reader;
  reader.keepLayout(options.needsLayout());
  const syntax::Outcome outcome = reading(context, open, [&](InputStream& input) {
    return input.getClause(reader, options.dialect(), readingGuard(context, open));
  });
  if (outcome != syntax::Outcome::Error)
    return open.termReader().builder.build(context, reader.tree());
  if (options.raisesErrors())
    raiseSyntaxError(context, reader.error(), ioOf(context).streams.describe(open));
  return std::nullopt;
}

template <bool hasOptions>
bool readTerm(Context& context, const Cell* arguments) {
  const StreamCall call(context, arguments, hasOptions ? 2 : 1);
  if (call.name && call.name.isVariable()) instantiationError(context);
  const ReadOptions options(context, hasOptions ? call.rest[1] : kNil);
  return consuming(context, call.name, Content::Text, [&](OpenStream& open) {
    StreamPosition start;
    std::optional<Cell> term;
    do {
      start = open.stream().position();
      term = readFromStream(context, open, options);
    } while (!term && options.skipsErrors());
    const auto& [reader, builder] = open.termReader();
    return term && context.unify(call.rest[0], *term) &&
           options.answer(builder, reader.tree(), start);
  });
}

// '$read_clause'(+Stream, -Term, -Singletons, -Line): Singletons are the names to warn of.
bool readClause(Context& context, const Cell* arguments) {
  OpenStream& open = prepareToRead(context, arguments[0], Content::Text);
  const Cell term = *readFromStream(context, open, ReadOptions(context, kNil));
  const syntax::SyntaxTree& tree = open.termReader().reader.tree();
  std::vector<Cell> singletons;
  for (const syntax::Variable& variable : tree.variables) {
    const std::string_view name = tree.text(variable.name);
    if (variable.occurrences == 1 && !name.starts_with('_'))
      singletons.push_back(context.atom(name));
  }
  return context.unify(arguments[1], term) &&
         context.unify(arguments[2], context.list(singletons)) &&
         context.unify(arguments[3], Cell::natural(tree.line));
}

bool readTermFromAtom(Context& context, const Cell* arguments) {
  if (context.traits().hasFinerIoErrors && context.isNumber(arguments[0])) {
    typeError(context, "text", arguments[0]);
  }
  const std::string text = requireText(context, arguments[0]);
  const ReadOptions options(context, arguments[2]);
  claimForParsing(context, text.size());
  syntax::Reader reader;
  reader.keepLayout(options.needsLayout());
  if (!reader.readWhole(options.dialect(), text)) {
    if (options.raisesErrors()) raiseSyntaxError(context, reader.error(), "text");
    return false;
  }
  TermBuilder builder;
  return context.unify(arguments[1], builder.build(context, reader.tree())) &&
         options.answer(builder, reader.tree());
}

ParsedTerm parseTextArgument(Context& context, Cell text) {
  return parseTerm(context, readingSyntax(context),
                   text == kNil ? "[]" : requireText(context, text));
}

bool atomToTerm(Context& context, const Cell* arguments) {
  if (context.traits().hasFinerIoErrors && !arguments[2].isList()) {
    expectListOrPartial(context, arguments[2]);
  }
  const ParsedTerm parsed = parseTextArgument(context, arguments[0]);
  return context.unify(arguments[1], parsed.term) &&
         context.unify(arguments[2], parsed.variableNames);
}

template <const WriteOptions& options>
bool termToAtom(Context& context, const Cell* arguments) {
  if (!arguments[1].isVariable()) {
    return context.unify(arguments[0], parseTextArgument(context, arguments[1]).term);
  }
  const std::string text = writeTerm(context, writingSyntax(context), arguments[0], options);
  return context.unify(arguments[1], atomSpelled(context, text));
}

bool writeWith(Context& context, Cell name, Cell term, const WriteOptions& options) {
  OpenStream& open = expectOutput(context, name, Content::Text);
  TextBuffer text;
  appendWritten(context, ioOf(context).syntaxes.of(context.dialect(), options.module), term,
                options, text);
  return emitTo(context, open, text.view());
}

template <const WriteOptions& options>
bool writeAs(Context& context, const Cell* arguments) {
  const StreamCall call(context, arguments, 1);
  const Cell term = call.rest[0];
  const bool isItsText = term.isAtom() && !options.quoted && !options.newline;
  return (isItsText && emitQuickly(context, call.name, context.text(term))) ||
         writeWith(context, call.name, term, options);
}

// write_term/2,3, except that it fails if portray/1 is to be asked, which Prolog must do.
template <auto expectItsOptions>
bool writeUnportrayed(Context& context, const Cell* arguments) {
  return onBehalfOf(context, "write_term", context.builtin->arity, [&] {
    const StreamCall call(context, arguments, 2);
    if (call.name && call.name.isVariable()) instantiationError(context);
    bool portray = false;
    const WriteOptions options = expectItsOptions(context, call.rest[1], portray);
    return !portray && writeWith(context, call.name, call.rest[0], options);
  });
}

constexpr WriteOptions kAsWriteln{.numberVariables = true, .newline = true};

constexpr Builtin kTermTable[] = {
    {"read", 1, Effect::Streams, readTerm<false>, "read(?Term): Reads a term, or end_of_file."},
    {"read", 2, Effect::Streams, readTerm<false>,
     "read(+Stream, ?Term): Reads a term, or end_of_file."},
    {"read_term", 2, Effect::Streams, readTerm<true>,
     "read_term(?Term, +Options): As read_term/3 on the current input."},
    {"read_term", 3, Effect::Streams, readTerm<true>,
     "read_term(+Stream, ?Term, +Options): Takes variables, variable_names, singletons, line, "
     "term_position, subterm_positions, comments, syntax_errors, double_quotes and back_quotes."},
    {"$read_clause", 4, Effect::Ordered, readClause},
    {"read_term_from_atom", 3, Effect::Reads, readTermFromAtom,
     "read_term_from_atom(+Text, -Term, +Options): Reads the one term of a text."},
    {"atom_to_term", 3, Effect::Reads, atomToTerm,
     "atom_to_term(+Text, -Term, -Bindings): Reads a term and its list of Name=Variable."},
    {"term_to_atom", 2, Effect::Reads, termToAtom<kAsWriteq>,
     "term_to_atom(?Term, ?Atom): Reads Atom if it is bound, and otherwise writes Term."},
    {"write", 1, Effect::Output, writeAs<kAsWrite>, "write(@Term): Writes a term, without quotes."},
    {"write", 2, Effect::Output, writeAs<kAsWrite>,
     "write(+Stream, @Term): Writes a term, without quotes."},
    {"writeln", 1, Effect::Output, writeAs<kAsWriteln>,
     "writeln(@Term): Writes a term and ends the line."},
    {"writeln", 2, Effect::Output, writeAs<kAsWriteln>,
     "writeln(+Stream, @Term): Writes a term and ends the line."},
    {"writeq", 1, Effect::Output, writeAs<kAsWriteq>,
     "writeq(@Term): Writes a term so that it reads back."},
    {"writeq", 2, Effect::Output, writeAs<kAsWriteq>,
     "writeq(+Stream, @Term): Writes a term so that it reads back."},
    {"write_canonical", 1, Effect::Output, writeAs<kAsCanonical>,
     "write_canonical(@Term): Writes a term with quotes and without operators."},
    {"write_canonical", 2, Effect::Output, writeAs<kAsCanonical>,
     "write_canonical(+Stream, @Term): Writes a term with quotes and without operators."},
    {"$write_term", 2, Effect::Output, writeUnportrayed<expectWriteOptions>},
    {"$write_term", 3, Effect::Output, writeUnportrayed<expectWriteOptions>},
};

constexpr Builtin kSwiWritingTable[] = {
    {"term_to_atom", 2, Effect::Reads, termToAtom<swi::kAsTermText>},
    {"write_canonical", 1, Effect::Output, writeAs<swi::kAsCanonical>},
    {"write_canonical", 2, Effect::Output, writeAs<swi::kAsCanonical>},
    {"$write_term", 2, Effect::Output, writeUnportrayed<swi::expectWriteOptions>},
    {"$write_term", 3, Effect::Output, writeUnportrayed<swi::expectWriteOptions>},
};

}  // namespace

BuiltinTable termIoBuiltins() { return kTermTable; }
BuiltinTable swiWritingBuiltins() { return kSwiWritingTable; }

}  // namespace orrery
