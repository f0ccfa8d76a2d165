// The processes of one job, and the messages between them. mpi/ implements it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace orrery {

/// One thread at a time uses it. No function waits for another rank.
class Network {
 public:
  struct Message {
    unsigned from;
    std::string bytes;
  };

  virtual ~Network() = default;

  virtual unsigned size() const = 0;
  virtual void send(unsigned to, std::string bytes) = 0;
  /// Those of one sender come in order. It also moves on what is being sent.
  virtual std::optional<Message> receive() = 0;
  /// Whether a message is part of the way in or out.
  virtual bool isBusy() const = 0;
  /// Whether the home has ended the job.
  virtual bool isClosed() const = 0;

  /// How many engines of the home have used it. They must do so one after another.
  std::uint64_t engines = 0;
};

namespace cluster {

/// For each rank but the home: works for it until the job ends.
void serveAsGuest(Network& network);

}  // namespace cluster
}  // namespace orrery
