#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>

#include "parser/characters.hpp"

namespace orrery {

/// Text that a builtin puts together. Most is short, and for that it allocates nothing.
class TextBuffer {
 public:
  TextBuffer() {}  // NOLINT(modernize-use-equals-default): leaves the first bytes uninitialised
  TextBuffer(const TextBuffer&) = delete;
  TextBuffer& operator=(const TextBuffer&) = delete;

  [[nodiscard]] std::string_view view() const { return {data_, size_}; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  void append(char byte) { *extend(1) = byte; }
  /// The size must be below the capacity.
  void appendInRoom(char byte) { data_[size_++] = byte; }
  [[gnu::always_inline]] void append(std::string_view text) {
    char* const copy = extend(text.size());
    // Two words that may overlap cover a short text, sooner than memcpy is reached.
    const auto copyEnds = [&](auto word) {
      std::memcpy(copy, text.data(), sizeof word);
      std::memcpy(copy + text.size() - sizeof word, &text[text.size() - sizeof word], sizeof word);
    };
    if (text.size() > 16) {
      std::memcpy(copy, text.data(), text.size());
    } else if (text.size() >= 8) {
      copyEnds(std::uint64_t{});
    } else if (text.size() >= 4) {
      copyEnds(std::uint32_t{});
    } else if (!text.empty()) {
      copy[0] = text.front();
      copy[text.size() / 2] = text[text.size() / 2];
      copy[text.size() - 1] = text.back();
    }
  }
  void appendCharacter(char32_t code) {
    if (code < 0x80) return append(static_cast<char>(code));
    std::string bytes;
    syntax::appendCharacter(bytes, code);
    append(bytes);
  }
  void appendInteger(std::int64_t value) {
    constexpr std::size_t kLongestInteger = 20;
    char* const start = extend(kLongestInteger);
    truncate(std::to_chars(start, start + kLongestInteger, value).ptr - data_);
  }
  /// Adds so many bytes, for the caller to fill.
  [[gnu::always_inline]] char* extend(std::size_t count) {
    if (count > capacity_ - size_) [[unlikely]] {
      grow(count);
    }
    size_ += count;
    return data_ + (size_ - count);
  }
  void truncate(std::size_t size) { size_ = size; }
  /// Empties it, and gives back its memory.
  void release() {
    allocated_.reset();
    data_ = first_.data();
    size_ = 0;
    capacity_ = first_.size();
  }

 private:
  [[gnu::noinline]] void grow(std::size_t count) {
    const std::size_t capacity = std::max(2 * capacity_, size_ + count);
    auto larger = std::make_unique_for_overwrite<char[]>(capacity);
    std::copy_n(data_, size_, larger.get());
    allocated_ = std::move(larger);
    data_ = allocated_.get();
    capacity_ = capacity;
  }

  std::array<char, 256> first_;
  std::unique_ptr<char[]> allocated_;
  char* data_ = first_.data();
  std::size_t size_ = 0;
  std::size_t capacity_ = first_.size();
};

}  // namespace orrery
