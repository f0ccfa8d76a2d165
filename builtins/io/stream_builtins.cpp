// Opening, closing, choosing and inspecting streams (ISO 8.11).
#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "builtins/io/arguments.hpp"
#include "builtins/io/system/pipes.hpp"

namespace orrery {
namespace {

constexpr std::array<std::string_view, 4> kModeNames{"read", "write", "append", "update"};
constexpr std::array<std::string_view, 3> kEofActionNames{"error", "eof_code", "reset"};
constexpr std::array<std::string_view, 3> kEndNames{"not", "at", "past"};
constexpr std::array<std::string_view, 8> kPropertyNames{
    "file_name", "mode", "alias", "position", "end_of_stream", "eof_action", "reposition", "type"};

constexpr std::array<std::string_view, 3> kBufferingNames{"full", "line", "false"};
// Those that a stream shows only if they are asked for by name.
constexpr std::array<std::string_view, 5> kRarerPropertyNames{"buffer", "newline", "bom", "error",
                                                              "timeout"};
// Those that set_stream/2 takes, and that change nothing here.
constexpr std::array<std::string_view, 8> kIdleSettingNames{
    "buffer_size",           "close_on_abort", "close_on_exec", "record_position",
    "representation_errors", "write_errors",   "locale",        "tty"};

bool isAmong(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

template <typename Enumeration>
Cell wordFor(Store& store, std::span<const std::string_view> names, Enumeration value) {
  return store.atom(names[static_cast<std::size_t>(value)]);
}

EofAction eofActionOf(const Option& option) {
  return static_cast<EofAction>(option.oneOf({"error", "eof_code", "reset"}));
}

Buffering bufferingOf(const Option& option) {
  return static_cast<Buffering>(option.oneOf({"full", "line", "false"}));
}

Encoding encodingOf(const Option& option) {
  const std::optional<Encoding> encoding = encodingNamed(option.word());
  if (!encoding) option.rejectValue();
  return *encoding;
}

bool isBinary(const Option& option) {
  if (option.word() != "text" && option.word() != "binary") option.reject();
  return option.word() == "binary";
}

bool isDos(const Option& option) { return option.oneOf({"posix", "dos"}) == 1; }

StreamMode expectMode(Store& store, Cell term) {
  const std::string_view name = store.text(expectAtom(store, term));
  for (std::size_t index = 0; index < kModeNames.size(); ++index) {
    if (name == kModeNames.at(index)) return static_cast<StreamMode>(index);
  }
  domainError(store, "io_mode", term);
}

struct OpenRequest {
  StreamOptions options;
  std::vector<Option> aliases;
  std::optional<Option> reposition;
  std::string seenAs;
};

OpenRequest expectOpenOptions(Context& context, Cell list) {
  OpenRequest request;
  if (context.traits().hasFreeStreams) request.options.dosLineEnds = false;
  for (const Option& option : expectIoOptions(context, list, "stream_option")) {
    if (option.is("type")) {
      request.options.binary = isBinary(option);
    } else if (option.is("eof_action")) {
      request.options.eofAction = eofActionOf(option);
    } else if (option.is("reposition")) {
      request.options.reposition = option.flag();
      request.reposition = option;
    } else if (option.is("alias")) {
      static_cast<void>(option.word());
      request.aliases.push_back(option);
    } else if (option.is("encoding")) {
      request.options.encoding = encodingOf(option);
    } else if (option.is("bom")) {
      request.options.byteOrderMark = option.flag();
    } else if (option.is("newline")) {
      request.options.dosLineEnds = isDos(option);
    } else if (option.is("buffer")) {
      request.options.buffering = bufferingOf(option);
    } else if (option.is("$seen_as")) {
      request.seenAs = option.word();
    } else {
      option.rejectName();
    }
  }
  return request;
}

// Text on its way to a file would be missed by a task that read it too soon. The files of /proc
// seem empty, and change by themselves. And one line or term can make the buffer as large as the
// file.
bool mayReadAhead(const Context& context, const RegularFile& file) {
  return !ioOf(context).streams.isWriting(file.identity) && file.size != 0 &&
         file.size <= context.memoryLimit() / 2;
}

void requireFreeAliases(Context& context, const OpenRequest& request) {
  for (const Option& alias : request.aliases) {
    if (ioOf(context).streams.find(alias.word()) != nullptr) {
      permissionError(context, "open", "source_sink", alias.term());
    }
  }
}

Cell withAliases(Context& context, OpenStream& open, const OpenRequest& request) {
  for (const Option& alias : request.aliases) ioOf(context).streams.setAlias(alias.word(), open);
  return streamTerm(context, open);
}

Cell openCommand(Context& context, Cell pipe, const OpenRequest& request) {
  context.requireTurn();
  requireFreeAliases(context, request);
  if (request.reposition && request.options.reposition) {
    permissionError(context, "open", "source_sink", request.reposition->term());
  }
  return withAliases(context, openShellPipe(context, pipe, request.options), request);
}

bool openFile(Context& context, const Cell* arguments) {
  const Cell file = arguments[0];
  if (file.isVariable() || arguments[1].isVariable()) instantiationError(context);
  OpenRequest request =
      expectOpenOptions(context, context.builtin->arity == 4 ? arguments[3] : kNil);
  StreamOptions& options = request.options;
  options.mode = expectMode(context, arguments[1]);
  if (!arguments[2].isVariable()) uninstantiationError(context, arguments[2]);
  if (file.isStructure() && context.hasFunctor(file, context.atoms().intern("pipe"), 1)) {
    return context.unify(arguments[2], openCommand(context, file, request));
  }
  options.fileName = expectPath(context, file);

  StreamView view(context);
  const bool input = options.mode == StreamMode::Read;
  const std::optional<RegularFile> regular = input ? regularFileAt(options.fileName) : std::nullopt;
  if (!regular || !mayReadAhead(context, *regular)) context.requireTurn();
  StreamTable& streams = ioOf(context).streams;
  requireFreeAliases(context, request);
  std::unique_ptr<Device> device;
  try {
    if (!input) view.changeTable();
    device = withDescriptor(
        context, [&] { return openFileDevice(options.fileName, options.mode, streams.devices); });
  } catch (const std::system_error& failure) {
    raiseFileError(context, "open", file, failure.code());
  }
  const bool canReposition = device->isSeekable() && options.mode != StreamMode::Append;
  if (!request.reposition) {
    options.reposition = canReposition;
  } else if (options.reposition && !canReposition) {
    permissionError(context, "open", "source_sink", request.reposition->term());
  }

  const auto opened =
      input
          ? std::make_shared<OpenStream>(std::make_unique<InputStream>(std::move(device), options))
          : std::make_shared<OpenStream>(
                std::make_unique<OutputStream>(std::move(device), options));
  opened->seenAs = std::move(request.seenAs);
  if (regular && request.aliases.empty() && !opened->interactive) {
    return context.unify(arguments[2], view.open(opened));
  }
  return context.unify(arguments[2], withAliases(context, view.changeTable().add(opened), request));
}

bool openString(Context& context, const Cell* arguments) {
  StreamOptions options;
  options.reposition = true;
  options.byteOrderMark = false;
  options.dosLineEnds = false;
  std::unique_ptr<Device> device = memoryDevice(requireText(context, arguments[0]));
  if (!arguments[1].isVariable()) uninstantiationError(context, arguments[1]);
  const auto open =
      std::make_shared<OpenStream>(std::make_unique<InputStream>(std::move(device), options));
  return context.unify(arguments[1], StreamView(context).open(open));
}

bool openNullStream(Context& context, const Cell* arguments) {
  if (!arguments[0].isVariable()) uninstantiationError(context, arguments[0]);
  StreamOptions options;
  options.mode = StreamMode::Write;
  const auto open = std::make_shared<OpenStream>(
      std::make_unique<OutputStream>(sinkDevice([](std::string_view) {}), options));
  return context.unify(arguments[0],
                       streamTerm(context, StreamView(context).changeTable().add(open)));
}

// '$open_capture'(+Sink, -Stream): a stream that collects text for the sink.
bool openCapture(Context& context, const Cell* arguments) {
  if (!isTextSink(context, arguments[0])) {
    return onBehalfOf(context, "with_output_to", 2, [&]() -> bool {
      if (arguments[0].isVariable()) instantiationError(context);
      domainError(context, "output_sink", arguments[0]);
    });
  }
  const auto text = std::make_shared<std::string>();
  const auto collect = [text, limit = textLimit(context)](std::string_view bytes) {
    if (text->size() + bytes.size() > limit) throw std::bad_alloc();
    text->append(bytes);
  };
  StreamOptions options;
  options.mode = StreamMode::Write;
  const auto open =
      std::make_shared<OpenStream>(std::make_unique<OutputStream>(sinkDevice(collect), options));
  open->captured = text;
  return context.unify(arguments[1], StreamView(context).open(open));
}

// '$captured'(+Stream, ?Sink)
bool captured(Context& context, const Cell* arguments) {
  OpenStream& open = expectOutput(context, arguments[0], Content::Either);
  if (!open.captured || !isTextSink(context, arguments[1])) return false;
  StreamView(context).claim(open);
  open.flush();
  if (open.hasFailed()) context.requireTurn();
  raiseKeptFailure(context, open);
  return unifyTextSink(context, arguments[1], *open.captured);
}

// The stream is gone even if its last text could not be written: there is nothing to retry.
bool closeStream(Context& context, const Cell* arguments) {
  if (arguments[0].isVariable()) instantiationError(context);
  bool force = false;
  const Cell options = context.builtin->arity == 2 ? arguments[1] : kNil;
  for (const Option& option : expectIoOptions(context, options, "close_option")) {
    if (option.is("force")) {
      force = option.flag();
    } else {
      option.rejectName();
    }
  }
  OpenStream& open = expectStream(context, arguments[0]);
  StreamView view(context);
  if (open.captured) {
    view.claim(open);
    open.flush();
  }
  if ((force || !open.captured || !open.hasFailed()) && view.close(open)) return true;
  const bool standard = StreamTable::isStandard(open);
  context.requireTurn();
  PipeClosing pipe(context, open);
  if (!standard) {
    view.changeTable();
    open.close();
  } else if (!open.stream().isInput()) {
    open.flush();
  }
  const std::optional<std::string> failure = open.takeFailure();
  if (!standard) ioOf(context).streams.remove(open);
  pipe.awaitChild(force);
  if (failure) waiterOf(context).throwIfGivenUp();
  if (!failure || force) return true;
  raiseWithReason(context, context.compound("io_error", {context.atom("write"), arguments[0]}),
                  *failure);
}

template <StreamRole role>
bool currentStream(Context& context, const Cell* arguments) {
  const OpenStream* current = &StreamView(context).current(role);
  ++context.impurities;
  if (arguments[0].isVariable()) return context.unify(arguments[0], streamTerm(context, *current));
  return &expectNamedStream(context, arguments[0]) == current;
}

bool setInput(Context& context, const Cell* arguments) {
  StreamView(context).select(StreamRole::CurrentInput,
                             expectInput(context, arguments[0], Content::Either));
  return true;
}

bool setOutput(Context& context, const Cell* arguments) {
  StreamView(context).select(StreamRole::CurrentOutput,
                             expectOutput(context, arguments[0], Content::Either));
  return true;
}

bool flushOutput(Context& context, const Cell* arguments) {
  OpenStream& open = expectOutput(context, StreamCall(context, arguments, 0).name, Content::Either);
  // Nobody can tell whether a capture is flushed, and it may be gone before held text is due.
  if (!open.captured) context.emit(open.flusher(), "\n");
  raiseKeptFailure(context, open);
  return true;
}

bool atEndOfStream(Context& context, const Cell* arguments) {
  const Cell name = StreamCall(context, arguments, 0).name;
  if (name && !expectStream(context, name).stream().isInput()) return false;
  OpenStream& open = claimInput(context, name, Content::Either);
  return reading(context, open,
                 [](InputStream& input) { return input.peek() == InputStream::kEnd; });
}

StreamPosition expectPosition(Store& store, Cell term) {
  const auto field = [&](std::size_t index) {
    const Cell count = store.argument(term, index);
    if (!count.isSmallInteger() || count.asInteger() < 0)
      domainError(store, "stream_position", term);
    return static_cast<std::uint64_t>(count.asInteger());
  };
  if (!store.hasFunctor(term, store.atoms().intern("$stream_position"), 4)) {
    domainError(store, "stream_position", term);
  }
  return {field(0), field(1), field(2), field(3)};
}

bool setStreamPosition(Context& context, const Cell* arguments) {
  if (arguments[1].isVariable()) instantiationError(context);
  OpenStream& open = expectStream(context, arguments[0]);
  const StreamPosition position = expectPosition(context, arguments[1]);
  if (!open.stream().options().reposition) {
    permissionError(context, "reposition", "stream", arguments[0]);
  }
  StreamView(context).claim(open);
  try {
    open.stream().seek(position);
  } catch (const std::system_error& failure) {
    raiseIoError(context, "reposition", open, failure.code().message());
  }
  return true;
}

bool setStream(Context& context, const Cell* arguments) {
  OpenStream& open = expectStream(context, arguments[0]);
  Stream& stream = open.stream();
  const bool isFree = context.traits().hasFreeOptions;
  const Option option(context, arguments[1], isFree ? "stream_attribute" : "stream_property",
                      isFree);
  // Tasks that do not own a stream still look at its names and its type.
  StreamView view(context);
  if (option.is("alias") || option.is("type") || option.is("file_name") || !stream.isInput())
    view.changeTable();
  view.claim(open);
  if (option.is("alias")) {
    const std::string_view alias = option.word();
    const OpenStream* previous = ioOf(context).streams.find(alias);
    if (alias.starts_with("user_") && previous != nullptr &&
        previous->stream().isInput() != stream.isInput()) {
      permissionError(context, stream.isInput() ? "output" : "input", "stream", arguments[0]);
    }
    if (previous == nullptr)
      context.requireRoom(context.prolog().storage, [&] { return alias.size(); });
    ioOf(context).streams.setAlias(alias, open);
  } else if (option.is("eof_action")) {
    stream.setEofAction(eofActionOf(option));
  } else if (option.is("buffer")) {
    stream.setBuffering(bufferingOf(option));
  } else if (option.is("newline")) {
    stream.setDosLineEnds(isDos(option));
  } else if (option.is("line_position")) {
    stream.setColumn(static_cast<std::uint64_t>(option.integerUpTo(INT32_MAX)));
  } else if (option.is("file_name")) {
    stream.setFileName(option.word());
  } else if (option.is("type") || option.is("encoding")) {
    try {
      if (option.is("type")) {
        stream.setBinary(isBinary(option));
      } else {
        stream.setEncoding(encodingOf(option));
      }
    } catch (const std::system_error& failure) {
      raiseIoError(context, "read", open, failure.code().message());
    }
  } else if (std::ranges::none_of(kIdleSettingNames, [&](auto name) { return option.is(name); })) {
    option.reject();
  }
  return true;
}

// Whether a property can be known without claiming the stream.
bool isFixedProperty(const Store& store, Cell property) {
  if (property.isVariable()) return false;
  const std::string_view name = store.text(store.functorOf(property).name());
  return property.isAtom() || name == "file_name" || name == "mode" || name == "alias" ||
         name == "reposition" || name == "type";
}

std::vector<Cell> propertiesOf(Context& context, OpenStream& open, bool fixedOnly) {
  if (!fixedOnly) StreamView(context).claim(open);
  const Stream& stream = open.stream();
  const StreamOptions& options = stream.options();
  std::vector<Cell> properties{context.atom(stream.isInput() ? "input" : "output")};
  const auto add = [&](std::string_view name, Cell value) {
    properties.push_back(context.compound(name, {value}));
  };
  if (!options.fileName.empty()) add("file_name", context.atom(options.fileName));
  add("mode", wordFor(context, kModeNames, options.mode));
  for (const std::string& alias : open.aliases()) add("alias", context.atom(alias));
  if (!fixedOnly && stream.isInput()) {
    const auto end = reading(context, open, [](InputStream& input) { return input.endOfStream(); });
    add("end_of_stream", wordFor(context, kEndNames, end));
  }
  if (!fixedOnly) {
    add("position", positionTerm(context, stream.position()));
    add("eof_action", wordFor(context, kEofActionNames, options.eofAction));
  }
  add("reposition", options.reposition ? "true"_cell : "false"_cell);
  add("type", context.atom(options.binary ? "binary" : "text"));
  if (fixedOnly) return properties;
  add("encoding", context.atom(nameOf(options.binary ? Encoding::Octet : stream.encoding())));
  if (stream.isTerminal()) add("tty", "true"_cell);
  return properties;
}

void addRarerProperties(Context& context, const Stream& stream, std::vector<Cell>& properties) {
  const StreamOptions& options = stream.options();
  const auto add = [&](std::string_view name, std::string_view value) {
    properties.push_back(context.compound(name, {context.atom(value)}));
  };
  add("buffer", kBufferingNames.at(static_cast<std::size_t>(options.buffering)));
  add("newline", options.dosLineEnds.value_or(false) ? "dos" : "posix");
  if (options.byteOrderMark.value_or(false) && !stream.isInput()) add("bom", "true");
  add("error", "false");
  add("timeout", "infinite");
}

bool isProperty(const Store& store, Cell term) {
  if (!term.isCallable()) return false;
  const Cell functor = store.functorOf(term);
  const std::string_view name = store.text(functor.name());
  if (functor.arity() == 0) return name == "input" || name == "output";
  return functor.arity() == 1 &&
         (name == "encoding" || name == "tty" || isAmong(kPropertyNames, name) ||
          isAmong(kRarerPropertyNames, name));
}

// '$stream_properties'(?Stream, ?Property, -Pairs): the Stream-Property pairs that may match.
/// Leaving out what cannot match spares a look-up by alias its choice point.
bool mayMatch(const Store& store, Cell wanted, Cell property) {
  if (wanted.isVariable() || wanted == property) return true;
  if (store.functorOf(wanted) != store.functorOf(property)) return false;
  const Cell value = store.argument(wanted, 0);
  return !value.isAtom() || value == store.argument(property, 0);
}

std::vector<OpenStream*> streamsThatMayHave(Context& context, Cell property) {
  const bool isAlias =
      property.isStructure() && context.text(context.functorOf(property).name()) == "alias";
  if (!isAlias || !context.argument(property, 0).isAtom()) return StreamView(context).all();
  OpenStream* named = ioOf(context).streams.find(context.text(context.argument(property, 0)));
  if (named == nullptr) return {};
  return {named};
}

bool streamProperties(Context& context, const Cell* arguments) {
  return onBehalfOf(context, "stream_property", 2, [&] {
    const Cell name = arguments[0];
    const Cell wanted = arguments[1];
    OpenStream* only = name.isVariable() ? nullptr : &expectNamedStream(context, name);
    if (!wanted.isVariable() && !isProperty(context, wanted)) {
      if (context.traits().hasFreeOptions) return false;
      domainError(context, "stream_property", wanted);
    }
    std::vector<Cell> pairs;
    for (OpenStream* open :
         only != nullptr ? std::vector{only} : streamsThatMayHave(context, wanted)) {
      const Cell stream = only != nullptr ? name : streamTerm(context, *open);
      const bool isFixed = isFixedProperty(context, wanted);
      std::vector<Cell> properties = propertiesOf(context, *open, isFixed);
      if (!isFixed && !wanted.isVariable()) addRarerProperties(context, open->stream(), properties);
      for (const Cell property : properties) {
        if (mayMatch(context, wanted, property)) {
          pairs.push_back(context.compound("-"_atom, {stream, property}));
        }
      }
    }
    return context.unify(arguments[2], context.list(pairs));
  });
}

template <std::uint64_t StreamPosition::*Field>
bool positionField(Context& context, const Cell* arguments) {
  const OpenStream& open = expectStream(context, arguments[0]);
  StreamView(context).claim(open);
  return context.unify(arguments[1], Cell::natural(open.stream().position().*Field));
}

// '$seen_streams'(-Pairs): Name-Stream for each stream that see/1 has opened.
bool seenStreams(Context& context, const Cell* arguments) {
  std::vector<Cell> pairs;
  for (const OpenStream* open : StreamView(context).all()) {
    if (open->seenAs.empty()) continue;
    pairs.push_back(
        context.compound("-"_atom, {context.atom(open->seenAs), streamTerm(context, *open)}));
  }
  return context.unify(arguments[0], context.list(pairs));
}

bool isStream(Context& context, const Cell* arguments) {
  return findStream(context, arguments[0]) != nullptr;
}

constexpr Builtin kStreamTable[] = {
    {"open", 3, Effect::Streams, openFile,
     "open(+File, +Mode, -Stream): Opens a file or pipe(Command) to read, write, append or "
     "update."},
    {"open", 4, Effect::Streams, openFile,
     "open(+File, +Mode, -Stream, +Options): Takes type, alias, eof_action, reposition, encoding, "
     "bom, newline and buffer."},
    {"open_string", 2, Effect::Streams, openString,
     "open_string(+Text, -Stream): Opens a stream that reads the text."},
    {"open_null_stream", 1, Effect::Streams, openNullStream,
     "open_null_stream(-Stream): Opens a stream that discards what is written to it."},
    {"$open_capture", 2, Effect::Streams, openCapture},
    {"$captured", 2, Effect::Streams, captured},
    {"close", 1, Effect::Streams, closeStream, "close(+Stream): Closes a stream."},
    {"close", 2, Effect::Streams, closeStream,
     "close(+Stream, +Options): With force(true), ignores a failure to write."},
    {"current_input", 1, Effect::Reads, currentStream<StreamRole::CurrentInput>,
     "current_input(?Stream): The stream that read/1 reads."},
    {"current_output", 1, Effect::Reads, currentStream<StreamRole::CurrentOutput>,
     "current_output(?Stream): The stream that write/1 writes to."},
    {"set_input", 1, Effect::Streams, setInput, "set_input(+Stream): Sets the current input."},
    {"set_output", 1, Effect::Streams, setOutput, "set_output(+Stream): Sets the current output."},
    {"flush_output", 0, Effect::Output, flushOutput,
     "flush_output: Sends on what is buffered for the current output."},
    {"flush_output", 1, Effect::Output, flushOutput,
     "flush_output(+Stream): Sends on what is buffered for a stream."},
    {"at_end_of_stream", 0, Effect::Streams, atEndOfStream,
     "at_end_of_stream: The current input has nothing more."},
    {"at_end_of_stream", 1, Effect::Streams, atEndOfStream,
     "at_end_of_stream(+Stream): The stream has nothing more."},
    {"set_stream_position", 2, Effect::Streams, setStreamPosition,
     "set_stream_position(+Stream, +Position): Returns to a position from stream_property/2."},
    {"set_stream", 2, Effect::Streams, setStream,
     "set_stream(+Stream, +Property): Changes alias, eof_action, buffer, type, encoding, newline, "
     "line_position or file_name."},
    {"$stream_properties", 3, Effect::Streams, streamProperties},
    {"$seen_streams", 1, Effect::Reads, seenStreams},
    {"line_count", 2, Effect::Streams, positionField<&StreamPosition::line>,
     "line_count(+Stream, -Line): The line that the stream is on, from 1."},
    {"line_position", 2, Effect::Streams, positionField<&StreamPosition::column>,
     "line_position(+Stream, -Column): The column that the stream is at, from 0."},
    {"character_count", 2, Effect::Streams, positionField<&StreamPosition::characters>,
     "character_count(+Stream, -Count): How many characters have been read or written."},
    {"byte_count", 2, Effect::Streams, positionField<&StreamPosition::bytes>,
     "byte_count(+Stream, -Count): How many bytes have been read or written."},
    {"is_stream", 1, Effect::Reads, isStream, "is_stream(@Term): Term names an open stream."},
};

}  // namespace

BuiltinTable streamBuiltins() { return kStreamTable; }

}  // namespace orrery
