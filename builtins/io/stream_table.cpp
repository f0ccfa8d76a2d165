#include "builtins/io/stream_table.hpp"

#include <unistd.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "builtins/io/io.hpp"

namespace orrery {
namespace {

/// Roughly, of the objects that make a stream and name it.
constexpr std::size_t kStreamBytes = 1024;
constexpr std::size_t kAliasBytes = 160;
constexpr std::size_t kLargeTree = std::size_t{1} << 20;

std::unique_ptr<Stream> standardInputOn(std::unique_ptr<Device> device) {
  StreamOptions options;
  options.eofAction = EofAction::Reset;
  return std::make_unique<InputStream>(std::move(device), options);
}

std::unique_ptr<Stream> standardOutputOn(std::unique_ptr<Device> device, Buffering buffering) {
  StreamOptions options;
  options.mode = StreamMode::Append;
  options.eofAction = EofAction::Reset;
  options.buffering = buffering;
  return std::make_unique<OutputStream>(std::move(device), options);
}

}  // namespace

OpenStream::OpenStream(std::unique_ptr<Stream> stream, std::int64_t number)
    : interactive(stream->isInput() && !stream->device().isSeekable()),
      number_(number),
      stream_(std::move(stream)) {
  if (stream_->isInput()) return;
  if (const auto file = stream_->device().regularFile()) writtenFile_ = file->identity;
}

OpenStream::TermReader& OpenStream::termReader() {
  if (!termReader_) termReader_ = std::make_unique<TermReader>();
  return *termReader_;
}

void OpenStream::publish(PrologSystem& prolog, StreamRole role) {
  prolog.io().streams.assign(*this, role);
}

std::size_t OpenStream::bytes() const {
  return kStreamBytes + aliasBytes_ + stream_->bufferBytes() +
         (termReader_ ? termReader_->reader.tree().capacityInBytes() : 0) +
         (captured ? captured->size() : stream_->device().bytesInMemory());
}

void OpenStream::recharge() {
  if (charge_) charge_->set(bytes());
}

void OpenStream::finishReading() {
  if (termReader_ && termReader_->reader.tree().capacityInBytes() > kLargeTree) termReader_.reset();
  recharge();
}

template <typename Action>
void OpenStream::keepingFailure(Action action) {
  try {
    action();
  } catch (const std::exception& problem) {
    failure_ = problem.what();
  }
}

void OpenStream::deliver(std::string_view bytes) {
  if (tied != nullptr) tied->flush();
  keepingFailure([&] {
    if (captured && !hasRoom(bytes.size())) throw std::bad_alloc();
    output().put(bytes);
    if (tied == nullptr && !captured && !failure_) output().allowQuickPuts();
  });
  recharge();
}

void OpenStream::flush() {
  keepingFailure([&] { output().flush(); });
}

void OpenStream::beginTrial() {
  if (std::exchange(onTrial_, true)) return;
  if (tied != nullptr) tied->beginTrial();
  failedBeforeTrial_ = hasFailed();
  keepingFailure([&] { output().mark(); });
}

void OpenStream::endTrial(bool undo) {
  if (!std::exchange(onTrial_, false)) return;
  if (tied != nullptr) tied->endTrial(undo);
  if (!undo) return output().unmark();
  output().rewind();
  if (!failedBeforeTrial_) failure_.reset();
}

void OpenStream::close() {
  keepingFailure([&] { stream_->close(); });
}

StreamTable::StreamTable(Waiter waiter, Budget& storage)
    : devices{std::move(waiter)}, storage_(storage) {
  const Buffering buffering = ::isatty(STDOUT_FILENO) != 0 ? Buffering::Line : Buffering::Full;
  const auto open = [this](std::unique_ptr<Stream> stream) {
    return &add(std::make_shared<OpenStream>(std::move(stream)));
  };
  currentInput_ = open(standardInputOn(borrowDescriptor(STDIN_FILENO, devices)));
  currentOutput_ = open(standardOutputOn(borrowDescriptor(STDOUT_FILENO, devices), buffering));
  open(standardOutputOn(borrowDescriptor(STDERR_FILENO, devices), Buffering::None))->tied =
      currentOutput_;
  currentInput_->tied = currentOutput_;
  restoreStandardAliases();
}

StreamTable::~StreamTable() {
  for (OpenStream* open : inOrder_) open->close();
}

void StreamTable::restoreStandardAliases() {
  const auto restore = [this](std::string_view alias, StandardStream which) {
    if (find(alias) == nullptr) setAlias(alias, standard(which));
  };
  restore("user_input", StandardStream::Input);
  restore("user_output", StandardStream::Output);
  restore("user_error", StandardStream::Error);
}

void StreamTable::redirectInput(ByteSource source) {
  // A source that was waiting has no other way to say that it has given up.
  const auto read = [this, source = std::move(source)](std::span<char> buffer) {
    const std::size_t count = source(buffer);
    if (count == 0) devices.waiter.throwIfGivenUp();
    return count;
  };
  standard(StandardStream::Input).stream_ = standardInputOn(sourceDevice(read));
}

void StreamTable::redirectOutput(StandardStream which, ByteSink sink) {
  standard(which).flush();
  standard(which).stream_ = standardOutputOn(sinkDevice(std::move(sink)), Buffering::None);
}

std::optional<std::string> StreamTable::flushAll() {
  std::optional<std::string> report;
  for (OpenStream* open : inOrder_) {
    if (open->stream().isInput()) continue;
    open->flush();
    if (const auto failure = open->takeFailure(); failure && !report) {
      report = "cannot write to " + describe(*open) + ": " + *failure;
    }
  }
  return report;
}

OpenStream& StreamTable::standard(StandardStream which) const {
  return *streams_.at(static_cast<std::int64_t>(which));
}

OpenStream* StreamTable::find(std::int64_t number) const {
  const auto found = streams_.find(number);
  return found == streams_.end() ? nullptr : found->second.get();
}

OpenStream* StreamTable::find(std::string_view alias) const {
  const auto found = aliases_.find(alias);
  return found == aliases_.end() ? nullptr : found->second;
}

std::string StreamTable::describe(const OpenStream& stream) const {
  if (const std::string& file = stream.stream().options().fileName; !file.empty()) return file;
  return stream.aliases_.empty() ? "text" : *stream.aliases_.begin();
}

bool StreamTable::isWriting(FileIdentity file) const {
  return std::ranges::any_of(writingFiles_,
                             [&](const OpenStream* open) { return open->writtenFile_ == file; });
}

OpenStream& StreamTable::add(std::shared_ptr<OpenStream> stream) {
  stream->number_ = nextNumber_++;
  assign(*stream, StreamRole::Open);
  return *stream;
}

void StreamTable::assign(OpenStream& stream, StreamRole role) {
  switch (role) {
    case StreamRole::Open:
      streams_[stream.number()] = stream.shared_from_this();
      stream.placeInTable_ = inOrder_.insert(inOrder_.end(), &stream);
      if (stream.writtenFile_) writingFiles_.push_back(&stream);
      stream.charge_.emplace(storage_).set(stream.bytes());
      // The stream may now outlive the path that numbered it, and then be closed from any other.
      ++generation;
      break;
    case StreamRole::CurrentInput: currentInput_ = &stream; break;
    case StreamRole::CurrentOutput: currentOutput_ = &stream; break;
  }
}

void StreamTable::setAlias(std::string_view alias, OpenStream& stream) {
  const std::string name(alias);
  const std::size_t bytes = kAliasBytes + 2 * name.size();
  if (OpenStream* earlier = std::exchange(aliases_[name], &stream)) {
    earlier->aliases_.erase(name);
    earlier->aliasBytes_ -= bytes;
    earlier->recharge();
  }
  stream.aliases_.insert(name);
  stream.aliasBytes_ += bytes;
  stream.recharge();
}

void StreamTable::clear() {
  aliases_.clear();
  inOrder_.clear();
  writingFiles_.clear();
  streams_.clear();
}

void StreamTable::remove(OpenStream& stream) {
  for (const std::string& alias : std::exchange(stream.aliases_, {})) aliases_.erase(alias);
  restoreStandardAliases();
  if (currentInput_ == &stream) currentInput_ = find("user_input");
  if (currentOutput_ == &stream) currentOutput_ = find("user_output");
  stream.charge_.reset();
  inOrder_.erase(stream.placeInTable_);
  if (stream.writtenFile_) std::erase(writingFiles_, &stream);
  streams_.erase(stream.number());
}

}  // namespace orrery
