#include "builtins/io/stream.hpp"

#include <doctest/doctest.h>

#include <string>
#include <system_error>

#include "parser/characters.hpp"

namespace orrery {
namespace {

using namespace std::string_literals;

// A pipe that delivers one byte at a time, and counts what was asked of it.
std::unique_ptr<Device> trickle(std::string bytes, std::size_t& delivered) {
  return sourceDevice([bytes = std::move(bytes), &delivered](std::span<char> buffer) {
    const std::size_t count = bytes.copy(buffer.data(), 1, delivered);
    delivered += count;
    return count;
  });
}

std::string restOf(InputStream& stream) {
  std::string text;
  for (int code = stream.get(); code != InputStream::kEnd; code = stream.get()) {
    syntax::appendCharacter(text, static_cast<char32_t>(code));
  }
  return text;
}

void checkDecodes(const std::string& bytes, const std::string& text) {
  InputStream whole(memoryDevice(bytes), {});
  CHECK(restOf(whole) == text);
  std::size_t delivered = 0;
  InputStream piecemeal(trickle(bytes, delivered), {});
  CHECK(restOf(piecemeal) == text);
}

TEST_CASE("text decodes the same however it is cut into pieces") {
  checkDecodes("", "");
  checkDecodes("aé😀", "aé😀");
  checkDecodes("\xEF\xBB\xBFx", "x");
  checkDecodes("a\r\nb\rc\r\r\n\r", "a\nb\rc\r\n\r");
  checkDecodes("Sj\xF6land \x93q\x94 \xE9", "Sjöland “q” é");
  checkDecodes("\xEF", "ï");
  checkDecodes("\xFF\xFEx\0\r\0\n\0\x3D\xD8\x00\xDE"s, "x\n😀");
  checkDecodes("\xFE\xFF\0x\xD8\x3D\xDE\x00"s, "x😀");
  checkDecodes("\xFE\xFF\xD8\x3D\0x\0"s, "\uFFFDx\uFFFD");
  checkDecodes("\xFF\xFE\x00\xDEx\0\x3D\xD8y"s, "\uFFFDx\uFFFD\uFFFD");
  checkDecodes("\x80\x81\x8D\x8F\x90\x9D\x9F", "€\u0081\u008D\u008F\u0090\u009DŸ");
}

TEST_CASE("reading a clause from a pipe takes one character after its full stop") {
  std::size_t delivered = 0;
  InputStream stream(trickle("f('a. b').\ng. h", delivered), {});
  syntax::Reader reader;
  const syntax::Dialect dialect;
  CHECK(stream.getClause(reader, dialect) == syntax::Outcome::Term);
  CHECK(delivered == 11);
  CHECK(stream.getClause(reader, dialect) == syntax::Outcome::Term);
  CHECK(delivered == 14);
  CHECK(reader.tree().line == 2);
  CHECK(stream.getClause(reader, dialect) == syntax::Outcome::Error);
  CHECK(stream.getClause(reader, dialect) == syntax::Outcome::EndOfFile);
}

TEST_CASE("a position is found again, whether or not the text needed decoding") {
  for (const std::string line : {"plain é\n", "dos\r\n", "latin \xE9\n"}) {
    std::string bytes(40000, 'x');
    for (int count = 0; count < 10000; ++count) bytes += std::to_string(count) + line;
    InputStream stream(memoryDevice(bytes), {});
    for (const int skipped : {100, 90000}) {
      stream.seek({});
      for (int count = 0; count < skipped; ++count) stream.get();
      const StreamPosition position = stream.position();
      const std::string rest = restOf(stream);
      stream.seek(position);
      CHECK((restOf(stream) == rest));
    }
  }
}

TEST_CASE("output is encoded, and a character that the encoding lacks is refused") {
  std::string bytes;
  StreamOptions options;
  options.mode = StreamMode::Write;
  options.encoding = Encoding::Utf16Big;
  options.byteOrderMark = true;
  options.dosLineEnds = true;
  OutputStream stream(sinkDevice([&](std::string_view piece) { bytes += piece; }), options);
  stream.put("😀\n");
  stream.setEncoding(Encoding::Utf16Little);
  stream.put("λ\xF6");
  stream.setEncoding(Encoding::Latin1);
  stream.put("é");
  CHECK_THROWS_AS(stream.put("aλ"), std::system_error);
  CHECK_THROWS_AS(stream.put("\U000E0041"), std::system_error);
  stream.close();
  CHECK(bytes == "\xFE\xFF\xD8\x3D\xDE\x00\0\r\0\n\xBB\x03\xF6\0\xE9"s);
}

TEST_CASE("what has reached a file does not depend on the pieces that it was written in") {
  const auto writtenInPiecesOf = [](std::size_t size) {
    std::size_t written = 0;
    StreamOptions options;
    options.mode = StreamMode::Write;
    OutputStream stream(sinkDevice([&](std::string_view piece) { written += piece.size(); }),
                        options);
    for (std::size_t sent = 0; sent < 70'000; sent += size) stream.put(std::string(size, 'x'));
    return written;
  };
  for (const std::size_t size : {1, 7, 10'000, 70'000}) CHECK(writtenInPiecesOf(size) == 65'536);
}

}  // namespace
}  // namespace orrery
