// The device on a file descriptor. It blocks only through its owner's Waiter.
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <utility>

#include "builtins/io/device.hpp"
#include "engine/process/held_signals.hpp"
#include "engine/process/standard_descriptors.hpp"

namespace orrery {
namespace {

constexpr double kSecondsForStalledReader = 1;

std::optional<RegularFile> regularFileOf(const struct stat& status) {
  if (!S_ISREG(status.st_mode)) return std::nullopt;
  return RegularFile{{status.st_dev, status.st_ino}, static_cast<std::uint64_t>(status.st_size)};
}

struct stat statusOfDescriptor(int descriptor) {
  struct stat status {};
  ::fstat(descriptor, &status);
  return status;
}

bool isFifoAt(const std::string& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 && S_ISFIFO(status.st_mode);
}

bool mayTryAgain(int failure) { return failure == EAGAIN || failure == EINTR; }

class DescriptorDevice final : public Device {
 public:
  /// A descriptor that it owns is in non-blocking mode until it is shared. The mode of any other
  /// belongs to every process that shares it, and so does its place in a file.
  DescriptorDevice(int descriptor, bool owned, const DeviceOwner& owner)
      : descriptor_(descriptor), owned_(owned), mayBlock_(!owned), owner_(owner) {
    if (!owned) return;
    const struct stat status = statusOfDescriptor(descriptor);
    mode_ = status.st_mode;
    // Some files of /proc, which all seem empty, cannot be read by position.
    if (S_ISREG(mode_) && status.st_size != 0) readAt_ = 0;
  }
  ~DescriptorDevice() override {
    if (owned_) ::close(descriptor_);
  }

  std::size_t read(std::span<char> buffer) override {
    if (firstByte_) {
      buffer.front() = *std::exchange(firstByte_, std::nullopt);
      return 1;
    }
    isReading_ = true;
    while (true) {
      if (!S_ISREG(mode_)) {
        // One line or term may be endless, with never a wait.
        owner_.waiter.throwIfGivenUp();
        if (!await(owner_.waiter, POLLIN)) throw WaitGivenUp{};
      }
      const ssize_t count = readAt_ ? ::pread(descriptor_, buffer.data(), buffer.size(), *readAt_)
                                    : ::read(descriptor_, buffer.data(), buffer.size());
      if (count >= 0) {
        if (readAt_) *readAt_ += count;
        isReading_ = false;
        return static_cast<std::size_t>(count);
      }
      if (!mayTryAgain(errno)) fail(errno);
      if (S_ISREG(mode_) && !await(owner_.waiter, POLLIN)) throw WaitGivenUp{};
    }
  }

  void write(std::string_view bytes) override {
    std::string joined = isBehind() ? std::move(backlog_) : std::string();
    backlog_.clear();
    if (!joined.empty()) bytes = joined.append(bytes);
    // A blocking write returns at once if there is room, and poll() promises only so much of that.
    const bool inPieces =
        mayBlock_ && bytes.size() > PIPE_BUF && !S_ISREG(statusOfDescriptor(descriptor_).st_mode);
    const HeldSignals held{SIGPIPE, SIGXFSZ};
    while (!bytes.empty() && (S_ISREG(mode_) || awaitRoom())) {
      const std::string_view piece = bytes.substr(0, inPieces ? PIPE_BUF : bytes.size());
      const ssize_t count = ::write(descriptor_, piece.data(), piece.size());
      if (count >= 0) {
        bytes.remove_prefix(static_cast<std::size_t>(count));
        written_ += count;
      } else if (const int failure = errno; !mayTryAgain(failure)) {
        if (failure == EPIPE || failure == EFBIG) held.discard();
        if (failure == EPIPE && owner_.onBrokenPipe) owner_.onBrokenPipe();
        fail(failure);
      }
    }
    if (bytes.empty()) return;
    backlog_ = bytes;
    backlogOwner_ = ::getpid();
  }

  void seek(std::uint64_t offset) override {
    if (::lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0) fail(errno);
    if (readAt_) readAt_ = static_cast<off_t>(offset);
  }

  void prepareToClose() override { impatient_ = isBehind(); }

  void close() override {
    if (std::exchange(owned_, false) && ::close(descriptor_) != 0 && errno != EINTR) fail(errno);
    if (isBehind()) fail(ETIMEDOUT);
  }

  std::optional<int> share() override {
    if (readAt_ && accessMode() == O_RDONLY) seek(static_cast<std::uint64_t>(*readAt_));
    if (!std::exchange(mayBlock_, true)) {
      ::fcntl(descriptor_, F_SETFL, ::fcntl(descriptor_, F_GETFL) & ~O_NONBLOCK);
    }
    return descriptor_;
  }

  [[nodiscard]] bool isStalled() const override { return isReading_ || isBehind(); }
  /// After a fork the kept bytes are the parent's to write.
  [[nodiscard]] bool isBehind() const override {
    return !backlog_.empty() && backlogOwner_ == ::getpid();
  }
  [[nodiscard]] std::uint64_t bytesWritten() const override { return written_; }
  [[nodiscard]] bool isDescriptor() const override { return true; }
  [[nodiscard]] bool isSeekable() const override { return S_ISREG(mode_); }
  [[nodiscard]] bool isTerminal() const override {
    return !S_ISREG(mode_) && ::isatty(descriptor_) != 0;
  }
  [[nodiscard]] std::optional<RegularFile> regularFile() const override {
    return regularFileOf(statusOfDescriptor(descriptor_));
  }

  /// Does what a blocking open() would have done besides.
  void finishOpening(StreamMode mode) {
    if (S_ISDIR(mode_)) fail(EISDIR);
    if (!S_ISFIFO(mode_) || mode != StreamMode::Read) return;
    // Only reading tells whether a silent FIFO has a writer: with none, it is at its end.
    const auto hasWriter = [this] {
      char byte = 0;
      const ssize_t count = ::read(descriptor_, &byte, 1);
      if (count > 0) firstByte_ = byte;
      return count != 0;
    };
    if (!owner_.waiter.wait({descriptor_, POLLIN}, hasWriter)) throw WaitGivenUp{};
  }

 private:
  [[nodiscard]] int accessMode() const { return ::fcntl(descriptor_, F_GETFL) & O_ACCMODE; }

  /// The wrong end of a pipe would never be ready, and must go on to fail.
  [[nodiscard]] bool await(const Waiter& waiter, short event) const {
    return waiter.wait({descriptor_, event}, [this, event] {
      return accessMode() == (event == POLLIN ? O_WRONLY : O_RDONLY);
    });
  }

  [[nodiscard]] bool awaitRoom() const {
    return impatient_ ? await(Waiter::patientFor(kSecondsForStalledReader), POLLOUT)
                      : await(owner_.waiter, POLLOUT);
  }

  int descriptor_;
  bool owned_;
  bool mayBlock_;
  const DeviceOwner& owner_;
  /// 0 for a descriptor that it does not own, which the host may point elsewhere at any time.
  mode_t mode_ = 0;
  /// The place in a file is kept here, because a forked process would share the descriptor's.
  std::optional<off_t> readAt_;
  std::optional<char> firstByte_;
  std::uint64_t written_ = 0;
  std::string backlog_;
  pid_t backlogOwner_ = 0;
  bool impatient_ = false;
  bool isReading_ = false;
};

}  // namespace

std::optional<RegularFile> regularFileAt(const std::string& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 ? regularFileOf(status) : std::nullopt;
}

std::unique_ptr<Device> openFileDevice(const std::string& path, StreamMode mode,
                                       const DeviceOwner& owner) {
  if (path.find('\0') != std::string::npos) Device::fail(ENOENT);
  int flags = O_RDONLY;
  if (mode != StreamMode::Read) flags = O_WRONLY | O_CREAT;
  if (mode == StreamMode::Write) flags |= O_TRUNC;
  if (mode == StreamMode::Append) flags |= O_APPEND;
  int descriptor = -1;
  const auto tryToOpen = [&] {
    reserveStandardDescriptors();
    descriptor = ::open(path.c_str(), flags | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, 0666);
    if (descriptor >= 0) return true;
    const int failure = errno;
    const bool lacksReader = failure == ENXIO && isFifoAt(path);
    if (!lacksReader && !mayTryAgain(failure)) Device::fail(failure);
    return false;
  };
  // A task that runs ahead opens only regular files, and must not ask the waiter.
  if (!tryToOpen() && !owner.waiter.wait(Waiter::kNothing, tryToOpen)) throw WaitGivenUp{};
  auto device = std::make_unique<DescriptorDevice>(descriptor, true, owner);
  device->finishOpening(mode);
  return device;
}

std::unique_ptr<Device> adoptDescriptor(Descriptor descriptor, const DeviceOwner& owner) {
  auto device = std::make_unique<DescriptorDevice>(descriptor.number(), true, owner);
  descriptor.release();
  return device;
}

std::unique_ptr<Device> borrowDescriptor(int descriptor, const DeviceOwner& owner) {
  reserveStandardDescriptors();
  return std::make_unique<DescriptorDevice>(descriptor, false, owner);
}

}  // namespace orrery
