#include "engine/terms/strings.hpp"

#include <cstring>
#include <new>

#include "parser/characters.hpp"

namespace orrery {
namespace {

using StringMark = std::uint32_t;

constexpr std::size_t wordsFor(std::size_t bytes) {
  return (bytes + sizeof(Cell) - 1) / sizeof(Cell);
}

bool isAllAscii(const Cell* words, std::size_t count) {
  std::uint64_t seen = 0;
  for (const Cell word : std::span(words, count)) seen |= word.bits;
  return (seen & 0x8080808080808080) == 0;
}

std::size_t skipCharacters(std::string_view text, std::size_t byte, std::size_t count) {
  for (; count != 0 && byte != text.size(); --count) {
    while (++byte != text.size() && syntax::isContinuationByte(text[byte])) {
    }
  }
  return byte;
}

/// For the newest term on the heap, which is a string that is not ASCII.
void addMarks(Store& store, Cell string) {
  const std::size_t size = stringText(store, string).size();
  const std::size_t length = syntax::countCharacters(stringText(store, string));
  const std::size_t words = wordsFor(length / kStringStride * sizeof(StringMark));
  const Offset start = store.allocate(words);
  store.cells(string)[0] = Cell::boxHeader(BoxKind::String, 1 + wordsFor(size) + words);
  store.cells(string)[1] = Cell{length << 32 | size};
  std::byte* mark = store.heap + start;
  std::memset(mark, 0, words * sizeof(Cell));
  StringMark byte = 0;
  for (std::size_t left = length / kStringStride; left != 0; --left, mark += sizeof byte) {
    byte = static_cast<StringMark>(skipCharacters(stringText(store, string), byte, kStringStride));
    std::memcpy(mark, &byte, sizeof byte);
  }
}

}  // namespace

std::size_t stringBytesBefore(const Store& store, Cell string, std::size_t count) {
  const std::string_view text = stringText(store, string);
  if (text.size() == stringLength(store, string)) return count;
  StringMark byte = 0;
  if (count >= kStringStride) {
    const char* const marks = text.data() + wordsFor(text.size()) * sizeof(Cell);
    std::memcpy(&byte, marks + (count / kStringStride - 1) * sizeof byte, sizeof byte);
  }
  return skipCharacters(text, byte, count % kStringStride);
}

Cell makeString(Store& store, std::string_view text, std::string_view more) {
  const std::size_t size = text.size() + more.size();
  if (size > UINT32_MAX) throw std::bad_alloc();
  const std::size_t words = wordsFor(size);
  const Cell string = Cell::pointer(Tag::Box, allocateKeeping(store, 2 + words, text, more));
  Cell* const box = store.cells(string);
  box[1 + words] = {};
  box[0] = Cell::boxHeader(BoxKind::String, 1 + words);
  box[1] = Cell{size << 32 | size};
  auto* const bytes = reinterpret_cast<char*>(box + 2);
  more.copy(bytes + text.copy(bytes, text.size()), more.size());
  if (!isAllAscii(box + 2, words)) addMarks(store, string);
  return string;
}

}  // namespace orrery
