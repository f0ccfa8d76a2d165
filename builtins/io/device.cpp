#include "builtins/io/device.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

namespace orrery {
namespace {

class MemoryDevice final : public Device {
 public:
  explicit MemoryDevice(std::string bytes) : bytes_(std::move(bytes)) {}

  std::size_t read(std::span<char> buffer) override {
    const std::size_t count = bytes_.copy(buffer.data(), buffer.size(), offset_);
    offset_ += count;
    return count;
  }
  void seek(std::uint64_t offset) override {
    offset_ = std::min<std::size_t>(offset, bytes_.size());
  }
  [[nodiscard]] bool isSeekable() const override { return true; }
  [[nodiscard]] std::size_t bytesInMemory() const override { return bytes_.size(); }

 private:
  std::string bytes_;
  std::size_t offset_ = 0;
};

class HostDevice final : public Device {
 public:
  HostDevice(ByteSource source, ByteSink sink)
      : source_(std::move(source)), sink_(std::move(sink)) {}

  std::size_t read(std::span<char> buffer) override { return source_(buffer); }
  void write(std::string_view bytes) override { sink_(bytes); }

 private:
  ByteSource source_;
  ByteSink sink_;
};

}  // namespace

void Device::fail(int number) { throw std::system_error(number, std::generic_category()); }

std::size_t Device::read(std::span<char> /*buffer*/) { fail(EBADF); }
void Device::write(std::string_view /*bytes*/) { fail(EBADF); }
void Device::seek(std::uint64_t /*offset*/) { fail(ESPIPE); }

std::unique_ptr<Device> memoryDevice(std::string bytes) {
  return std::make_unique<MemoryDevice>(std::move(bytes));
}

std::unique_ptr<Device> sourceDevice(ByteSource source) {
  return std::make_unique<HostDevice>(std::move(source), nullptr);
}

std::unique_ptr<Device> sinkDevice(ByteSink sink) {
  return std::make_unique<HostDevice>(nullptr, std::move(sink));
}

}  // namespace orrery
