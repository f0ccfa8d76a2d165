// Strings: text that lives on the heap, and is collected as any other term is.
//
// The box holds one word with the sizes in bytes and in characters, and then the text in UTF-8,
// filled up with zeros. If that is not ASCII, the byte offset of every kStringStride'th character
// follows, so that any character is found in constant time.
//
// A view of a string's text lasts only until the heap next grows.
#pragma once

#include <string_view>

#include "engine/terms/store.hpp"

namespace orrery {

inline constexpr std::size_t kStringStride = 32;

inline std::string_view stringText(const Store& store, Cell string) {
  const Cell* const box = store.cells(string);
  return {reinterpret_cast<const char*>(box + 2), static_cast<std::uint32_t>(box[1].bits)};
}

/// In characters.
inline std::size_t stringLength(const Store& store, Cell string) {
  return store.cells(string)[1].bits >> 32;
}

/// The bytes that the first so many characters take. `count` must not pass the length.
std::size_t stringBytesBefore(const Store& store, Cell string, std::size_t count);

/// Store::allocate, for one who holds texts that may be on the heap. They are kept up to date.
template <class... Texts>
Offset allocateKeeping(Store& store, std::size_t count, Texts&... texts) {
  const auto before = reinterpret_cast<std::uintptr_t>(store.heap);
  const Offset start = store.allocate(count);
  const auto follow = [&](std::string_view& text) {
    const Offset place = reinterpret_cast<std::uintptr_t>(text.data()) - before;
    if (place < start) text = {reinterpret_cast<const char*>(store.heap) + place, text.size()};
  };
  (follow(texts), ...);
  return start;
}

/// Of one text and then another. Either may be that of a string.
Cell makeString(Store& store, std::string_view text, std::string_view more = "");

}  // namespace orrery
