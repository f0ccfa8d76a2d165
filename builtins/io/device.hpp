// Where a stream's bytes come from or go to: a file descriptor, memory, or the host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace orrery {

enum class StreamMode : std::uint8_t { Read, Write, Append };

// Fills the span with what is ready, waiting for one byte at least. Returns 0 at the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;
using ByteSink = std::function<void(std::string_view)>;

// Every operation reports failure by throwing std::system_error.
class Device {
 public:
  Device() = default;
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  virtual std::size_t read(std::span<char> buffer);
  virtual void write(std::string_view bytes);
  virtual void seek(std::uint64_t offset);
  virtual void close() {}

  // Seekable devices also never keep a reader waiting.
  [[nodiscard]] virtual bool isSeekable() const { return false; }
  [[nodiscard]] virtual bool isTerminal() const { return false; }
};

std::unique_ptr<Device> openFileDevice(const std::string& path, StreamMode mode);
// The descriptor stays open when the device closes.
std::unique_ptr<Device> borrowDescriptor(int descriptor);
std::unique_ptr<Device> memoryDevice(std::string bytes);
std::unique_ptr<Device> sourceDevice(ByteSource source);
std::unique_ptr<Device> sinkDevice(ByteSink sink);

}  // namespace orrery
