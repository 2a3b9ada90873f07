#include "audit/audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/json.hpp"

namespace kibitz {
namespace {

void demand(bool kept, const Match& match, std::string_view promise) {
  if (kept) return;
  throw BrokenGame(fmt::format("after {} steps: {}. The position:\n{}", match.steps().size(),
                               promise, match.view_text(Seats::below(match.rules().seats()))));
}

void audit_lists(const Match& match) {
  const Rules& rules = match.rules();
  demand((match.to_act() - Seats::below(rules.seats())).empty(), match,
         "to_act must name only seats below seats()");
  for (const Seat seat : match.to_act()) {
    const std::span<const Action> moves = match.legal(seat);
    const std::set distinct(moves.begin(), moves.end());
    demand(!moves.empty(), match, "legal must give a move to each seat that is to act");
    demand(distinct.size() == moves.size(), match,
           "legal must list no move twice; it starts by clearing its list");
    demand(*distinct.rbegin() < rules.action_count(), match,
           "legal must give only numbers below action_count()");
  }
}

Joint random_joint(const Match& match, Rng& rng) {
  Joint joint{};
  for (const Seat seat : match.to_act()) joint[seat] = rng.pick(match.legal(seat));
  return joint;
}

void audit_moves(const Match& match, Rng& rng) {
  // A few at each step reach every kind of move over a game, and keep the audit quick.
  constexpr int kTried = 4;
  for (int i = 0; i < kTried; ++i) {
    const Joint joint = random_joint(match, rng);
    const auto world = match.sample(match.to_act(), rng);
    for (const Seat seat : match.to_act()) {
      const std::string text = match.rules().move_text(joint[seat]);
      demand(match.rules().parse_move(text) == joint[seat], match,
             fmt::format(R"(move_text must give each move its own text, unlike "{}")", text));
      demand(world->accepts(seat, joint[seat]), match,
             fmt::format(R"(sample must give a world in which "{}" is legal too)", text));
    }
    world->apply(joint);
  }
}

void audit_sample(const Match& match, Seats seats, Rng& rng) {
  const auto world = match.sample(seats, rng);
  demand(world->view_json(seats) == match.view_json(seats) &&
             world->view_text(seats) == match.view_text(seats),
         match, "sample must give a world with the same view");
  demand(world->to_act() == match.to_act(), match,
         "sample must give a world with the same seats to act");
  for (const Seat seat : seats) {
    demand(std::ranges::equal(world->legal(seat), match.legal(seat)), match,
           "sample must give a world in which the viewer has the same moves");
  }
}

void audit_position(const Match& match, Rng& rng) {
  audit_lists(match);
  const auto viewer = static_cast<Seat>(rng.below(match.rules().seats() + 1));
  const Seats seats = viewer < match.rules().seats() ? Seats::of(viewer) : Seats();
  audit_sample(match, seats, rng);
  if (!match.over()) audit_moves(match, rng);
  const Json events = match.last_events(seats);
  const auto told = [](const Json& event) {
    return event.contains("kind") && event.contains("text");
  };
  demand(events.is_array() && std::ranges::all_of(events, told), match,
         R"(events must give a list of objects, each with a "kind" and a "text")");
  demand(match.outcome().ending.empty() != match.over(), match,
         "outcome must give an ending when the game is over, and only then");
}

void audit_outcome(const Match& match) {
  const GameInfo& info = match.rules().type().info();
  const Outcome outcome = match.outcome();
  std::size_t measures = 0;
  for (const Measure& measure : info.measures) {
    measures += measure.by_seat ? match.rules().seats() : 1;
  }
  demand(outcome.measures.size() == measures, match,
         fmt::format("outcome must give the {} values of GameInfo::measures", measures));
  for (const double payoff : outcome.payoffs) {
    demand(payoff >= 0 && payoff <= 1, match, "payoff must be from 0 to 1");
    demand(!info.cooperative || payoff == outcome.payoffs[0], match,
           "payoff must be the same for all seats of a cooperative game");
  }
}

}  // namespace

void audit_record(const Catalog& catalog, const Record& record, Rng& rng) {
  try {
    const auto end = replay(record, [&](const Match& match) { audit_position(match, rng); });
    demand(end->over(), *end, "the same moves and draws must end the game again");
    audit_outcome(*end);
    const Record copy = read_record(catalog, write_record(record));
    demand(copy.history == record.history && copy.rules->identity() == record.rules->identity() &&
               replay(copy)->outcome() == end->outcome(),
           *end, "a record must give the same game when it is read back");
  } catch (const InputError& error) {
    throw BrokenGame(
        fmt::format("a game must replay, so it takes all luck from Chance: {}", error.what()));
  }
}

void audit_random_game(const Catalog& catalog, const Rules& rules, std::uint64_t seed) {
  constexpr std::size_t kMostSteps = 100'000;
  Rng rng(seed);
  const std::unique_ptr<Match> match = rules.start(rng.next());
  while (!match->over()) {
    audit_lists(*match);
    demand(match->steps().size() < kMostSteps, *match, "random play must end the game");
    match->apply(random_joint(*match, rng));
  }
  const std::vector<std::string> players(rules.seats(), "random");
  audit_record(catalog, {rules.shared_from_this(), players, match->history()}, rng);
}

}  // namespace kibitz
