// Between the bytes of a file and the UTF-8 that the rest of the system works in.
//
// iconv converts UTF-16. Its descriptor is opened at first use and belongs to one stream, which
// only one thread uses at a time. Opening it loads files, and throws std::system_error if that
// fails. So single bytes do without it: any file, or file's name, may hold one.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace orrery {

enum class Encoding : std::uint8_t { Utf8, Latin1, Octet, Utf16Little, Utf16Big };

std::string_view nameOf(Encoding encoding);
std::optional<Encoding> encodingNamed(std::string_view name);
// Empty for an encoding that has none.
std::string_view byteOrderMarkOf(Encoding encoding);

// The text that has one character for each byte.
std::string textOfBytes(std::string_view bytes);

class Converter;

// Decodes a file piece by piece; a piece may end anywhere. It refuses nothing: a byte that is not
// UTF-8 is read as Windows-1252, of which printable Latin-1 is a part.
class Decoder {
 public:
  // A byte order mark, if looked for and found, overrides the encoding.
  Decoder(Encoding encoding, bool lookForMark, bool translateLineEnds)
      : encoding_(encoding), lookForMark_(lookForMark), translateLineEnds_(translateLineEnds) {}

  // Appends to the text. An empty piece is the end of the file.
  void decode(std::string_view piece, std::string& text);

  void translateLineEnds(bool wanted) { translateLineEnds_ = wanted; }

  [[nodiscard]] Encoding encoding() const { return encoding_; }
  // Whether the text so far is the same as the bytes so far.
  [[nodiscard]] bool isVerbatim() const { return verbatim_; }

 private:
  bool takeMark(std::string_view& bytes, bool last);
  void decodeUtf8(std::string_view& bytes, bool last, std::string& text);
  void decodeUtf16(std::string_view& bytes, bool last, std::string& text);
  void joinLineEnds(std::string& text, std::size_t start, bool last);

  Encoding encoding_;
  bool lookForMark_;
  bool translateLineEnds_;
  bool verbatim_ = true;
  bool heldReturn_ = false;
  std::string held_;                      // the start of a character whose end has not arrived
  std::shared_ptr<Converter> converter_;  // shared with the copies that a stream keeps for seeking
};

class Encoder {
 public:
  // Appends the text's bytes. False if the encoding lacks one of its characters.
  bool encode(std::string_view text, Encoding encoding, std::string& bytes);

 private:
  std::shared_ptr<Converter> converter_;
  Encoding target_ = Encoding::Utf8;  // the converter's
};

}  // namespace orrery
