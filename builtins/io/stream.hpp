// Streams: buffering, decoding and counting between a device and the builtins. They know nothing
// of terms, and report a device's failure by throwing std::system_error.
#pragma once

#include <any>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/common/text_buffer.hpp"
#include "builtins/io/device.hpp"
#include "builtins/io/encoding.hpp"
#include "parser/reader.hpp"

namespace orrery {

enum class EofAction : std::uint8_t { Error, EofCode, Reset };
enum class EndOfStream : std::uint8_t { Not, At, Past };
enum class Buffering : std::uint8_t { Full, Line, None };

struct StreamOptions {
  StreamMode mode = StreamMode::Read;
  bool binary = false;
  bool reposition = false;
  EofAction eofAction = EofAction::EofCode;
  Buffering buffering = Buffering::Full;
  Encoding encoding = Encoding::Utf8;
  std::optional<bool> byteOrderMark;  // by default looked for, but not written
  std::optional<bool> dosLineEnds;    // by default understood, but not written
  std::string fileName;
};

struct StreamPosition {
  std::uint64_t characters = 0;
  std::uint64_t line = 1;
  std::uint64_t column = 0;
  std::uint64_t bytes = 0;  // of the decoded text for input, of the file for output

  void pass(std::string_view text);
  // The same for a text that is mostly very short.
  [[gnu::always_inline]] void passShort(std::string_view text) {
    // Most characters are ASCII, and take one column.
    std::size_t plain = 0;
    for (std::uint64_t word = 0; plain + sizeof word <= text.size(); plain += sizeof word) {
      std::memcpy(&word, &text[plain], sizeof word);
      if (((word | (word - 0x2020202020202020)) & 0x8080808080808080) != 0) break;
    }
    while (plain < text.size() && static_cast<signed char>(text[plain]) >= ' ') ++plain;
    characters += plain;
    column += plain;
    if (plain + 1 == text.size() && text.back() == '\n') {
      *this = {characters + 1, line + 1, 0, bytes};
    } else if (plain < text.size()) {
      pass(text.substr(plain));
    }
  }
};

// The column after writing a text that starts at this one.
std::uint64_t columnAfter(std::uint64_t column, std::string_view text);

class Stream {
 public:
  Stream(std::unique_ptr<Device> device, StreamOptions options)
      : device_(std::move(device)), options_(std::move(options)) {}
  virtual ~Stream() = default;

  [[nodiscard]] bool isInput() const { return options_.mode == StreamMode::Read; }
  [[nodiscard]] const StreamOptions& options() const { return options_; }
  [[nodiscard]] const StreamPosition& position() const { return position_; }
  [[nodiscard]] const Device& device() const { return *device_; }
  [[nodiscard]] bool isTerminal() const { return device_->isTerminal(); }
  [[nodiscard]] virtual Encoding encoding() const { return options_.encoding; }

  void setEofAction(EofAction action) { options_.eofAction = action; }
  void setBuffering(Buffering buffering) { changeOptions().buffering = buffering; }
  void setColumn(std::uint64_t column) { position_.column = column; }
  void setFileName(std::string_view name) { options_.fileName = name; }
  virtual void setDosLineEnds(bool dos) { changeOptions().dosLineEnds = dos; }
  // Text that a pipe has already delivered stays as it was decoded.
  virtual void setBinary(bool binary) { changeOptions().binary = binary; }
  virtual void setEncoding(Encoding encoding) { changeOptions().encoding = encoding; }

  [[nodiscard]] virtual std::size_t bufferBytes() const = 0;

  virtual void seek(const StreamPosition& position) = 0;
  virtual void close() { device_->close(); }
  // See Device::share.
  std::optional<int> share() { return device_->share(); }

 protected:
  StreamOptions& changeOptions() {
    quickLimit_ = 0;
    return options_;
  }

  std::unique_ptr<Device> device_;
  StreamOptions options_;
  StreamPosition position_;
  std::size_t quickLimit_ = 0;  // see OutputStream::allowQuickPuts
};

class InputStream final : public Stream {
 public:
  static constexpr int kEnd = -1;

  InputStream(std::unique_ptr<Device> device, StreamOptions options);

  // The next character, or the next byte of a binary stream, or kEnd.
  int peek();
  int get();
  // Is shown how many bytes of a line or a clause are buffered, before more are. It may throw, and
  // they then stay unread.
  using Guard = std::function<void(std::size_t)>;
  // Up to the next newline, which is consumed and left out.
  std::optional<std::string> getLine(const Guard& guard = {});
  // These give UTF-8 even from a binary stream. All but the last give fewer characters than are
  // asked for only at the end, or before one of the stops.
  std::string getText(std::size_t count, std::u32string_view stops, const Guard& guard);
  std::string peekText(std::size_t count, const Guard& guard);
  std::string getPending();
  // Never Incomplete.
  syntax::Outcome getClause(syntax::Reader& reader, const syntax::Dialect& dialect,
                            const Guard& guard = {});

  // For a reader that scans the buffer in place. `fill` adds to what is unread, and may move it.
  [[nodiscard]] std::string_view unread() const { return std::string_view(buffer_).substr(next_); }
  bool fill(const Guard& guard = {});
  void consume(std::size_t size);

  // What such a reader remembers from one call to the next, such as the separator of a table.
  std::any& readerState() { return readerState_; }

  [[nodiscard]] bool isPastEnd() const { return pastEnd_; }
  // Does not wait for a terminal or a pipe.
  EndOfStream endOfStream();
  // Lets reading go on after the end, as a terminal can.
  void resume();
  // Gives the error the line, the column and the excerpt of the next character.
  void locate(syntax::SyntaxError& error) const;
  // Puts the device back to the first byte that is unread. False if that cannot be done.
  bool returnUnread();

  [[nodiscard]] Encoding encoding() const override { return decoder_.encoding(); }
  [[nodiscard]] std::size_t bufferBytes() const override { return buffer_.capacity(); }
  void setDosLineEnds(bool dos) override;
  void setBinary(bool binary) override;
  void setEncoding(Encoding encoding) override;
  void seek(const StreamPosition& position) override;

 private:
  // A place between two pieces of a file, from which decoding can go on.
  struct Landmark {
    std::uint64_t decodedOffset;
    std::uint64_t deviceOffset;
    Decoder decoder;
  };

  void noteLandmark();
  [[nodiscard]] Decoder makeDecoder(bool atStart) const;
  [[nodiscard]] std::string asText(std::string_view buffered) const;
  std::string_view unreadPrefix(std::size_t& count, std::u32string_view stops) const;
  void dropConsumed();
  void fillUntilFullStop(const Guard& guard);
  void restartAt(std::uint64_t offset);

  Decoder decoder_;
  std::string buffer_;  // UTF-8, or the raw bytes of a binary stream
  std::size_t next_ = 0;
  std::uint64_t lineStart_ = 0;  // in characters, since the position's column counts tabs as wide
  std::uint64_t deviceOffset_ = 0;
  std::uint64_t verbatimSize_ = 0;   // how much of the file is known to need no decoding
  std::vector<Landmark> landmarks_;  // in the rest of the file, in order
  std::any readerState_;
  bool drained_ = false;
  bool pastEnd_ = false;
};

class OutputStream final : public Stream {
 public:
  OutputStream(std::unique_ptr<Device> device, StreamOptions options);

  // UTF-8 text, or the raw bytes of a binary stream.
  void put(std::string_view text);
  // Until anything else happens to the stream, `putQuickly` may fill the buffer as it is, if all
  // that putting takes is to copy the text there.
  void allowQuickPuts();
  // False, with nothing done, if that is not allowed.
  [[gnu::always_inline]] bool putQuickly(std::string_view text) {
    if (buffer_.size() + text.size() >= quickLimit_) return false;
    position_.passShort(text);
    position_.bytes += text.size();
    buffer_.append(text);
    return true;
  }
  // The same for one printable ASCII character.
  bool putQuickly(char plain) {
    if (buffer_.size() + 1 >= quickLimit_) return false;
    ++position_.characters;
    ++position_.column;
    ++position_.bytes;
    buffer_.appendInRoom(plain);
    return true;
  }
  void flush();
  [[nodiscard]] bool isFlushed() const { return buffer_.empty() && !device_->isBehind(); }

  // `rewind` takes back what was put since `mark`. What has reached the device meanwhile stays
  // there, and is not written a second time when the same text is put again.
  void mark();
  void unmark() { mark_.reset(); }
  void rewind();

  [[nodiscard]] std::size_t bufferBytes() const override { return buffer_.capacity(); }
  void seek(const StreamPosition& position) override;
  void close() override;

 private:
  struct Mark {
    std::string buffer;
    StreamPosition position;
    std::string written = {};
  };

  [[nodiscard]] bool isVerbatim() const;
  void appendEncoded(std::string_view text);
  void send(std::string_view bytes);

  Encoder encoder_;
  TextBuffer buffer_;
  std::optional<Mark> mark_;
  // After a rewind: the bytes that the device has got ahead of time, and how many were put again.
  std::string ahead_;
  std::size_t caughtUp_ = 0;
};

}  // namespace orrery
