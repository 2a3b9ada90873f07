#include "gamemaster/relay_transcript.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace kibitz {

RelayTranscript::RelayTranscript(const RelayPlan& plan) : plan_(&plan) {
  print(fmt::format("Will start game run by: '{}'", plan.programs[0].text));
  for (const int id : {1, 2}) print(fmt::format("Player{}: '{}'", id, plan.programs[id].text));
}

void RelayTranscript::print(std::string_view line) {
  printed_ += line.size();
  plan_->transcript(printable(line));
}

void RelayTranscript::warn(std::string_view line) const { plan_->warning(printable(line)); }

void RelayTranscript::show_stdout(int id, bool to_all, std::string_view line) {
  print(fmt::format("{}:stdout{}: {}", id, to_all ? " all" : "", line));
}

std::vector<std::string> RelayTranscript::show_stderr(int id, Child& child) {
  Stderr& stream = streams_[id];
  const std::string bytes = child.take_stderr();
  stream.log.add(bytes);
  const std::size_t most = id == 0 ? 16 * kMaxLogBytes : 4 * kMaxLogBytes;
  if ((id != 0 && plan_->contest) || stream.shown > most) return {};
  stream.shown += bytes.size();
  stream.lines.add(bytes);
  if (child.ended()) stream.lines.finish();
  std::vector<std::string> lines;
  while (auto line = stream.lines.next()) {
    print(fmt::format("{}:stderr: {}", id, *line));
    lines.push_back(std::move(*line));
  }
  if (stream.shown > most) {
    print(fmt::format("Referee: the rest of the stderr of process {} is left out", id));
  }
  return lines;
}

bool RelayTranscript::too_long() const {
  constexpr std::size_t kMostBytes = std::size_t{64} << 20;
  return printed_ > kMostBytes;
}

}  // namespace kibitz
