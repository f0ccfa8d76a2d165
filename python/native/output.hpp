// What a program prints, on its way to sys.stdout and sys.stderr.
//
// Any worker adds to it without the GIL. The thread that asked for the answer hands it to Python in
// large pieces, so a stream is written by the thread that redirected it.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <string>
#include <vector>

namespace orrery::python {

class Output {
 public:
  enum class Stream : std::uint8_t { Out, Errors };
  enum class Flush : bool { No, Yes };

  /// Returns whether there is now enough to be worth delivering.
  bool add(Stream stream, std::string_view text);
  /// Slows a worker down while far more is waiting than the reader takes.
  void awaitRoom();

  bool isEmpty() const { return bytes_ == 0; }
  /// Needs the GIL, and throws what the streams raise.
  void deliver(Flush flush);

 private:
  struct Piece {
    Stream stream;
    std::string text;
  };

  std::vector<Piece> takeAll();

  std::mutex mutex_;
  std::condition_variable emptied_;
  std::vector<Piece> pieces_;
  std::atomic<std::size_t> bytes_{0};
};

}  // namespace orrery::python
