#include "people/design/teammate.hpp"

#include <fmt/format.h>

#include <chrono>
#include <deque>

#include "base/error.hpp"
#include "base/text.hpp"
#include "people/design/study.hpp"
#include "server/agents/seated_agent.hpp"

namespace kibitz::people {
namespace {

class Teammate final : public server::Speaker {
 public:
  Teammate(const Entrant& agent, const Voice* voice, Seat person)
      : make_(agent.make_player), player_(make_()), voice_(voice), person_(person) {}

  void begin(const Perspective& game, std::uint64_t seed) override {
    seed_ = seed;
    promised_.clear();
    player_->begin(game, seed);
  }

  void observe(const Perspective& game, const Step& step) override {
    player_->observe(game, step);
    if (promised_.empty()) return;
    if (!step.seats.contains(promiser_)) {
      if (!game.last_events().empty()) promised_.clear();
    } else if (step.actions[promiser_] == promised_.front()) {
      promised_.pop_front();
    } else {
      promised_.clear();
    }
  }

  Action act(const Perspective& game, Seat seat) override { return player_->act(game, seat); }
  void end(const Perspective& game, const Outcome& outcome) override {
    player_->end(game, outcome);
  }

  Advice speak(const Perspective& game, Seat seat, const Match& world) override {
    if (voice_ == nullptr) return {.line = {act(game, seat)}};
    if (seat == promiser_ && !promised_.empty() && world.accepts(seat, promised_.front())) {
      return {.line = {promised_.front()}};
    }
    std::vector<Action> planned;
    if (!voice_->carry_turn_on(*world.clone(), seat)) {
      planned = {act(game, seat)};
    } else if (const std::vector<Advice> advice = player_->advise(game, seat); !advice.empty()) {
      planned = advice[0].line;
    }
    if (planned.empty() || !world.accepts(seat, planned[0])) return {.line = planned};
    const std::vector<Action> turn = whole_turn(world, game.seats(), planned);
    promiser_ = seat;
    promised_.assign(turn.begin(), turn.end());
    return {.line = {turn[0]}, .reason = voice_->intention(world, turn, person_)};
  }

 private:
  // The planned moves up to the end of the turn, or to the first that shows a hidden card. Where
  // they run out sooner, as for an agent that gives one move at a time, a twin of it goes on.
  std::vector<Action> whole_turn(const Match& start, Seats seats, std::span<const Action> planned) {
    const auto& shows_nothing = start.rules().type().info().may_take_back;
    const Seat seat = start.to_act().first();
    const std::unique_ptr<Match> world = start.clone();
    const Perspective imagined(*world, seats);
    std::unique_ptr<Player> twin;
    std::size_t heard = 0;
    const auto ask_twin = [&] {
      if (!twin) {
        twin = make_();
        twin->begin(imagined, seed_);
        heard = world->steps().size();
      }
      while (heard < world->steps().size()) twin->observe(imagined, world->steps()[heard++]);
      return twin->act(imagined, seat);
    };
    std::vector<Action> turn;
    try {
      do {
        const Action next = turn.size() < planned.size() ? planned[turn.size()] : ask_twin();
        if (!world->accepts(seat, next)) break;
        turn.push_back(next);
        world->apply(next);
      } while (shows_nothing(start, *world) && voice_->carry_turn_on(*world, seat));
    } catch (const Forfeit&) {
      return turn;  // An outside program may be unable to start in mid-game.
    }
    return turn;
  }

  std::function<std::unique_ptr<Player>()> make_;
  std::unique_ptr<Player> player_;
  const Voice* voice_;
  Seat person_;
  std::uint64_t seed_ = 0;
  Seat promiser_ = 0;
  std::deque<Action> promised_;
};

// The longest that a condition's agent takes over its first few moves, beside a random partner.
Milliseconds longest_thought(const Study& study, std::size_t condition) {
  constexpr int kMoves = 8;
  const Rules& rules = *study.rules[0];
  const Seats seats = Seats::of(study.design.seat == 0 ? 1 : 0);
  const std::unique_ptr<Match> match = rules.start(1);
  server::SeatedAgent seated(study.teammates[condition][0], seats, *match, {1, 1}, nullptr);
  Rng rng(1);
  Milliseconds longest{0};
  for (int moves = 0; moves < kMoves && longest <= study.design.pace && !match->over();) {
    Joint joint{};
    for (const Seat seat : match->to_act() - seats) joint[seat] = rng.pick(match->legal(seat));
    for (const Seat seat : match->to_act() & seats) {
      const auto began = std::chrono::steady_clock::now();
      const auto answer =
          seated.think(match->steps(), seat, study.design.conditions[condition].explains);
      if (!answer) return longest;
      if (const auto& fault = answer->fault) {
        throw InputError(fmt::format("{}: the agent fails in a trial game ({}): {}",
                                     study.places[condition], fault->cause,
                                     printable(fault->detail)));
      }
      longest = std::max(
          longest, std::chrono::floor<Milliseconds>(std::chrono::steady_clock::now() - began));
      joint[seat] = answer->choices[0].line[0];
      ++moves;
    }
    match->apply(joint);
  }
  return longest;
}

}  // namespace

Entrant as_teammate(const Entrant& agent, const Voice* voice, Seat person) {
  Entrant teammate = agent;
  teammate.make_player = [=] { return std::make_unique<Teammate>(agent, voice, person); };
  return teammate;
}

std::vector<std::string> try_teammates(const Study& study) {
  using Seconds = std::chrono::duration<double>;
  std::vector<std::string> warnings;
  for (std::size_t condition = 0; condition < study.teammates.size(); ++condition) {
    const Milliseconds longest = longest_thought(study, condition);
    if (study.design.pace.count() == 0 || longest <= study.design.pace) continue;
    warnings.push_back(fmt::format(
        "{}: this agent took {:.1f} s over a move, and the pace is {} s, so participants could "
        "tell it by its speed; raise the pace or lower the agent's budget",
        study.places[condition], Seconds(longest).count(), Seconds(study.design.pace).count()));
  }
  return warnings;
}

}  // namespace kibitz::people
