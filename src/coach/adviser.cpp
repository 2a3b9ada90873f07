#include "coach/adviser.hpp"

#include <algorithm>

#include "coach/game_json.hpp"
#include "coach/turns.hpp"

namespace kibitz {
namespace {

// One agent for all seats where the game allows it, else one for each.
class Advisers {
 public:
  Advisers(const Rules& rules, const Entrant& agent)
      : pooled_(rules.type().info().shared_control), seats_(rules.seats()) {
    for (int i = 0; i < (pooled_ ? 1 : seats_); ++i) players_.push_back(agent.make_player());
  }

  void follow(const Match& match, std::uint64_t seed) {
    for (const Seat seat : Seats::below(static_cast<int>(players_.size()))) {
      if (match.steps().empty()) {
        players_[seat]->begin(sight(match, seat), derive_seed(seed, seat));
      } else {
        players_[seat]->observe(sight(match, seat), match.steps().back());
      }
    }
  }

  std::vector<Advice> advise(const Match& match, Seat seat) {
    return players_[pooled_ ? 0 : seat]->advise(sight(match, seat), seat);
  }

 private:
  [[nodiscard]] Perspective sight(const Match& match, Seat seat) const {
    return {match, pooled_ ? Seats::below(seats_) : Seats::of(seat)};
  }

  bool pooled_;
  int seats_;
  std::vector<std::unique_ptr<Player>> players_;
};

// The value that the agent gave the move played. Failing that, and if no luck came between, the
// value of the position that it led to.
std::optional<double> played_value(const Record& record, const Match& end, const Opinion& opinion,
                                   const Opinion* next) {
  for (const Advice& choice : opinion.choices) {
    if (choice.line.front() == opinion.played) return choice.value;
  }
  const History& history = record.history;
  const Step& step = history.steps[opinion.step - 1];
  const std::uint32_t drawn =
      opinion.step > 1 ? history.steps[opinion.step - 2].draws_end : history.setup_draws;
  if (step.draws_end != drawn || step.seats.size() > 1) return {};
  if (opinion.step == history.steps.size() && end.over())
    return end.outcome().payoffs[opinion.seat];
  if (next == nullptr || next->step != opinion.step + 1 || !next->choices.front().value) return {};
  const double value = *next->choices.front().value;
  if (record.rules->type().info().cooperative || next->seat == opinion.seat) return value;
  return record.rules->seats() == 2 ? std::optional(1 - value) : std::nullopt;
}

// One move, with nothing to say of how it compares with others.
bool is_bare(const std::vector<Advice>& choices) {
  const Advice& best = choices.front();
  const auto same_value = [&](const Advice& other) { return other.value == best.value; };
  return best.line.size() == 1 &&
         (choices.size() == 1 || (best.value && std::ranges::all_of(choices, same_value)));
}

Advice followed_by(Advice lead, const Advice& rest) {
  lead.line.insert(lead.line.end(), rest.line.begin(), rest.line.end());
  lead.value = rest.value;
  lead.reason += (lead.reason.empty() || rest.reason.empty() ? "" : " ") + rest.reason;
  return lead;
}

Record first_steps(Record record, std::size_t count) {
  record.history = history_up_to(std::move(record.history), count);
  record.fault.reset();
  return record;
}

}  // namespace

std::vector<Opinion> ask_adviser(const Record& record, const Entrant& agent, std::uint64_t seed,
                                 const std::function<bool(const Match&, const Opinion&)>& wanted) {
  Advisers advisers(*record.rules, agent);
  std::vector<Opinion> all;
  // By step, from 1: whether it left all that was hidden as it was.
  std::vector<bool> quiet;
  const auto& may_take_back = record.rules->type().info().may_take_back;
  std::unique_ptr<Match> before;
  const std::unique_ptr<Match> end = replay_by_turns(record, [&](const Match& match, int turn) {
    const std::size_t done = match.steps().size();
    quiet.push_back(before && may_take_back(*before, match));
    if (may_take_back) before = match.clone();
    advisers.follow(match, seed);
    for (const Seat seat : match.to_act()) {
      Opinion opinion{done + 1, turn, seat};
      if (done < record.history.steps.size())
        opinion.played = record.history.steps[done].actions[seat];
      if (!wanted(match, opinion)) continue;
      opinion.choices = advisers.advise(match, seat);
      all.push_back(std::move(opinion));
    }
  });
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::optional<double> best = all[i].choices.front().value;
    if (!best || !all[i].played) continue;
    const Opinion* next = i + 1 < all.size() ? &all[i + 1] : nullptr;
    auto played = played_value(record, *end, all[i], next);
    // A chance that is still there at the next decision has not been missed yet.
    if (next != nullptr && next->step == all[i].step + 1 && quiet[all[i].step] &&
        (record.rules->type().info().shared_control || next->seat == all[i].seat)) {
      played = std::max(played, next->choices.front().value);
    }
    if (played) all[i].cost = std::max(0.0, *best - *played);
  }
  return all;
}

Opinion opinion_at(const Record& record, const Entrant& agent, std::uint64_t seed, Opinion place) {
  const GameInfo& info = record.rules->type().info();
  Advisers advisers(*record.rules, agent);
  const std::unique_ptr<Match> match = replay(
      first_steps(record, place.step - 1), [&](const Match& now) { advisers.follow(now, seed); });
  Advice lead;
  std::vector<Advice> choices = advisers.advise(*match, place.seat);
  while (info.shared_control && info.may_take_back && is_bare(choices)) {
    const Action move = choices.front().line.front();
    if (!match->accepts(match->to_act().first(), move)) break;
    const std::unique_ptr<Match> before = match->clone();
    match->apply(move);
    if (!info.may_take_back(*before, *match)) break;
    lead = followed_by(lead, choices.front());
    advisers.follow(*match, seed);
    choices = advisers.advise(*match, match->to_act().first());
  }
  for (const Advice& choice : choices) place.choices.push_back(followed_by(lead, choice));
  return place;
}

}  // namespace kibitz
