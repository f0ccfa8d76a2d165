#include "builtins/io/encoding.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <system_error>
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

const char* iconvNameOf(Encoding utf16) {
  return utf16 == Encoding::Utf16Big ? "UTF-16BE" : "UTF-16LE";
}

char32_t byteAt(std::string_view bytes, std::size_t index) {
  return static_cast<unsigned char>(bytes[index]);
}

bool mayBeCutShort(std::string_view bytes) {
  return bytes.size() < 4 &&
         std::all_of(bytes.begin() + 1, bytes.end(), syntax::isContinuationByte);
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

/// Between UTF-8 and UTF-16. Nothing is carried from one call to the next.
class Converter {
 public:
  Converter(const char* from, const char* to) {
    // glibc would remember a module that it had no descriptor to load, and never try it again.
    const int spare = ::open("/", O_PATH | O_CLOEXEC);
    if (spare < 0) throw std::system_error(errno, std::generic_category());
    ::close(spare);
    descriptor_ = ::iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(descriptor_) == -1) {
      throw std::system_error(errno, std::generic_category());
    }
  }
  ~Converter() { ::iconv_close(descriptor_); }
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;

  /// Moves characters from the input to the output. Gives 0 at the input's end, EINVAL at a
  /// character that is cut short, and EILSEQ at one that is wrong.
  int convert(std::string_view& input, std::string& output) {
    constexpr std::size_t kGreatestGrowth = 2;
    std::size_t room = kGreatestGrowth * input.size();
    const auto converted = std::make_unique_for_overwrite<char[]>(room);
    char* from = const_cast<char*>(input.data());
    char* to = converted.get();
    std::size_t left = input.size();
    const int problem = ::iconv(descriptor_, &from, &left, &to, &room) == SIZE_MAX ? errno : 0;
    output.append(converted.get(), to);
    input = {from, left};
    return problem;
  }

 private:
  iconv_t descriptor_;
};

std::string_view nameOf(Encoding encoding) {
  return kEncodingNames.at(static_cast<std::size_t>(encoding)).first;
}

std::optional<Encoding> encodingNamed(std::string_view name) {
  for (const auto& [known, encoding] : kEncodingNames) {
    if (known == name) return encoding;
  }
  return std::nullopt;
}

std::string_view byteOrderMarkOf(Encoding encoding) {
  for (const auto& [mark, marked] : kByteOrderMarks) {
    if (marked == encoding) return mark;
  }
  return {};
}

std::string textOfBytes(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) syntax::appendCharacter(text, static_cast<unsigned char>(byte));
  return text;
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

void Decoder::decodeUtf16(std::string_view& bytes, bool last, std::string& text) {
  if (!converter_) converter_ = std::make_shared<Converter>(iconvNameOf(encoding_), "UTF-8");
  while (!bytes.empty()) {
    const int problem = converter_->convert(bytes, text);
    if (problem == 0 || (problem == EINVAL && !last)) return;
    syntax::appendCharacter(text, kReplacementCharacter);
    bytes.remove_prefix(std::min(sizeof(char16_t), bytes.size()));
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

bool Encoder::encode(std::string_view text, Encoding encoding, std::string& bytes) {
  if (encoding == Encoding::Utf8) {
    bytes.append(text);
    return true;
  }
  if (encoding == Encoding::Latin1 || encoding == Encoding::Octet) {
    while (!text.empty()) {
      const char32_t code = syntax::takeCharacter(text);
      if (code > 0xFF) return false;
      bytes += static_cast<char>(code);
    }
    return true;
  }
  if (encoding != target_) {
    converter_ = std::make_shared<Converter>("UTF-8", iconvNameOf(encoding));
    target_ = encoding;
  }
  while (!text.empty() && converter_->convert(text, bytes) != 0) {
    // A word of the command line may hold a stray byte, which stands for its Latin-1 character.
    std::string character;
    syntax::appendCharacter(character, syntax::takeCharacter(text));
    std::string_view mended = character;
    converter_->convert(mended, bytes);
  }
  return true;
}

}  // namespace orrery
