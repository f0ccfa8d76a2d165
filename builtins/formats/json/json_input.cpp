#include "builtins/formats/json/json_input.hpp"

#include <algorithm>
#include <utility>

#include "builtins/io/arguments.hpp"
#include "parser/formatted.hpp"

namespace orrery {
namespace {

constexpr std::size_t kJsonBytesKept = 256;
/// Limits are heeded after so many bytes.
constexpr std::size_t kJsonStretch = std::size_t{64} << 10;

}  // namespace

JsonInput::JsonInput(Context& context, OpenStream& stream)
    : JsonInput(context, stream.input().unread()) {
  stream_ = &stream;
}

void JsonInput::insert(std::string_view bytes) {
  // What is left of this stretch will be counted again.
  bytesUnheeded_ -= std::min<std::size_t>(bytesUnheeded_, end_ - next_);
  afterInserted_ = std::exchange(next_, bytes.data());
  end_ = next_ + bytes.size();
}

bool JsonInput::advanceWindow() {
  if (afterInserted_ != nullptr) next_ = end_ = std::exchange(afterInserted_, nullptr);
  if (hasEnded_) return false;
  if (bytesUnheeded_ > kJsonStretch) {
    bytesUnheeded_ = 0;
    work_.heedLimits();
    requireTextRoom(context_, bytesInToken_);
  }
  if (bytesRead() == window_.size() && !isText()) {
    consume(bytesRead() - recent().size());
    const std::size_t kept = bytesRead();
    stream_->input().fill();
    window_ = stream_->input().unread();
    next_ = window_.data() + kept;
  }
  const std::size_t count = std::min(window_.size() - bytesRead(), kJsonStretch);
  end_ = next_ + count;
  bytesInToken_ += count;
  bytesUnheeded_ += count;
  hasEnded_ = count == 0;
  return !hasEnded_;
}

std::string_view JsonInput::recent() const {
  const std::size_t count = std::min(bytesRead(), kJsonBytesKept);
  return {next_ - count, count};
}

std::string_view JsonInput::ahead(std::size_t back) const {
  return window_.substr(bytesRead() - std::min(back, bytesRead()));
}

void JsonInput::consume(std::size_t bytes) {
  if (bytes == 0) return;
  const std::size_t rest = bytesRead() - bytes;
  stream_->input().consume(bytes);
  window_ = stream_->input().unread();
  next_ = end_ = window_.data() + rest;
}

void JsonInput::finish(bool pastEnd) {
  if (isText()) return;
  consume(bytesRead());
  if (pastEnd) stream_->input().get();
}

syntax::SyntaxError JsonInput::locate(std::size_t back) {
  std::size_t place = bytesRead() - std::min(back, recent().size());
  while (place > 0 && place < window_.size() && syntax::isContinuationByte(window_[place])) --place;
  syntax::SyntaxError error;
  if (isText()) {
    const std::string_view before = window_.substr(0, place);
    error.line = 1 + syntax::countNewlines(before);
    error.column = 1 + syntax::countCharacters(before.substr(before.rfind('\n') + 1));
    error.pointAt(window_, place);
    return error;
  }
  consume(place);
  InputStream& stream = stream_->input();
  stream.locate(error);
  // A program that goes on reading gets past the fault, but can still skip the rest of its line.
  if (!window_.starts_with('\n')) stream.get();
  return error;
}

std::string JsonInput::sourceName() const {
  return isText() ? "text" : ioOf(context_).streams.describe(*stream_);
}

void JsonInput::raiseSyntaxError(std::string_view name, std::string message, std::size_t back,
                                 std::string_view argument) {
  syntax::SyntaxError error = locate(back);
  error.message = std::move(message);
  error.fault = {"json", {std::string(name)}};
  try {
    orrery::raiseSyntaxError(context_, error, sourceName());
  } catch (const PrologError& raised) {
    if (!argument.empty()) {
      const Cell cause = context_.compound(name, {context_.atom(argument)});
      const Cell fault = context_.argument(context_.argument(raised.ball, 0), 0);
      context_.at(Store::argumentsOf(fault)) = cause;
    }
    throw;
  }
}

void JsonInput::raise(Cell formal, std::string_view remark, std::size_t back) {
  const syntax::SyntaxError place = locate(back);
  raiseWithReason(context_, formal,
                  formatted("{} {}:{}:{}", remark, sourceName(), place.line, place.column));
}

}  // namespace orrery
