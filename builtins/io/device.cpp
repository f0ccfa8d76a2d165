#include "builtins/io/device.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

namespace orrery {
namespace {

[[noreturn]] void throwErrno(int number = errno) {
  throw std::system_error(number, std::generic_category());
}

std::optional<RegularFile> regularFileOf(const struct stat& status) {
  if (!S_ISREG(status.st_mode)) return std::nullopt;
  return RegularFile{{status.st_dev, status.st_ino}, static_cast<std::uint64_t>(status.st_size)};
}

class DescriptorDevice final : public Device {
 public:
  DescriptorDevice(int descriptor, bool owned) : descriptor_(descriptor), owned_(owned) {}
  ~DescriptorDevice() override {
    if (owned_) ::close(descriptor_);
  }

  std::size_t read(std::span<char> buffer) override {
    return transfer(POLLIN, [&] { return ::read(descriptor_, buffer.data(), buffer.size()); });
  }

  void write(std::string_view bytes) override {
    while (!bytes.empty()) {
      bytes.remove_prefix(
          transfer(POLLOUT, [&] { return ::write(descriptor_, bytes.data(), bytes.size()); }));
    }
  }

  void seek(std::uint64_t offset) override {
    if (::lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0) throwErrno();
  }

  void close() override {
    if (std::exchange(owned_, false) && ::close(descriptor_) != 0 && errno != EINTR) throwErrno();
  }

  [[nodiscard]] bool isSeekable() const override { return owned_ && S_ISREG(fileMode()); }
  [[nodiscard]] bool isTerminal() const override { return ::isatty(descriptor_) != 0; }

  [[nodiscard]] std::optional<RegularFile> regularFile() const override {
    struct stat status {};
    return ::fstat(descriptor_, &status) == 0 ? regularFileOf(status) : std::nullopt;
  }

  [[nodiscard]] mode_t fileMode() const {
    struct stat status {};
    return ::fstat(descriptor_, &status) == 0 ? status.st_mode : 0;
  }

 private:
  // A parent process may have left the descriptor in non-blocking mode.
  template <typename Call>
  std::size_t transfer(short readiness, Call call) const {
    while (true) {
      const ssize_t count = call();
      if (count >= 0) return static_cast<std::size_t>(count);
      if (errno == EAGAIN) {
        pollfd request{descriptor_, readiness, 0};
        ::poll(&request, 1, -1);
      } else if (errno != EINTR) {
        throwErrno();
      }
    }
  }

  int descriptor_;
  bool owned_;
};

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

std::size_t Device::read(std::span<char> /*buffer*/) { throwErrno(EBADF); }
void Device::write(std::string_view /*bytes*/) { throwErrno(EBADF); }
void Device::seek(std::uint64_t /*offset*/) { throwErrno(ESPIPE); }

std::optional<RegularFile> regularFileAt(const std::string& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 ? regularFileOf(status) : std::nullopt;
}

std::unique_ptr<Device> openFileDevice(const std::string& path, StreamMode mode) {
  if (path.find('\0') != std::string::npos) throwErrno(ENOENT);
  int flags = O_RDONLY;
  if (mode != StreamMode::Read) {
    flags = O_WRONLY | O_CREAT | (mode == StreamMode::Append ? O_APPEND : O_TRUNC);
  }
  const int descriptor = ::open(path.c_str(), flags | O_CLOEXEC, 0666);
  if (descriptor < 0) throwErrno();
  auto device = std::make_unique<DescriptorDevice>(descriptor, true);
  if (S_ISDIR(device->fileMode())) throwErrno(EISDIR);
  return device;
}

std::unique_ptr<Device> borrowDescriptor(int descriptor) {
  return std::make_unique<DescriptorDevice>(descriptor, false);
}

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
