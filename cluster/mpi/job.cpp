#include "cluster/mpi/job.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <stdexcept>
#include <thread>

#include "parser/text_hash.hpp"

// The linker puts these at the two ends of the program's instructions.
extern "C" const char __executable_start, etext;  // NOLINT(bugprone-reserved-identifier)

namespace orrery::cluster {
namespace {

/// MPI counts bytes in an int.
constexpr std::size_t kLongestPart = std::size_t{1} << 30;
/// How long the home waits for the other ranks to end.
constexpr std::chrono::seconds kPatienceAtEnd{2};

bool isDone(MPI_Request& request) {
  int done = 0;
  MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  return done != 0;
}

/// Ranks send each other compiled code, and structures as their bytes.
bool isOneBuild() {
  const std::uint64_t own =
      hashOfText({&__executable_start, static_cast<std::size_t>(&etext - &__executable_start)});
  std::array<std::uint64_t, 2> highest{own, ~own};
  MPI_Allreduce(MPI_IN_PLACE, highest.data(), 2, MPI_UINT64_T, MPI_MAX, MPI_COMM_WORLD);
  return highest[0] == ~highest[1];
}

}  // namespace

Job::Job() {
  int granted = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &granted);
  int number = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &number);
  rank_ = static_cast<unsigned>(number);
  MPI_Comm_size(MPI_COMM_WORLD, &number);
  size_ = static_cast<unsigned>(number);
  parts_.resize(size_);
  if (granted < MPI_THREAD_SERIALIZED) throw std::runtime_error("this MPI does not allow threads");
  if (!isOneBuild()) {
    throw std::runtime_error(
        "the ranks run different builds of orrery-mpi; copy one to every machine");
  }
}

void Job::send(unsigned to, Tag tag, std::string bytes) {
  for (; bytes.size() > kLongestPart; bytes.erase(0, kLongestPart)) {
    send(to, kPart, bytes.substr(0, kLongestPart));
  }
  Transfer& transfer = outgoing_.emplace_back(Transfer{to, tag, std::move(bytes)});
  MPI_Isend(transfer.bytes.data(), static_cast<int>(transfer.bytes.size()), MPI_BYTE,
            static_cast<int>(to), tag, MPI_COMM_WORLD, &transfer.request);
}

void Job::beginReceiving() {
  // A probe that finds nothing may itself have brought a message in.
  for (int misses = 0; misses < 2;) {
    int found = 0;
    MPI_Message message = nullptr;
    MPI_Status status;
    MPI_Improbe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, &message, &status);
    if (found == 0) {
      ++misses;
      continue;
    }
    int count = 0;
    MPI_Get_count(&status, MPI_BYTE, &count);
    Transfer& transfer = incoming_.emplace_back(Transfer{static_cast<unsigned>(status.MPI_SOURCE),
                                                         static_cast<Tag>(status.MPI_TAG),
                                                         std::string(count, '\0')});
    MPI_Imrecv(transfer.bytes.data(), count, MPI_BYTE, &message, &transfer.request);
  }
}

// A sender that stalls half-way holds up only its own later messages.
std::optional<Network::Message> Job::receive() {
  outgoing_.remove_if([](Transfer& transfer) { return isDone(transfer.request); });
  beginReceiving();
  std::vector<unsigned> unfinished;
  for (auto next = incoming_.begin(); next != incoming_.end();) {
    const auto each = next++;
    const unsigned from = each->peer;
    if (std::ranges::count(unfinished, from) != 0 || !isDone(each->request)) {
      unfinished.push_back(from);
      continue;
    }
    const Tag tag = each->tag;
    parts_[from] = parts_[from].empty() ? std::move(each->bytes) : parts_[from] + each->bytes;
    incoming_.erase(each);
    if (tag == kEnd) ++ends_;
    if (tag == kMessage) return Message{from, std::exchange(parts_[from], {})};
  }
  return {};
}

// Each guest answers the home's end with its own. MPI_Finalize would wait for ever for one that is
// stopped, so then the job is aborted, with the status that it would have had.
int Job::end(int status) {
  const auto deadline = std::chrono::steady_clock::now() + kPatienceAtEnd;
  for (unsigned peer = rank_ == 0 ? 1 : 0; peer < (rank_ == 0 ? size_ : 1); ++peer)
    send(peer, kEnd, {});
  while (rank_ == 0 && ends_ + 1 < size_) {
    if (receive()) continue;
    if (std::chrono::steady_clock::now() > deadline) {
      std::fprintf(stderr,
                   "orrery: %u of the ranks did not answer at the end, and will be killed\n",
                   size_ - 1 - ends_);
      MPI_Abort(MPI_COMM_WORLD, status);
    }
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  MPI_Finalize();
  return status;
}

}  // namespace orrery::cluster
