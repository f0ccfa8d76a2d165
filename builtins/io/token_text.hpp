// Text built from tokens, with a space only where two of them would otherwise read as one.
#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace orrery {

class TokenText {
 public:
  void token(std::string_view token);
  void atom(std::string_view name, bool quoted);

  /// Needs no space before it.
  void punctuation(std::string_view marks) {
    text_.append(marks);
    afterPrefixOperator_ = false;
  }

  /// A parenthesis that came next would make the operator a functor, so it gets a space.
  void notePrefixOperator() { afterPrefixOperator_ = true; }

  [[nodiscard]] std::size_t size() const { return text_.size(); }
  std::string take() { return std::exchange(text_, {}); }

 private:
  void separateFrom(char32_t next);

  std::string text_;
  bool afterPrefixOperator_ = false;
};

}  // namespace orrery
