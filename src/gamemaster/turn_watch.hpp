#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/game.hpp"

namespace kibitz {

// Works out from a relay's traffic alone whose turn it is, so that a game which stands still can
// be blamed on someone. It blames a player only while the two have moved strictly in turn.
class TurnWatch {
 public:
  // `first` is the player that BEGIN names first.
  void begin(std::optional<Seat> first);
  void player_said(Seat seat, const std::string& line);
  void master_broadcast(const std::string& line);
  // The master wrote to stderr.
  void master_noted(const std::string& line);

  // The last line from `seat` since the master's last broadcast.
  [[nodiscard]] const std::optional<std::string>& unanswered(Seat seat) const {
    return unanswered_[seat];
  }
  // Nothing if it cannot tell.
  [[nodiscard]] std::optional<Seat> to_blame() const;

 private:
  std::optional<Seat> expected_;
  std::array<std::optional<std::string>, 2> unanswered_;
  // The master has quoted that line on stderr, so it has read it and still waits.
  std::array<bool, 2> turned_down_{};
};

}  // namespace kibitz
