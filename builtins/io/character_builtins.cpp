// Reading and writing characters, codes, bytes and lines (ISO 8.12 and 8.13).
#include "builtins/io/arguments.hpp"
#include "parser/characters.hpp"

namespace orrery {
namespace {

enum class Unit : std::uint8_t { Char, Code, Byte };
enum class Consume : bool { No, Yes };

constexpr std::int64_t kMaxByte = 255;

constexpr Content contentOf(Unit unit) {
  return unit == Unit::Byte ? Content::Bytes : Content::Text;
}

bool isOneCharacter(const Store& store, Cell term) {
  return term.isAtom() && store.atoms().length(term.asAtom()) == 1;
}

bool isByteFrom(std::int64_t least, Cell term) {
  return term.isSmallInteger() && term.asInteger() >= least && term.asInteger() <= kMaxByte;
}

void checkCouldBeRead(Context& context, Unit unit, Cell term) {
  if (term.isVariable()) return;
  if (context.traits().hasFreeStreams) {
    const bool isEnd = term == "end_of_file"_cell || term == Cell::integer(InputStream::kEnd);
    if (!isEnd && !isOneCharacter(context, term)) expectAnyCharacter(context, term);
  } else if (unit == Unit::Char) {
    if (!isOneCharacter(context, term) && term != "end_of_file"_cell) {
      typeError(context, "in_character", term);
    }
  } else if (unit == Unit::Byte) {
    if (!isByteFrom(InputStream::kEnd, term)) typeError(context, "in_byte", term);
  } else if (const std::int64_t code = expectInteger(context, term);
             code != InputStream::kEnd && !syntax::isCharacterCode(code)) {
    representationError(context, "in_character_code");
  }
}

Cell characterOrEnd(const Store& store, int code) {
  if (code == InputStream::kEnd) return "end_of_file"_cell;
  return characterAtom(store, static_cast<char32_t>(code));
}

template <Unit unit, Consume consume>
bool readUnit(Context& context, const Cell* arguments) {
  const StreamCall call(context, arguments, 1);
  if (call.name && call.name.isVariable()) instantiationError(context);
  checkCouldBeRead(context, unit, call.rest[0]);
  return consuming(context, call.name, contentOf(unit), [&](OpenStream& open) {
    const int code = reading(context, open, [](InputStream& input) {
      return consume == Consume::Yes ? input.get() : input.peek();
    });
    return context.unify(call.rest[0],
                         unit == Unit::Char ? characterOrEnd(context, code) : Cell::integer(code));
  });
}

/// For any term but a character, which is its own text.
std::string bytesOfUnit(Store& store, Unit unit, Cell term) {
  if (term.isVariable()) instantiationError(store);
  std::string bytes;
  if (unit == Unit::Char) typeError(store, "character", term);
  if (unit == Unit::Byte) {
    if (!isByteFrom(0, term)) typeError(store, "byte", term);
    bytes += static_cast<char>(term.asInteger());
  } else {
    const std::int64_t code = expectInteger(store, term);
    if (!syntax::isCharacterCode(code)) representationError(store, "character_code");
    syntax::appendCharacter(bytes, static_cast<char32_t>(code));
  }
  return bytes;
}

[[gnu::noinline]] bool writeAnyUnit(Context& context, Unit unit, Cell name, Cell term) {
  if (name && name.isVariable()) instantiationError(context);
  if (unit == Unit::Char && isOneCharacter(context, term)) {
    return emitTo(context, expectOutput(context, name, Content::Text), context.text(term));
  }
  if (unit != Unit::Byte && context.traits().hasFreeStreams) {
    term = Cell::integer(expectAnyCharacter(context, term));
    unit = Unit::Code;
  }
  const std::string bytes = bytesOfUnit(context, unit, term);
  OpenStream& open = expectOutput(context, name, contentOf(unit));
  if (unit != Unit::Byte) return emitTo(context, open, bytes);
  return emitVerbatim(context, open, open.stream().options().binary ? bytes : textOfBytes(bytes));
}

template <Unit unit>
bool writeUnit(Context& context, const Cell* arguments) {
  const StreamCall call(context, arguments, 1);
  const Cell term = call.rest[0];
  const bool isPlain = unit != Unit::Byte &&
                       isAscii(term, unit == Unit::Char ? Tag::Atom : Tag::Integer) &&
                       asciiOf(term) >= ' ';
  if (isPlain && emitQuickly(context, call.name, asciiOf(term))) return true;
  return writeAnyUnit(context, unit, call.name, term);
}

bool newLine(Context& context, const Cell* arguments) {
  constexpr std::string_view kNewline = "\n";
  const StreamCall call(context, arguments, 0);
  return emitQuickly(context, call.name, kNewline) ||
         emitTo(context, expectOutput(context, call.name, Content::Text), kNewline);
}

template <syntax::QuotedAs form>
bool readLine(Context& context, const Cell* arguments) {
  return consuming(context, arguments[0], Content::Text, [&](OpenStream& open) {
    std::optional<std::string> line = reading(context, open, [&](InputStream& input) {
      return input.getLine(readingGuard(context, open));
    });
    if (line && line->ends_with('\r') && context.traits().hasFreeStreams) line->pop_back();
    return context.unify(
        arguments[1], line ? textAs(context, *line,
                                    form == syntax::QuotedAs::String ? stringFormOf(context) : form)
                           : "end_of_file"_cell);
  });
}

constexpr auto kGetChar = readUnit<Unit::Char, Consume::Yes>;
constexpr auto kGetCode = readUnit<Unit::Code, Consume::Yes>;
constexpr auto kGetByte = readUnit<Unit::Byte, Consume::Yes>;
constexpr auto kPeekChar = readUnit<Unit::Char, Consume::No>;
constexpr auto kPeekCode = readUnit<Unit::Code, Consume::No>;
constexpr auto kPeekByte = readUnit<Unit::Byte, Consume::No>;

constexpr Builtin kCharacterTable[] = {
    {"get_char", 1, Effect::Streams, kGetChar,
     "get_char(?Char): Reads a character, or end_of_file."},
    {"get_char", 2, Effect::Streams, kGetChar,
     "get_char(+Stream, ?Char): Reads a character, or end_of_file."},
    {"get_code", 1, Effect::Streams, kGetCode, "get_code(?Code): Reads a character's code, or -1."},
    {"get_code", 2, Effect::Streams, kGetCode,
     "get_code(+Stream, ?Code): Reads a character's code, or -1."},
    {"get_byte", 1, Effect::Streams, kGetByte, "get_byte(?Byte): Reads a byte, or -1."},
    {"get_byte", 2, Effect::Streams, kGetByte, "get_byte(+Stream, ?Byte): Reads a byte, or -1."},
    {"peek_char", 1, Effect::Streams, kPeekChar,
     "peek_char(?Char): The character that would be read next."},
    {"peek_char", 2, Effect::Streams, kPeekChar,
     "peek_char(+Stream, ?Char): The character that would be read next."},
    {"peek_code", 1, Effect::Streams, kPeekCode,
     "peek_code(?Code): The code that would be read next."},
    {"peek_code", 2, Effect::Streams, kPeekCode,
     "peek_code(+Stream, ?Code): The code that would be read next."},
    {"peek_byte", 1, Effect::Streams, kPeekByte,
     "peek_byte(?Byte): The byte that would be read next."},
    {"peek_byte", 2, Effect::Streams, kPeekByte,
     "peek_byte(+Stream, ?Byte): The byte that would be read next."},
    {"put_char", 1, Effect::Output, writeUnit<Unit::Char>, "put_char(+Char): Writes a character."},
    {"put_char", 2, Effect::Output, writeUnit<Unit::Char>,
     "put_char(+Stream, +Char): Writes a character."},
    {"put_code", 1, Effect::Output, writeUnit<Unit::Code>,
     "put_code(+Code): Writes the character with this code."},
    {"put_code", 2, Effect::Output, writeUnit<Unit::Code>,
     "put_code(+Stream, +Code): Writes the character with this code."},
    {"put_byte", 1, Effect::Output, writeUnit<Unit::Byte>, "put_byte(+Byte): Writes a byte."},
    {"put_byte", 2, Effect::Output, writeUnit<Unit::Byte>,
     "put_byte(+Stream, +Byte): Writes a byte."},
    {"nl", 0, Effect::Output, newLine, "nl: Ends the line."},
    {"nl", 1, Effect::Output, newLine, "nl(+Stream): Ends the line."},
    {"read_line_to_codes", 2, Effect::Streams, readLine<syntax::QuotedAs::Codes>,
     "read_line_to_codes(+Stream, -Codes): Reads a line without its end, or end_of_file."},
    {"read_line_to_string", 2, Effect::Streams, readLine<syntax::QuotedAs::String>,
     "read_line_to_string(+Stream, -Atom): Reads a line without its end, or end_of_file."},
};

}  // namespace

BuiltinTable characterIoBuiltins() { return kCharacterTable; }

}  // namespace orrery
