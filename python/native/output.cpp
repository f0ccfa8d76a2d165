#include "python/native/output.hpp"

#include <chrono>
#include <utility>

#include "python/native/gil.hpp"

namespace orrery::python {
namespace {

constexpr std::size_t kWorthDelivering = 64 << 10;
constexpr std::size_t kFull = 8 << 20;
/// The thread that makes room may be waiting for this worker.
constexpr std::chrono::milliseconds kLongestWaitForRoom{100};

}  // namespace

bool Output::add(Stream stream, std::string_view text) {
  const std::scoped_lock lock(mutex_);
  if (pieces_.empty() || pieces_.back().stream != stream) pieces_.push_back({stream, {}});
  pieces_.back().text += text;
  return (bytes_ += text.size()) >= kWorthDelivering;
}

void Output::awaitRoom() {
  std::unique_lock lock(mutex_);
  emptied_.wait_for(lock, kLongestWaitForRoom, [this] { return bytes_ < kFull; });
}

std::vector<Output::Piece> Output::takeAll() {
  const std::scoped_lock lock(mutex_);
  bytes_ = 0;
  emptied_.notify_all();
  return std::exchange(pieces_, {});
}

void Output::deliver(Flush flush) {
  for (const auto& [stream, text] : takeAll()) {
    const auto file = py::reinterpret_borrow<py::object>(
        PySys_GetObject(stream == Stream::Out ? "stdout" : "stderr"));
    if (!file || file.is_none()) continue;
    const py::object decoded =
        checked(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
    callPython(file.attr("write"), py::make_tuple(decoded));
    if (flush == Flush::Yes && py::hasattr(file, "flush")) callPython(file.attr("flush"));
  }
}

}  // namespace orrery::python
