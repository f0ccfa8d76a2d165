#include "builtins/io/encoding.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "parser/characters.hpp"

namespace orrery {
namespace {

using NamedEncoding = std::pair<std::string_view, Encoding>;

constexpr std::array<NamedEncoding, 8> kEncodingNames{{
    {"utf8", Encoding::Utf8},
    {"iso_latin_1", Encoding::Latin1},
    {"octet", Encoding::Octet},
    {"utf16le", Encoding::Utf16Little},
    {"utf16be", Encoding::Utf16Big},
    {"text", Encoding::Utf8},
    {"ascii", Encoding::Utf8},
    {"UTF-8", Encoding::Utf8},
}};

constexpr std::array<NamedEncoding, 3> kByteOrderMarks{{
    {"\xEF\xBB\xBF", Encoding::Utf8},
    {"\xFF\xFE", Encoding::Utf16Little},
    {"\xFE\xFF", Encoding::Utf16Big},
}};

// What Windows-1252 has from 0x80 to 0x9F, where Latin-1 has control codes.
constexpr std::u32string_view kWindowsExtras = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
static_assert(kWindowsExtras.size() == 32);

constexpr char32_t kReplacementCharacter = 0xFFFD;
constexpr char32_t kHighSurrogates = 0xD800;
constexpr char32_t kLowSurrogates = 0xDC00;
constexpr char32_t kSurrogateSpan = 0x400;
constexpr char32_t kBeyondSixteenBits = 0x10000;

char32_t byteAt(std::string_view bytes, std::size_t index) {
  return static_cast<unsigned char>(bytes[index]);
}

bool mayBeCutShort(std::string_view bytes) {
  return bytes.size() < 4 &&
         std::all_of(bytes.begin() + 1, bytes.end(), syntax::isContinuationByte);
}

void appendUnit(std::string& bytes, char32_t unit, Encoding encoding) {
  const auto low = static_cast<char>(unit & 0xFFU);
  const auto high = static_cast<char>(unit >> 8U);
  bytes += encoding == Encoding::Utf16Big ? high : low;
  bytes += encoding == Encoding::Utf16Big ? low : high;
}

/// May stop a few bytes short.
std::size_t leadingAscii(std::string_view bytes) {
  std::size_t count = 0;
  for (std::uint64_t word = 0; count + sizeof word <= bytes.size(); count += sizeof word) {
    std::memcpy(&word, &bytes[count], sizeof word);
    if ((word & 0x8080808080808080) != 0) break;
  }
  return count;
}

}  // namespace

std::string_view nameOf(Encoding encoding) {
  return kEncodingNames.at(static_cast<std::size_t>(encoding)).first;
}

std::optional<Encoding> encodingNamed(std::string_view name) {
  for (const auto& [known, encoding] : kEncodingNames) {
    if (known == name) return encoding;
  }
  return std::nullopt;
}

void Decoder::decode(std::string_view piece, std::string& text) {
  const bool last = piece.empty();
  std::string joined = std::exchange(held_, {});
  std::string_view bytes = joined.empty() ? piece : std::string_view(joined.append(piece));
  const std::size_t start = text.size();
  if (std::exchange(heldReturn_, false)) text += '\r';

  if (takeMark(bytes, last)) {
    verbatim_ = verbatim_ && encoding_ == Encoding::Utf8;
    if (encoding_ == Encoding::Utf8) {
      decodeUtf8(bytes, last, text);
    } else if (encoding_ == Encoding::Utf16Little || encoding_ == Encoding::Utf16Big) {
      decodeUtf16(bytes, last, text);
    } else {
      for (; !bytes.empty(); bytes.remove_prefix(1))
        syntax::appendCharacter(text, byteAt(bytes, 0));
    }
  }
  held_ = bytes;
  if (translateLineEnds_) joinLineEnds(text, start, last);
}

// False while the bytes are too few to tell.
bool Decoder::takeMark(std::string_view& bytes, bool last) {
  if (!lookForMark_) return true;
  for (const auto& [mark, encoding] : kByteOrderMarks) {
    if (bytes.starts_with(mark)) {
      bytes.remove_prefix(mark.size());
      encoding_ = encoding;
      verbatim_ = false;
      break;
    }
    if (mark.starts_with(bytes) && !last) return false;
  }
  lookForMark_ = false;
  return true;
}

void Decoder::decodeUtf8(std::string_view& bytes, bool last, std::string& text) {
  while (true) {
    std::size_t valid = leadingAscii(bytes);
    while (valid < bytes.size()) {
      const syntax::Character next = syntax::firstCharacter(bytes.substr(valid));
      if (!next.wellFormed()) break;
      valid += next.length;
    }
    text.append(bytes.substr(0, valid));
    bytes.remove_prefix(valid);
    if (bytes.empty() || (!last && mayBeCutShort(bytes))) return;

    const char32_t stray = byteAt(bytes, 0);
    syntax::appendCharacter(text, stray < 0xA0 ? kWindowsExtras[stray - 0x80] : stray);
    bytes.remove_prefix(1);
    verbatim_ = false;
  }
}

void Decoder::decodeUtf16(std::string_view& bytes, bool last, std::string& text) const {
  const std::size_t high = encoding_ == Encoding::Utf16Big ? 0 : 1;
  const auto unitAt = [&](std::size_t index) -> char32_t {
    return byteAt(bytes, index + high) << 8U | byteAt(bytes, index + 1 - high);
  };
  while (bytes.size() >= 2) {
    char32_t code = unitAt(0);
    if (code - kHighSurrogates < kSurrogateSpan) {
      if (bytes.size() < 4 && !last) return;
      if (bytes.size() >= 4 && unitAt(2) - kLowSurrogates < kSurrogateSpan) {
        code = kBeyondSixteenBits + (code - kHighSurrogates) * kSurrogateSpan +
               (unitAt(2) - kLowSurrogates);
        bytes.remove_prefix(2);
      }
    }
    bytes.remove_prefix(2);
    syntax::appendCharacter(text, syntax::isCharacterCode(code) ? code : kReplacementCharacter);
  }
  if (last && !bytes.empty()) {
    syntax::appendCharacter(text, kReplacementCharacter);
    bytes = {};
  }
}

void Decoder::joinLineEnds(std::string& text, std::size_t start, bool last) {
  std::size_t kept = text.find('\r', start);
  if (kept == std::string::npos) return;
  verbatim_ = false;
  heldReturn_ = !last && text.back() == '\r';
  for (std::size_t from = kept; from < text.size();) {
    if (text[from + 1] == '\n') ++from;
    const std::size_t nextReturn = std::min(text.find('\r', from + 1), text.size());
    std::memmove(&text[kept], &text[from], nextReturn - from);
    kept += nextReturn - std::exchange(from, nextReturn);
  }
  text.resize(heldReturn_ ? kept - 1 : kept);
}

bool encodeText(std::string_view text, Encoding encoding, std::string& bytes) {
  if (encoding == Encoding::Utf8) {
    bytes.append(text);
    return true;
  }
  while (!text.empty()) {
    const char32_t code = syntax::takeCharacter(text);
    if (encoding == Encoding::Latin1 || encoding == Encoding::Octet) {
      if (code > 0xFF) return false;
      bytes += static_cast<char>(code);
    } else if (code < kBeyondSixteenBits) {
      appendUnit(bytes, code, encoding);
    } else {
      appendUnit(bytes, kHighSurrogates + (code - kBeyondSixteenBits) / kSurrogateSpan, encoding);
      appendUnit(bytes, kLowSurrogates + code % kSurrogateSpan, encoding);
    }
  }
  return true;
}

}  // namespace orrery
