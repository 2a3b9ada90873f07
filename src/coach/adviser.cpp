#include "coach/adviser.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/extensions/coaching.hpp"

namespace kibitz {
namespace {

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

}  // namespace

Adviser::Adviser(const Record& record, const Entrant& agent, std::uint64_t seed)
    : record_(&record),
      pooled_(record.rules->type().info().shared_control),
      match_(record.rules->start(0, {.draws = record.history.draws})) {
  for (const Seat seat : Seats::below(pooled_ ? 1 : record.rules->seats())) {
    players_.push_back(agent.make_player());
    players_.back()->begin(sight(seat), derive_seed(seed, seat));
  }
}

Perspective Adviser::sight(Seat seat) const {
  return {*match_, pooled_ ? Seats::below(record_->rules->seats()) : Seats::of(seat)};
}

void Adviser::apply(const Joint& joint) {
  match_->apply(joint);
  for (const Seat seat : Seats::below(static_cast<int>(players_.size())))
    players_[seat]->observe(sight(seat), match_->steps().back());
}

void Adviser::play(Action move) {
  Joint joint{};
  joint.fill(move);
  apply(joint);
}

std::vector<Advice> Adviser::ask(std::size_t steps, Seat seat) {
  while (match_->steps().size() < steps)
    apply(record_->history.steps[match_->steps().size()].actions);
  return players_[pooled_ ? 0 : seat]->advise(sight(seat), seat);
}

Opinion opinion_at(const Record& record, const Entrant& agent, std::uint64_t seed, Opinion place) {
  const GameInfo& info = record.rules->type().info();
  Adviser adviser(record, agent, seed);
  const Match& match = adviser.match();
  Advice lead;
  std::vector<Advice> choices = adviser.ask(place.step - 1, place.seat);
  while (info.shared_control && info.may_take_back && is_bare(choices)) {
    const Action move = choices.front().line.front();
    if (!match.accepts(match.to_act().first(), move)) break;
    const std::unique_ptr<Match> before = imagined(match, match.to_act());
    const std::unique_ptr<Match> after = before->clone();
    after->apply(move);
    if (!info.may_take_back(*before, *after)) break;
    lead = followed_by(lead, choices.front());
    adviser.play(move);
    choices = adviser.ask(0, match.to_act().first());
  }
  for (const Advice& choice : choices) place.choices.push_back(followed_by(lead, choice));
  return place;
}

std::vector<Advice> planned_choices(const Match& match, Seats seats) {
  const TurnAdviser& adviser = *match.rules().type().extension<TurnAdviser>();
  const std::unique_ptr<Match> world = imagined(match, seats);
  std::vector<Advice> choices;
  for (const TurnPlan& plan : adviser.plans(*world, {seats})) {
    choices.push_back({adviser.moves_of(*world, plan), plan.value,
                       fmt::format("{}", fmt::join(plan.facts, " "))});
  }
  return choices;
}

std::unique_ptr<Match> imagined(const Match& match, Seats seats) {
  Rng rng(0);
  return match.sample(seats, rng);
}

}  // namespace kibitz
