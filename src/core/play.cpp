#include "core/play.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "core/catalog.hpp"

namespace kibitz {
namespace {

Action ask(const Match& match, const Controller& controller, Seat seat) {
  const Action action = controller.player->act({match, controller.seats}, seat);
  if (match.accepts(seat, action)) return action;
  const Rules& rules = match.rules();
  const std::string text = action < rules.action_count() ? rules.move_text(action) : "";
  throw Forfeit("illegal move",
                fmt::format("seat {} played {}", seat,
                            text.empty() ? fmt::format("action {}", action) : in_quotes(text)));
}

}  // namespace

GameSeeds game_seeds(std::uint64_t seed, std::uint64_t index) {
  const std::uint64_t game = derive_seed(seed, index);
  return {.chance = derive_seed(game, 0), .agents = derive_seed(game, 1)};
}

Result forfeited(const Match& match, Fault fault) {
  Outcome outcome = match.outcome();
  outcome.ending = "forfeit";
  const bool cooperative = match.rules().type().info().cooperative;
  for (const Seat seat : Seats::below(match.rules().seats())) {
    outcome.payoffs[seat] = cooperative || fault.seats.contains(seat) ? 0 : 1;
  }
  outcome.score = outcome.payoffs[0];
  return {std::move(outcome), std::move(fault)};
}

Result play_game(Match& match, std::span<const Controller> controllers, std::uint64_t agent_seed,
                 const std::function<void(const Match&)>& after_step) {
  Result result;
  Seats called;
  std::size_t begun = 0;
  try {
    for (const Controller& controller : controllers) {
      called = controller.seats;
      ++begun;
      controller.player->begin({match, called}, derive_seed(agent_seed, called.first()));
    }
    while (!match.over()) {
      // Nothing is applied until all have chosen, so no one sees a simultaneous move early.
      Joint joint{};
      for (const Controller& controller : controllers) {
        called = controller.seats;
        for (const Seat seat : match.to_act() & called) joint[seat] = ask(match, controller, seat);
      }
      match.apply(joint);
      if (after_step) after_step(match);
      for (const Controller& controller : controllers) {
        called = controller.seats;
        controller.player->observe({match, called}, match.steps().back());
      }
    }
    result.outcome = match.outcome();
  } catch (const Forfeit& forfeit) {
    // A player that fails on hearing the last move has already finished the game.
    result = match.over() ? Result{match.outcome()}
                          : forfeited(match, {called, forfeit.cause(), forfeit.what()});
  }
  for (const Controller& controller : controllers.first(begun)) {
    try {
      controller.player->end({match, controller.seats}, result.outcome);
    } catch (const Forfeit&) {
      continue;  // The result stands.
    }
  }
  return result;
}

}  // namespace kibitz
