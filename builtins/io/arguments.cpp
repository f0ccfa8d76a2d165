#include "builtins/io/arguments.hpp"

#include <algorithm>
#include <new>

#include "engine/process/environment.hpp"
#include "parser/characters.hpp"

namespace orrery {
namespace {

/// Up to this many bytes, a line can be read whatever else has filled the memory.
constexpr std::size_t kShortText = std::size_t{64} << 10;

[[noreturn]] void refuseStream(Context& context, std::string_view action, std::string_view kind,
                               Cell name, const OpenStream& stream) {
  permissionError(context, action, kind, name ? name : streamTerm(context, stream));
}

bool carriesBoth(const Context& context, const Stream& stream) {
  return context.traits().hasFreeStreams &&
         (stream.options().binary || stream.options().encoding == Encoding::Octet);
}

OpenStream& expectDirection(Context& context, Cell name, Content content, bool input) {
  const StreamTable& streams = ioOf(context).streams;
  OpenStream* open = nullptr;
  if (name == "user"_cell && streams.find("user") == nullptr) {
    open = streams.find(input ? "user_input" : "user_output");
  } else if (name) {
    open = &expectStream(context, name);
  } else {
    open =
        &StreamView(context).current(input ? StreamRole::CurrentInput : StreamRole::CurrentOutput);
  }
  const std::string_view action = input ? "input" : "output";
  const bool binary = open->stream().options().binary;
  if (open->stream().isInput() != input) refuseStream(context, action, "stream", name, *open);
  if (content == (binary ? Content::Text : Content::Bytes) &&
      !carriesBoth(context, open->stream())) {
    refuseStream(context, action, binary ? "binary_stream" : "text_stream", name, *open);
  }
  return *open;
}

void checkVariableNames(Store& store, const Option& option) {
  const Cell tail = store.skipList(option.value()).tail;
  if (tail.isVariable()) instantiationError(store);
  if (tail != kNil) option.reject();
  for (const Cell pair : expectList(store, option.value())) {
    if (pair.isVariable()) instantiationError(store);
    if (!store.hasFunctor(pair, "="_atom, 2)) option.reject();
    if (store.argument(pair, 0).isVariable()) instantiationError(store);
    if (!store.argument(pair, 0).isAtom()) option.reject();
  }
}

}  // namespace

Cell streamTerm(Store& store, const OpenStream& stream) {
  return store.compound("$stream"_atom, {Cell::integer(stream.number())});
}

bool isStreamTerm(const Store& store, Cell term) {
  return store.hasFunctor(term, "$stream"_atom, 1) && store.argument(term, 0).isSmallInteger();
}

OpenStream* findStream(Context& context, Cell name) {
  if (name.isAtom()) {
    const std::string_view alias = context.text(name);
    if (OpenStream* open = ioOf(context).streams.find(alias)) return open;
    if (alias == "current_input") return &StreamView(context).current(StreamRole::CurrentInput);
    if (alias == "current_output") return &StreamView(context).current(StreamRole::CurrentOutput);
  }
  if (!isStreamTerm(context, name)) return nullptr;
  return StreamView(context).find(context.argument(name, 0).asInteger());
}

OpenStream& expectStream(Context& context, Cell name) {
  if (OpenStream* open = findStream(context, name)) return *open;
  if (name.isVariable()) instantiationError(context);
  if (name.isAtom() || isStreamTerm(context, name)) existenceError(context, "stream", name);
  domainError(context, "stream_or_alias", name);
}

OpenStream& expectNamedStream(Context& context, Cell name) {
  if (!context.traits().hasFinerIoErrors && findStream(context, name) == nullptr) {
    domainError(context, "stream", name);
  }
  return expectStream(context, name);
}

Cell positionTerm(Store& store, const StreamPosition& position) {
  return store.compound("$stream_position",
                        {Cell::natural(position.characters), Cell::natural(position.line),
                         Cell::natural(position.column), Cell::natural(position.bytes)});
}

std::optional<char32_t> anyCharacterIn(Store& store, Cell term) {
  if (term.isSmallInteger() && syntax::isCharacterCode(term.asInteger())) return term.asInteger();
  const std::optional<std::string> text = store.isNumber(term) ? std::nullopt : textIn(store, term);
  if (!text || syntax::countCharacters(*text) != 1) return std::nullopt;
  return syntax::firstCharacter(*text).code;
}

char32_t expectAnyCharacter(Store& store, Cell term) {
  if (const std::optional<char32_t> code = anyCharacterIn(store, term)) return *code;
  if (term.isVariable()) instantiationError(store);
  typeError(store, "character", term);
}

OpenStream& expectInput(Context& context, Cell name, Content content) {
  return expectDirection(context, name, content, true);
}

OpenStream& expectOutput(Context& context, Cell name, Content content) {
  return expectDirection(context, name, content, false);
}

OpenStream& claimInput(Context& context, Cell name, Content content) {
  OpenStream& open = expectInput(context, name, content);
  StreamView(context).claim(open);
  if (open.interactive) {
    if (open.tied != nullptr) open.tied->flush();
    // Whoever supplies the text may change files first.
    context.writes(kFileSystem);
  }
  return open;
}

OpenStream& prepareToRead(Context& context, Cell name, Content content) {
  OpenStream& open = claimInput(context, name, content);
  if (open.input().isPastEnd()) {
    const EofAction action = open.stream().options().eofAction;
    if (action == EofAction::Error)
      refuseStream(context, "input", "past_end_of_stream", name, open);
    if (action == EofAction::Reset) open.input().resume();
  }
  return open;
}

InputStream::Guard readingGuard(const Store& store, const OpenStream& stream) {
  return [&store, &stream](std::size_t bytes) {
    if (bytes < kShortText) return;
    if (bytes > store.memoryLimit() / 4 || !stream.hasRoom(bytes)) throw std::bad_alloc();
    claimForParsing(store, bytes);
  };
}

bool emitTo(Context& context, OpenStream& stream, std::string_view text) {
  context.needs(Effect::Output);
  if (context.takeTurnIfDue() && stream.output().putQuickly(text)) return true;
  if (!stream.stream().options().binary) return emitVerbatim(context, stream, text);
  std::string bytes;
  if (!Encoder().encode(text, Encoding::Octet, bytes)) {
    raiseIoError(context, "write", stream, "A binary stream takes no character above 255");
  }
  return emitVerbatim(context, stream, bytes);
}

bool emitVerbatim(Context& context, OpenStream& stream, std::string_view bytes) {
  context.needs(Effect::Output);
  context.emit(stream, bytes);
  raiseKeptFailure(context, stream);
  return true;
}

std::uint64_t columnOf(Context& context, const OpenStream& stream) {
  if (!context.isDue()) {
    const std::string held = context.ownTask().ledger.heldLine(stream);
    if (held.find('\n') != std::string::npos) return columnAfter(0, held);
  }
  StreamView(context).claim(stream);
  return stream.stream().position().column;
}

void raiseKeptFailure(Context& context, OpenStream& stream) {
  if (!context.takeTurnIfDue()) return;
  if (stream.stream().device().isBehind()) waiterOf(context).throwIfGivenUp();
  if (const std::optional<std::string> reason = stream.takeFailure()) {
    // A task may have got to its start by running this write, and taking it to succeed.
    context.stopSpeculation();
    if (stream.captured) throw std::bad_alloc();
    raiseIoError(context, "write", stream, *reason);
  }
}

void raiseWithReason(Context& context, Cell formal, std::string_view reason) {
  const Builtin& row = *context.builtin;
  const Cell culprit =
      row.name.starts_with('$')
          ? context.variable()
          : context.indicator(Cell::functor(context.atoms().intern(row.name), row.arity));
  const Cell where = context.compound("context"_atom, {culprit, context.atom(reason)});
  throw PrologError{context.compound("error"_atom, {formal, where})};
}

void raiseIoError(Context& context, std::string_view action, const OpenStream& stream,
                  std::string_view reason) {
  const Cell name = StreamTable::isStandard(stream)
                        ? context.atom(ioOf(context).streams.describe(stream))
                        : streamTerm(context, stream);
  raiseWithReason(context, context.compound("io_error", {context.atom(action), name}), reason);
}

Option::Option(Store& store, Cell term, std::string_view domain, bool isFree)
    : store_(&store), term_(term), domain_(domain), isFree_(isFree) {
  if (term.isVariable()) instantiationError(store);
  if (isFree && store.hasFunctor(term, "="_atom, 2)) {
    term_ = store.compound(expectAtom(store, store.argument(term, 0)), {store.argument(term, 1)});
  }
  if (!term_.isStructure() || store.functorOf(term_).arity() != 1) {
    if (isFree) typeError(store, domain == "stream_attribute" ? domain : "option", term);
    reject();
  }
  name_ = store.text(store.functorOf(term_).name());
}

std::string_view Option::word() const {
  if (value().isVariable()) instantiationError(*store_);
  if (!value().isAtom() && !isFree_) reject();
  return store_->text(expectAtom(*store_, value()));
}

bool Option::flag() const {
  if (isFree_ && !value().isVariable() && value() != "true"_cell && value() != "false"_cell) {
    typeError(*store_, "bool", value());
  }
  return oneOf({"false", "true"}) == 1;
}

std::size_t Option::oneOf(std::initializer_list<std::string_view> words) const {
  const auto* found = std::find(words.begin(), words.end(), word());
  if (found == words.end()) rejectValue();
  return static_cast<std::size_t>(found - words.begin());
}

std::int64_t Option::integerUpTo(std::int64_t most) const {
  if (value().isVariable()) instantiationError(*store_);
  if (!value().isSmallInteger() || value().asInteger() < 0 || value().asInteger() > most) reject();
  return value().asInteger();
}

void Option::reject() const { domainError(*store_, domain_, term_); }

void Option::rejectValue() const {
  if (isFree_) domainError(*store_, name_, value());
  reject();
}

void Option::rejectName() const {
  if (!isFree_) reject();
}

std::vector<Option> expectIoOptions(Context& context, Cell list, std::string_view domain) {
  if (!context.traits().hasFreeOptions) return expectOptions(context, list, domain);
  std::vector<Option> options;
  const Cell tail = context.skipList(list).tail;
  if (tail.isList()) typeError(context, "list", list);
  for (; list.isList(); list = context.argument(list, 1)) {
    options.emplace_back(context, context.argument(list, 0), domain, true);
  }
  expectListLength(context, tail);
  return options;
}

std::vector<Option> expectOptions(Store& store, Cell list, std::string_view domain) {
  const std::vector<Cell> terms = expectList(store, list);
  if (std::any_of(terms.begin(), terms.end(), [](Cell term) { return term.isVariable(); })) {
    instantiationError(store);
  }
  std::vector<Option> options;
  options.reserve(terms.size());
  for (const Cell term : terms) options.emplace_back(store, term, domain);
  return options;
}

WriteOptions expectWriteOptions(Store& store, Cell list, bool& portray) {
  WriteOptions options;
  for (const Option& option : expectOptions(store, list, "write_option")) {
    if (option.is("quoted")) {
      options.quoted = option.flag();
    } else if (option.is("ignore_ops")) {
      options.ignoreOperators = option.flag();
    } else if (option.is("numbervars")) {
      options.numberVariables = option.flag();
    } else if (option.is("variable_names")) {
      checkVariableNames(store, option);
      options.variableNames = option.value();
    } else if (option.is("max_depth")) {
      const auto depth = static_cast<std::size_t>(option.integerUpTo(Cell::kMaxInteger));
      options.maxDepth = depth == 0 ? SIZE_MAX : depth;
    } else if (option.is("priority")) {
      options.priority = static_cast<int>(option.integerUpTo(syntax::kMaxPriority));
    } else if (option.is("spacing")) {
      options.spacious = option.oneOf({"standard", "next_argument"}) == 1;
    } else if (option.is("fullstop")) {
      options.fullStop = option.flag();
    } else if (option.is("nl")) {
      options.newline = option.flag();
    } else if (option.is("portray") || option.is("portrayed")) {
      portray = option.flag();
    } else if (option.is("$portrayed")) {
      portray = false;
    } else if (option.is("$verbatim")) {
      options.verbatim = option.flag();
    } else if (option.is("cycles")) {
      static_cast<void>(option.flag());
    } else if (option.is("module")) {
      if (option.value().isAtom()) options.module = option.value().asAtom();
    } else {
      option.reject();
    }
  }
  return options;
}

bool isTextSink(const Store& store, Cell term) {
  if (!term.isStructure()) return false;
  const Cell functor = store.functorOf(term);
  if (functor.name() == "codes"_atom || functor.name() == "chars"_atom) return functor.arity() <= 2;
  return functor.arity() == 1 && (functor.name() == "atom"_atom || functor.name() == "string"_atom);
}

bool unifyTextSink(Context& context, Cell sink, std::string_view text) {
  const Cell functor = context.functorOf(sink);
  syntax::QuotedAs form = syntax::QuotedAs::Atom;
  if (functor.name() == "string"_atom) form = stringFormOf(context);
  if (functor.name() == "codes"_atom) form = syntax::QuotedAs::Codes;
  if (functor.name() == "chars"_atom) form = syntax::QuotedAs::Chars;
  const Cell result =
      textAs(context, text, form, functor.arity() == 2 ? context.argument(sink, 1) : kNil);
  return context.unify(context.argument(sink, 0), result);
}

std::string expectPath(Context& context, Cell term) {
  if (term.isVariable()) instantiationError(context);
  std::optional<std::string> path = textIn(context, term);
  if (context.traits().hasFinerIoErrors) {
    if (context.isNumber(term)) typeError(context, "text", term);
    if (!path) path = requireText(context, term);
  }
  if (!path || context.isNumber(term) || path->find('\0') != std::string::npos) {
    domainError(context, "source_sink", term);
  }
  requireSystemAccess(context, term);
  context.reads(kFileSystem);
  if (path->starts_with("~/")) {
    if (const auto home = environmentVariable("HOME")) path->replace(0, 1, *home);
  }
  return std::move(*path);
}

void requireSystemAccess(Context& context, Cell culprit) {
  if (context.prolog().options.systemAccess) return;
  const Cell formal = context.compound(
      "permission_error", {context.atom("access"), context.atom("source_sink"), culprit});
  raiseWithReason(context, formal, "This engine has no access to the operating system");
}

void raiseFileError(Context& context, std::string_view action, Cell file, std::error_code failure,
                    std::string_view finerKind) {
  const bool isFiner = context.traits().hasFinerIoErrors;
  const Cell kind = context.atom(isFiner ? finerKind : "source_sink");
  // What is there is not of the kind that was wanted.
  const bool isOther = failure == std::errc::is_a_directory || failure == std::errc::file_exists;
  Cell formal{};
  if (failure == std::errc::no_such_file_or_directory || failure == std::errc::not_a_directory ||
      (isFiner && isOther)) {
    formal = context.compound("existence_error", {kind, file});
  } else if (failure == std::errc::too_many_files_open) {
    formal = context.compound("resource_error", {context.atom("open_files")});
  } else {
    formal = context.compound("permission_error", {context.atom(action), kind, file});
  }
  raiseWithReason(context, formal, failure.message());
}

}  // namespace orrery
