#include "gamemaster/turn_watch.hpp"

#include "base/text.hpp"

namespace kibitz {

void TurnWatch::begin(std::optional<Seat> first) {
  *this = {};
  expected_ = first;
}

void TurnWatch::player_said(Seat seat, const std::string& line) {
  unanswered_[seat] = trim(line);
  turned_down_[seat] = false;
}

void TurnWatch::master_broadcast(const std::string& line) {
  if (expected_ && (unanswered_[0] || unanswered_[1])) {
    const Seat mover = *expected_;
    const Seat other = 1 - mover;
    const bool echoed = unanswered_[mover] == trim(line);
    const bool in_turn = echoed || (unanswered_[mover] && !unanswered_[other]);
    expected_ = in_turn ? std::optional(other) : std::nullopt;
  }
  unanswered_ = {};
  turned_down_ = {};
}

void TurnWatch::master_noted(const std::string& line) {
  for (const Seat seat : Seats::below(2)) {
    if (unanswered_[seat] && line.find(*unanswered_[seat]) != std::string::npos) {
      turned_down_[seat] = true;
    }
  }
}

std::optional<Seat> TurnWatch::to_blame() const {
  if (!expected_) return {};
  // A move without an answer may be the master's fault; one from the other side, our wrong guess.
  for (const Seat seat : Seats::below(2)) {
    if (unanswered_[seat] && !turned_down_[seat]) return {};
  }
  return expected_;
}

}  // namespace kibitz
