// The one place that calls MPI.
#pragma once

#include <mpi.h>

#include <deque>
#include <list>
#include <vector>

#include "cluster/running/network.hpp"

namespace orrery::cluster {

/// This process, as one rank of an MPI job. There can be only one, and only once.
class Job final : public Network {
 public:
  /// Throws std::runtime_error if the ranks are not all one build.
  Job();

  unsigned rank() const { return rank_; }
  unsigned size() const override { return size_; }

  /// Leaves the job, which the home thereby ends, and gives the status to exit with. It does not
  /// wait long for a rank that has stalled.
  int end(int status);

  void send(unsigned to, std::string bytes) override { send(to, kMessage, std::move(bytes)); }
  std::optional<Message> receive() override;
  bool isBusy() const override { return !outgoing_.empty() || !incoming_.empty(); }
  bool isClosed() const override { return ends_ != 0; }

 private:
  /// A long message is cut into parts, and an end.
  enum Tag : std::uint8_t { kMessage, kPart, kEnd };
  struct Transfer {
    unsigned peer;
    Tag tag;
    std::string bytes;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  void send(unsigned to, Tag tag, std::string bytes);
  void beginReceiving();

  unsigned rank_ = 0;
  unsigned size_ = 1;
  std::list<Transfer> outgoing_;
  /// In the order in which they were matched.
  std::list<Transfer> incoming_;
  /// By sender: the parts of the message that is on its way.
  std::vector<std::string> parts_;
  /// The ranks that have said that they are ending.
  unsigned ends_ = 0;
};

}  // namespace orrery::cluster
