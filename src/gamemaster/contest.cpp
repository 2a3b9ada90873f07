#include "bots/double_fault.hpp"
#include "gamemaster/relay.hpp"

namespace kibitz {

RelayResult play_under_master(const Program& master, const Bot& first, const Bot& second,
                              const Limits& limits) {
  RelayResult result;
  for (const Seat seat : Seats::below(2)) {
    const Bot& bot = seat == 0 ? first : second;
    if (bot.failure.empty()) continue;
    result.winner = result.fault ? std::nullopt : std::optional<Seat>(1 - seat);
    const Fault own{Seats::of(seat), cause::kBuild, bot.failure};
    result.fault = result.fault ? double_fault(*result.fault, own) : own;
    result.logs[seat] = bot.build_log;
  }
  if (result.fault) return result;
  std::string transcript;
  const auto keep = [&](std::string_view line) { transcript.append(line).push_back('\n'); };
  result = run_relay({{master, first.program, second.program}, limits, true, keep, keep});
  result.transcript = std::move(transcript);
  return result;
}

}  // namespace kibitz
