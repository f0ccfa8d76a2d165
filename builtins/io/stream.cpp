#include "builtins/io/stream.hpp"

#include <algorithm>
#include <cstring>
#include <system_error>
#include <utility>

#include "parser/characters.hpp"

namespace orrery {
namespace {

constexpr std::size_t kStreamBufferSize = std::size_t{32} << 10U;
// A syntax error shows its line, so the part of it that has been read is kept, up to this size.
constexpr std::size_t kLongestKeptLine = 1024;
// A buffer that has had to hold more than this is given back.
constexpr std::size_t kLargeBuffer = std::size_t{256} << 10U;
// A seek decodes from the last landmark, so a file that needs decoding is read in small pieces.
constexpr std::size_t kDecodedPieceSize = std::size_t{4} << 10U;
constexpr std::size_t kLandmarkDensity = 2048;
constexpr std::uint64_t kTabWidth = 8;

bool mayHoldFullStop(std::string_view text) {
  for (std::size_t dot = text.find('.'); dot < text.size() - 1; dot = text.find('.', dot + 1)) {
    const auto after = static_cast<unsigned char>(text[dot + 1]);
    if (after <= ' ' || after == '%' || after >= 0x80) return true;
  }
  return false;
}

}  // namespace

std::uint64_t columnAfter(std::uint64_t column, std::string_view text) {
  for (const char byte : text) {
    if (byte == '\n' || byte == '\r') {
      column = 0;
    } else if (byte == '\t') {
      column += kTabWidth - column % kTabWidth;
    } else if (!syntax::isContinuationByte(byte)) {
      ++column;
    }
  }
  return column;
}

void StreamPosition::pass(std::string_view text) {
  characters += syntax::countCharacters(text);
  line += syntax::countNewlines(text);
  const std::size_t newline = text.rfind('\n');
  column = columnAfter(column, newline == std::string_view::npos ? text : text.substr(newline));
}

InputStream::InputStream(std::unique_ptr<Device> device, StreamOptions options)
    : Stream(std::move(device), std::move(options)), decoder_(makeDecoder(true)) {}

Decoder InputStream::makeDecoder(bool atStart) const {
  const bool unicode =
      options_.encoding != Encoding::Latin1 && options_.encoding != Encoding::Octet;
  return {options_.encoding, atStart && options_.byteOrderMark.value_or(unicode),
          options_.dosLineEnds.value_or(options_.encoding != Encoding::Octet)};
}

void InputStream::setDosLineEnds(bool dos) {
  options_.dosLineEnds = dos;
  decoder_.translateLineEnds(dos);
}

void InputStream::setBinary(bool binary) {
  // What was buffered as bytes must be decoded before it is read as text.
  if (options_.binary && !binary && !unread().empty()) {
    const std::string bytes = std::exchange(buffer_, {}).substr(std::exchange(next_, 0));
    decoder_.decode(bytes, buffer_);
  }
  options_.binary = binary;
  landmarks_.clear();
}

void InputStream::setEncoding(Encoding encoding) {
  if (encoding == decoder_.encoding()) return;
  options_.encoding = encoding;
  decoder_ = makeDecoder(false);
  if (!device_->isSeekable()) return;
  const StreamPosition here = std::exchange(position_, {});
  verbatimSize_ = 0;
  landmarks_.clear();
  lineStart_ = 0;
  restartAt(0);
  while (position_.characters < here.characters && get() != kEnd) continue;
}

int InputStream::peek() {
  if (unread().empty() && !fill()) return kEnd;
  if (options_.binary) return static_cast<unsigned char>(buffer_[next_]);
  return static_cast<int>(syntax::firstCharacter(unread()).code);
}

int InputStream::get() {
  const int code = peek();
  if (code == kEnd) {
    pastEnd_ = true;
  } else {
    consume(options_.binary ? 1 : syntax::firstCharacter(unread()).length);
  }
  return code;
}

std::optional<std::string> InputStream::getLine(const Guard& guard) {
  std::size_t end = unread().find('\n');
  while (end == std::string_view::npos) {
    const std::size_t searched = unread().size();
    if (!fill(guard)) break;
    end = unread().find('\n', searched);
  }
  if (unread().empty()) {
    pastEnd_ = true;
    return std::nullopt;
  }
  std::string line(unread().substr(0, end));
  consume(std::min(line.size() + 1, unread().size()));
  if (options_.binary) line = textOfBytes(line);
  return line;
}

std::string InputStream::asText(std::string_view buffered) const {
  return options_.binary ? textOfBytes(buffered) : std::string(buffered);
}

// Takes the characters that it gives off the count.
std::string_view InputStream::unreadPrefix(std::size_t& count, std::u32string_view stops) const {
  std::string_view all = unread();
  const bool hasPlainStop = stops.size() == 1 && stops.front() < 0x80;
  if (hasPlainStop) all = all.substr(0, all.find(static_cast<char>(stops.front())));
  if ((stops.empty() || hasPlainStop) && count >= all.size()) {
    count -= options_.binary ? all.size() : syntax::countCharacters(all);
    return all;
  }
  std::size_t size = 0;
  for (; count > 0 && size < all.size(); --count) {
    syntax::Character next{static_cast<unsigned char>(all[size]), 1};
    if (next.code >= 0x80 && !options_.binary) next = syntax::firstCharacter(all.substr(size));
    if (stops.find(next.code) != std::u32string_view::npos) break;
    size += next.length;
  }
  return all.substr(0, size);
}

std::string InputStream::getText(std::size_t count, std::u32string_view stops, const Guard& guard) {
  std::string text;
  while (count > 0) {
    if (unread().empty() && !fill()) {
      pastEnd_ = true;
      break;
    }
    const std::string_view piece = unreadPrefix(count, stops);
    guard(text.size() + piece.size());
    options_.binary ? text.append(textOfBytes(piece)) : text.append(piece);
    consume(piece.size());
    if (!unread().empty()) break;
  }
  return text;
}

std::string InputStream::peekText(std::size_t count, const Guard& guard) {
  while (true) {
    std::size_t missing = count;
    unreadPrefix(missing, {});
    if (missing == 0 || !fill(guard)) return asText(unreadPrefix(count, {}));
  }
}

std::string InputStream::getPending() {
  if (unread().empty()) fill();
  std::string text = asText(unread());
  consume(unread().size());
  return text;
}

syntax::Outcome InputStream::getClause(syntax::Reader& reader, const syntax::Dialect& dialect,
                                       const Guard& guard) {
  while (true) {
    syntax::Cursor cursor{next_, position_.line, position_.characters - lineStart_};
    const syntax::Outcome outcome =
        reader.read(dialect, buffer_, cursor,
                    drained_ ? syntax::Ending::EndOfFile : syntax::Ending::MoreMayFollow);
    if (outcome != syntax::Outcome::Incomplete) {
      consume(cursor.offset - next_);
      pastEnd_ = outcome == syntax::Outcome::EndOfFile;
      return outcome;
    }
    if (dialect.convertCharacters) {
      fill(guard);
    } else {
      fillUntilFullStop(guard);
    }
  }
}

// The reader starts the clause afresh each time, so it is not called before it might finish.
void InputStream::fillUntilFullStop(const Guard& guard) {
  std::size_t searched = 0;
  do {
    searched = std::max<std::size_t>(unread().size(), 1) - 1;
  } while (fill(guard) && !mayHoldFullStop(unread().substr(searched)));
}

void InputStream::consume(std::size_t size) {
  if (options_.binary) {
    position_.characters += size;
  } else {
    const std::string_view text = unread().substr(0, size);
    const StreamPosition before = position_;
    size == 1 ? position_.passShort(text) : position_.pass(text);
    if (position_.line != before.line) {
      const auto* newline = static_cast<const char*>(memrchr(text.data(), '\n', size));
      const std::string_view begun(newline + 1, text.data() + size);
      const bool ascii = position_.characters - before.characters == size;
      lineStart_ = position_.characters - (ascii ? begun.size() : syntax::countCharacters(begun));
    }
  }
  position_.bytes += size;
  next_ += size;
  if (size > kLargeBuffer) {
    dropConsumed();
    buffer_.shrink_to_fit();
  }
}

void InputStream::dropConsumed() {
  std::size_t dropped = std::string_view(buffer_).substr(0, next_).rfind('\n') + 1;
  if (next_ - dropped > kLongestKeptLine) dropped = next_;
  buffer_.erase(0, dropped);
  next_ -= dropped;
}

void InputStream::noteLandmark() {
  if (options_.binary || drained_ || decoder_.isVerbatim() || !device_->isSeekable()) return;
  // They thin out along a large file, so that their memory follows the logarithm of its size.
  const std::uint64_t spacing = deviceOffset_ / kLandmarkDensity;
  if (!landmarks_.empty() && landmarks_.back().deviceOffset + spacing >= deviceOffset_) return;
  landmarks_.push_back({position_.bytes + unread().size(), deviceOffset_, decoder_});
}

// True if there is more to read than before.
bool InputStream::fill(const Guard& guard) {
  if (guard) guard(unread().size());
  dropConsumed();
  noteLandmark();
  const std::size_t before = buffer_.size();
  // Pieces grow with the unfinished clause, which keeps its rereading linear.
  const std::size_t wanted = device_->isSeekable() ? unread().size() / 4 : 0;
  const std::size_t room =
      std::max(landmarks_.empty() ? kStreamBufferSize : kDecodedPieceSize, wanted);
  const auto bytes = std::make_unique_for_overwrite<char[]>(room);
  while (!drained_ && buffer_.size() == before) {
    const std::string_view piece(bytes.get(), device_->read({bytes.get(), room}));
    drained_ = piece.empty();
    if (options_.binary) {
      buffer_.append(piece);
    } else {
      decoder_.decode(piece, buffer_);
    }
    deviceOffset_ += piece.size();
    if (decoder_.isVerbatim()) verbatimSize_ = std::max(verbatimSize_, deviceOffset_);
  }
  return buffer_.size() > before;
}

EndOfStream InputStream::endOfStream() {
  if (pastEnd_) return EndOfStream::Past;
  if (unread().empty() && device_->isSeekable()) fill();
  return unread().empty() && drained_ ? EndOfStream::At : EndOfStream::Not;
}

void InputStream::resume() {
  pastEnd_ = false;
  drained_ = false;
}

void InputStream::locate(syntax::SyntaxError& error) const {
  error.line = position_.line;
  error.column = position_.characters - lineStart_ + 1;
  error.pointAt(buffer_, next_);
}

bool InputStream::returnUnread() {
  if (unread().empty()) return true;
  if (!device_->isSeekable() || !(options_.binary || decoder_.isVerbatim())) return false;
  seek(StreamPosition(position_));
  return true;
}

void InputStream::restartAt(std::uint64_t offset) {
  device_->seek(offset);
  deviceOffset_ = offset;
  decoder_ = makeDecoder(offset == 0);
  buffer_.clear();
  next_ = 0;
  resume();
}

// A position counts decoded bytes. Where those are not the file's, decoding starts again from the
// last place before it at which both counts are known.
void InputStream::seek(const StreamPosition& position) {
  const auto later =
      std::ranges::upper_bound(landmarks_, position.bytes, {}, &Landmark::decodedOffset);
  if (later == landmarks_.begin()) {
    position_.bytes = options_.binary ? position.bytes : std::min(position.bytes, verbatimSize_);
    restartAt(position_.bytes);
  } else {
    const Landmark& landmark = *std::prev(later);
    position_.bytes = landmark.decodedOffset;
    restartAt(landmark.deviceOffset);
    decoder_ = landmark.decoder;
  }
  while (position_.bytes < position.bytes && fill()) {
    const std::size_t step =
        std::min<std::uint64_t>(position.bytes - position_.bytes, unread().size());
    next_ += step;
    position_.bytes += step;
  }
  while (!options_.binary && !unread().empty() && syntax::isContinuationByte(buffer_[next_])) {
    ++next_;
  }
  position_ = position;
  lineStart_ = position.characters - std::min(position.column, position.characters);
}

OutputStream::OutputStream(std::unique_ptr<Device> device, StreamOptions options)
    : Stream(std::move(device), std::move(options)) {
  if (options_.byteOrderMark.value_or(false) && !options_.binary) {
    buffer_.append(byteOrderMarkOf(options_.encoding));
    position_.bytes = buffer_.size();
  }
}

void OutputStream::allowQuickPuts() {
  const bool isPlain = !options_.binary && options_.buffering == Buffering::Full && isVerbatim();
  if (isPlain && !device_->isBehind())
    quickLimit_ = std::min(buffer_.capacity(), kStreamBufferSize);
}

bool OutputStream::isVerbatim() const {
  return options_.encoding == Encoding::Utf8 && !options_.dosLineEnds.value_or(false);
}

void OutputStream::put(std::string_view text) {
  quickLimit_ = 0;
  const std::size_t before = buffer_.size();
  if (options_.binary) {
    buffer_.append(text);
    position_.characters += text.size();
  } else {
    appendEncoded(text);
    position_.passShort(text);
  }
  position_.bytes += buffer_.size() - before;

  if (options_.buffering == Buffering::None ||
      (options_.buffering == Buffering::Line && text.find('\n') != std::string_view::npos)) {
    flush();
  } else if (buffer_.size() >= kStreamBufferSize) {
    // Held text comes in larger pieces, and what has reached the file must not depend on that.
    const std::string rest(
        buffer_.view().substr(buffer_.size() - buffer_.size() % kStreamBufferSize));
    buffer_.truncate(buffer_.size() - rest.size());
    flush();
    buffer_.append(rest);
  }
}

void OutputStream::appendEncoded(std::string_view text) {
  if (isVerbatim()) return buffer_.append(text);
  std::string withReturns;
  if (options_.dosLineEnds.value_or(false)) {
    for (const char byte : text) {
      if (byte == '\n') withReturns += '\r';
      withReturns += byte;
    }
    text = withReturns;
  }
  std::string bytes;
  if (!encoder_.encode(text, options_.encoding, bytes)) {
    throw std::system_error(std::make_error_code(std::errc::illegal_byte_sequence));
  }
  buffer_.append(bytes);
}

// Bytes that could not be written are reported once and then dropped, so that the stream can
// still be closed.
void OutputStream::flush() {
  quickLimit_ = 0;
  if (isFlushed()) return;
  try {
    send(buffer_.view());
  } catch (...) {
    buffer_.truncate(0);
    throw;
  }
  buffer_.truncate(0);
  // A rewind must not need memory.
  if (buffer_.capacity() > kLargeBuffer && !mark_) buffer_.release();
}

void OutputStream::send(std::string_view bytes) {
  if (mark_) mark_->written += bytes;
  if (!ahead_.empty()) [[unlikely]] {
    const std::string_view rest = std::string_view(ahead_).substr(caughtUp_);
    const std::size_t same = std::ranges::mismatch(bytes, rest).in1 - bytes.begin();
    caughtUp_ += same;
    bytes.remove_prefix(same);
    if (bytes.empty()) return;
    ahead_.clear();
  }
  const std::uint64_t end = device_->bytesWritten() + bytes.size();
  try {
    device_->write(bytes);
  } catch (...) {
    const std::size_t lost = end - std::min(end, device_->bytesWritten());
    if (mark_) mark_->written.resize(mark_->written.size() - lost);
    throw;
  }
}

void OutputStream::mark() {
  quickLimit_ = 0;
  mark_ = {std::string(buffer_.view()), position_};
}

void OutputStream::rewind() {
  if (!mark_) return;
  quickLimit_ = 0;
  buffer_.truncate(0);
  buffer_.append(mark_->buffer);
  position_ = mark_->position;
  if (!ahead_.empty()) mark_->written.append(ahead_, caughtUp_);
  ahead_ = std::move(mark_->written);
  caughtUp_ = 0;
  mark_.reset();
}

void OutputStream::seek(const StreamPosition& position) {
  flush();
  device_->seek(position.bytes);
  position_ = position;
}

void OutputStream::close() {
  quickLimit_ = 0;
  device_->prepareToClose();
  flush();
  Stream::close();
}

}  // namespace orrery
