// Where a stream's bytes come from or go to: a file descriptor, memory, or the host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/process/descriptor.hpp"
#include "engine/process/waiter.hpp"

namespace orrery {

enum class StreamMode : std::uint8_t { Read, Write, Append, Update };

// Fills the span with what is ready, waiting for one byte at least. Returns 0 at the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;
using ByteSink = std::function<void(std::string_view)>;

// The same for every path that leads to one file.
struct FileIdentity {
  std::uint64_t volume;
  std::uint64_t node;

  bool operator==(const FileIdentity&) const = default;
};

struct RegularFile {
  FileIdentity identity;
  std::uint64_t size;
};

// None for a folder, a pipe, a device, or a path that leads nowhere.
std::optional<RegularFile> regularFileAt(const std::string& path);

// What the devices of one engine need of it.
struct DeviceOwner {
  Waiter waiter;
  // Stands in for SIGPIPE, which a device never raises.
  std::function<void()> onBrokenPipe{};
};

// Every operation reports failure by throwing std::system_error. If a wait is given up, opening and
// reading throw WaitGivenUp, and writing keeps the rest of its bytes for the next write.
class Device {
 public:
  Device() = default;
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  [[noreturn]] static void fail(int number);

  virtual std::size_t read(std::span<char> buffer);
  virtual void write(std::string_view bytes);
  virtual void seek(std::uint64_t offset);
  // A reader that has been given up on is from now on waited for only while it keeps reading.
  virtual void prepareToClose() {}
  virtual void close() {}
  // Its descriptor, if it has one, made ready for another process to go on from here.
  virtual std::optional<int> share() { return std::nullopt; }

  // Whether its latest read or write was given up.
  [[nodiscard]] virtual bool isStalled() const { return false; }
  // Whether it has kept bytes from a write.
  [[nodiscard]] virtual bool isBehind() const { return false; }
  [[nodiscard]] virtual bool isDescriptor() const { return false; }
  // Seekable devices also never keep a reader waiting.
  [[nodiscard]] virtual bool isSeekable() const { return false; }
  [[nodiscard]] virtual bool isTerminal() const { return false; }
  [[nodiscard]] virtual std::optional<RegularFile> regularFile() const { return std::nullopt; }
  [[nodiscard]] virtual std::size_t bytesInMemory() const { return 0; }
  // Counts them only if a write can fail half-way.
  [[nodiscard]] virtual std::uint64_t bytesWritten() const { return 0; }
};

std::unique_ptr<Device> openFileDevice(const std::string& path, StreamMode mode,
                                       const DeviceOwner& owner);
// For one end of a pipe, which must be in non-blocking mode.
std::unique_ptr<Device> adoptDescriptor(Descriptor descriptor, const DeviceOwner& owner);
// The descriptor stays open when the device closes.
std::unique_ptr<Device> borrowDescriptor(int descriptor, const DeviceOwner& owner);
std::unique_ptr<Device> memoryDevice(std::string bytes);
std::unique_ptr<Device> sourceDevice(ByteSource source);
std::unique_ptr<Device> sinkDevice(ByteSink sink);

}  // namespace orrery
