#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "coach/game_json.hpp"
#include "core/record.hpp"
#include "server/store/room_data.hpp"

namespace kibitz::server {

// A game in a room: the match, the choices that wait for another seat's, and what may be undone.
// All that visitors learn of an unfinished game comes from `position`, `last_entry` and `log`.
class Table {
 public:
  // Plays `moves` after the opening. Later luck comes from `seed`. Throws InputError.
  Table(Record opening, std::uint64_t seed, std::span<const StoredMove> moves);

  [[nodiscard]] const Match& match() const { return *match_; }
  [[nodiscard]] const std::shared_ptr<const Rules>& rules() const { return rules_; }
  [[nodiscard]] std::size_t steps() const { return match_->steps().size(); }
  [[nodiscard]] Record record() const;
  [[nodiscard]] std::optional<Result> result() const;
  // The seats that have yet to choose.
  [[nodiscard]] Seats waiting() const;

  // Throws InputError unless `text` is one of the moves that the seat is offered.
  [[nodiscard]] Action legal_move(Seat seat, std::string_view text) const;
  // For a waiting seat. The last one to choose makes the step. The times are left to the caller.
  StoredMove choose(Seat seat, Action action);
  // Whether anyone would see something happen.
  [[nodiscard]] bool would_show(Seat seat, Action action) const;
  void forfeit(Fault fault) { fault_ = std::move(fault); }

  // The number of steps before the latest move of `seats`, if nothing hidden has shown since.
  // Other seats' later moves go too, so they must be passes, or the answers of `agents` to a move
  // that was no pass.
  [[nodiscard]] std::optional<std::size_t> undo_point(Seats seats, Seats agents) const;
  // The move by which a waiting seat declines to step in, if that is all that it must decide.
  [[nodiscard]] std::optional<Action> pass_for(Seat seat) const;
  void go_back(std::size_t steps);

  // Position, LogEntry and a list of them, in protocol.ts, without the serial number.
  [[nodiscard]] Json position(Viewer viewer) const;
  // The same with null for its view, which is that of view_seats(viewers).
  [[nodiscard]] Json bare_position(Seats viewers, Seats agents) const;
  [[nodiscard]] Seats view_seats(Seats viewers) const;
  [[nodiscard]] Json last_entry(Seats viewers) const;
  [[nodiscard]] Json log(Seats viewers) const;

 private:
  [[nodiscard]] bool is_pass(const Step& step) const;
  // As undo_point, but for the latest move of `seats` that is no pass.
  [[nodiscard]] bool may_undo_action(Seats seats, Seats agents) const;

  std::shared_ptr<const Rules> rules_;
  std::uint64_t seed_;
  std::unique_ptr<Match> match_;
  std::optional<Fault> fault_;
  Seats chosen_;
  Joint choices_{};
  // This many steps can no longer be taken back.
  std::size_t settled_;
  int first_turn_ = 0;
  int last_step_turn_ = 0;
};

}  // namespace kibitz::server
