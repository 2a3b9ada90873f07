#include "server/rooms/table.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "core/extensions/interrupts.hpp"

namespace kibitz::server {

Table::Table(Record opening, std::uint64_t seed, std::span<const StoredMove> moves)
    : rules_(opening.rules), seed_(seed), settled_(opening.history.steps.size()) {
  std::vector<Draw>& draws = opening.history.draws;
  for (const StoredMove& move : moves)
    draws.insert(draws.end(), move.chance.begin(), move.chance.end());
  match_ = replay(
      opening,
      [&](const Match& match) {
        if (match.steps().empty()) first_turn_ = match.outcome().turns;
      },
      seed);
  for (const StoredMove& move : moves) {
    const std::optional<Action> action = rules_->parse_move(move.move);
    if (!action || move.step != steps() || !waiting().contains(move.seat)) {
      throw InputError(fmt::format("step {} does not follow the rules", move.step + 1));
    }
    choose(move.seat, *action);
  }
}

Record Table::record() const {
  return {rules_, std::vector<std::string>(rules_->seats()), match_->history(), fault_};
}

std::optional<Result> Table::result() const {
  return result_of({.rules = rules_, .players = {}, .history = {}, .fault = fault_}, *match_);
}

Seats Table::waiting() const { return fault_ ? Seats() : match_->to_act() - chosen_; }

Action Table::legal_move(Seat seat, std::string_view text) const {
  const std::optional<Action> parsed = rules_->parse_move(text);
  const std::span<const Action> legal = match_->legal(seat);
  if (parsed && std::ranges::find(legal, *parsed) != legal.end()) return *parsed;
  throw InputError(in_quotes(text) + " is not a legal move here");
}

StoredMove Table::choose(Seat seat, Action action) {
  StoredMove move{.step = steps(), .seat = seat, .move = rules_->move_text(action)};
  chosen_.insert(seat);
  choices_[seat] = action;
  if (waiting().any()) return move;

  const auto& may_take_back = rules_->type().info().may_take_back;
  const std::unique_ptr<Match> before = may_take_back ? match_->clone() : nullptr;
  const std::size_t drawn = match_->draws_made();
  last_step_turn_ = match_->outcome().turns - first_turn_ + 1;
  chosen_ = {};
  match_->apply(choices_);
  if (!before || !may_take_back(*before, *match_)) settled_ = steps();
  if (match_->draws_made() > drawn) {
    const std::vector<Draw> draws = match_->history().draws;
    move.chance.assign(draws.begin() + static_cast<std::ptrdiff_t>(drawn), draws.end());
  }
  return move;
}

bool Table::would_show(Seat seat, Action action) const {
  if (match_->to_act() != Seats::of(seat)) return true;
  const std::unique_ptr<Match> next = match_->clone();
  next->apply(action);
  return !next->last_events({}).empty();
}

bool Table::is_pass(const Step& step) const {
  const auto* interrupts = rules_->type().extension<Interrupts>();
  return interrupts != nullptr && step.seats.size() == 1 &&
         interrupts->is_pass(step.actions[step.seats.first()]);
}

std::optional<Action> Table::pass_for(Seat seat) const {
  const auto* interrupts = rules_->type().extension<Interrupts>();
  return interrupts != nullptr ? interrupts->pass_for(*match_, seat) : std::nullopt;
}

std::optional<std::size_t> Table::undo_point(Seats seats, Seats agents) const {
  if (waiting().empty()) return {};
  bool answered = false;
  for (std::size_t number = steps(); number > settled_; --number) {
    const Step& step = match_->steps()[number - 1];
    const bool passed = is_pass(step);
    if ((step.seats & seats).any()) {
      return answered && passed ? std::nullopt : std::optional(number - 1);
    }
    if (!passed && (step.seats - agents).any()) return {};
    answered |= !passed;
  }
  return {};
}

bool Table::may_undo_action(Seats seats, Seats agents) const {
  for (std::size_t number = steps(); number > settled_; --number) {
    const Step& step = match_->steps()[number - 1];
    if (is_pass(step)) continue;
    if ((step.seats & seats).any()) return true;
    if ((step.seats - agents).any()) break;
  }
  return false;
}

void Table::go_back(std::size_t steps) {
  Record earlier = record();
  earlier.history = history_up_to(std::move(earlier.history), steps);
  match_ = replay(earlier, {}, seed_);
  chosen_ = {};
}

Seats Table::view_seats(Seats viewers) const {
  return waiting().empty() ? Seats::below(rules_->seats()) : viewers;
}

Json Table::position(Viewer viewer) const {
  Json position = bare_position(viewer.seats, {});
  position["view"] = view_for(*match_, {view_seats(viewer.seats), viewer.text});
  return position;
}

Json Table::bare_position(Seats viewers, Seats agents) const {
  const bool over = waiting().empty();
  const bool may_undo = undo_point(viewers, agents).has_value();
  Json position = {{"step", steps()},
                   {"seats", seats_json(viewers)},
                   {"view", nullptr},
                   {"to_act", seats_json(over ? Seats() : match_->to_act())},
                   {"waiting", seats_json(waiting())},
                   {"legal", Json::object()},
                   {"committed", Json::object()},
                   {"may_undo", may_undo},
                   {"only_passed", may_undo && !may_undo_action(viewers, agents)},
                   {"result", result_json(result())}};
  for (const Seat seat : waiting() & viewers) {
    Json& moves = position["legal"][std::to_string(seat)];
    for (const Action action : match_->legal(seat)) moves.push_back(rules_->move_text(action));
  }
  for (const Seat seat : over ? Seats() : chosen_& viewers) {
    position["committed"][std::to_string(seat)] = rules_->move_text(choices_[seat]);
  }
  return position;
}

Json Table::last_entry(Seats viewers) const {
  return entry_json(*match_, last_step_turn_, viewers);
}

Json Table::log(Seats viewers) const { return log_json(record(), viewers); }

}  // namespace kibitz::server
