#include "gamemaster/relay_ruling.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/digest.hpp"
#include "base/text.hpp"
#include "bots/players/gm_protocol.hpp"

namespace kibitz {

void RelayRuling::count_turn(const std::string& line) {
  ++result_.turns;
  play_ += line + '\n';
}

void RelayRuling::take_verdict(const std::string& line, const RelayNames& names) {
  declared_ = true;
  const auto verdict = read_final_line(line);
  const auto winner = verdict ? names.player(verdict->winner) : std::nullopt;
  const std::vector<std::string> words = split(normal_name(line), '_');
  result_.winner = winner ? std::optional<Seat>(*winner - 1) : std::nullopt;
  result_.draw = !verdict && std::ranges::any_of(words, [](const std::string& word) {
    return word == "draw" || word == "draws" || word == "tie" || word == "ties";
  });
  const bool understood = result_.winner || result_.draw;
  result_.problem = understood ? "" : "the master's verdict names no winner: " + in_quotes(line);
}

void RelayRuling::master_noted(const std::string& line) {
  if (auto noted = cause_noted_by_master(line)) noted_fault_ = {{}, std::move(*noted), line};
}

void RelayRuling::give_up(std::string problem) {
  if (!declared_) result_.problem = std::move(problem);
}

RelayResult RelayRuling::result() const {
  RelayResult result = result_;
  result.play_digest = digest(play_);
  if (declared_) {
    // An old master declares the sender of an invalid move the winner: the loser is not at fault.
    if (result.winner && noted_fault_ &&
        !noted_fault_->detail.starts_with(fmt::format("Invalid move: {} ", *result.winner + 1))) {
      result.fault = noted_fault_;
      result.fault->seats = Seats::of(1 - *result.winner);
    }
  } else if (fault_) {
    result.problem.clear();
    result.fault = fault_;
    if (fault_->seats.size() == 1) result.winner = 1 - fault_->seats.first();
  } else if (result.problem.empty()) {
    result.problem = "the master quit without declaring a result";
  }
  return result;
}

}  // namespace kibitz
