#include "builtins/io/stream_table.hpp"

#include <unistd.h>

#include <exception>
#include <utility>

namespace orrery {
namespace {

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
  keepingFailure([&] { output().put(bytes); });
}

void OpenStream::flush() {
  keepingFailure([&] { output().flush(); });
}

void OpenStream::close() {
  keepingFailure([&] { stream_->close(); });
}

StreamTable::StreamTable() {
  const Buffering buffering = ::isatty(STDOUT_FILENO) != 0 ? Buffering::Line : Buffering::Full;
  currentInput = &add(standardInputOn(borrowDescriptor(STDIN_FILENO)));
  currentOutput = &add(standardOutputOn(borrowDescriptor(STDOUT_FILENO), buffering));
  add(standardOutputOn(borrowDescriptor(STDERR_FILENO), Buffering::None)).tied = currentOutput;
  currentInput->tied = currentOutput;
  restoreStandardAliases();
}

StreamTable::~StreamTable() { flushAll(); }

void StreamTable::restoreStandardAliases() {
  aliases_.try_emplace("user_input", &standard(StandardStream::Input));
  aliases_.try_emplace("user_output", &standard(StandardStream::Output));
  aliases_.try_emplace("user_error", &standard(StandardStream::Error));
}

void StreamTable::redirectInput(ByteSource source) {
  standard(StandardStream::Input).stream_ = standardInputOn(sourceDevice(std::move(source)));
}

void StreamTable::redirectOutput(StandardStream which, ByteSink sink) {
  standard(which).flush();
  standard(which).stream_ = standardOutputOn(sinkDevice(std::move(sink)), Buffering::None);
}

std::optional<std::string> StreamTable::flushAll() {
  std::optional<std::string> report;
  for (const auto& [number, open] : streams_) {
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
  for (const auto& [alias, owner] : aliases_) {
    if (owner == &stream) return alias;
  }
  return "text";
}

OpenStream& StreamTable::add(std::unique_ptr<Stream> stream) {
  const std::int64_t number = nextNumber_++;
  return *(streams_[number] = std::make_unique<OpenStream>(number, std::move(stream)));
}

void StreamTable::setAlias(std::string_view alias, OpenStream& stream) {
  aliases_[std::string(alias)] = &stream;
}

void StreamTable::remove(OpenStream& stream) {
  std::erase_if(aliases_, [&](const auto& entry) { return entry.second == &stream; });
  restoreStandardAliases();
  if (currentInput == &stream) currentInput = find("user_input");
  if (currentOutput == &stream) currentOutput = find("user_output");
  streams_.erase(stream.number());
}

}  // namespace orrery
