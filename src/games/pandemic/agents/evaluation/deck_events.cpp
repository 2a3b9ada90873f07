#include "games/pandemic/agents/evaluation/deck_events.hpp"

#include <algorithm>
#include <span>

#include "games/pandemic/agents/evaluation/evaluation.hpp"

namespace kibitz::pandemic {
namespace {

// Forecast's gain depends on cards not yet seen, so it is a mean over this many worlds.
constexpr int kForecastWorlds = 6;

class DeckEventJudge {
 public:
  DeckEventJudge(const Pandemic& game, const PlannerWeights& weights)
      : game_(game), weights_(weights) {}

  // A hand over the limit is scored after its best discard.
  [[nodiscard]] float score(const View& view) const {
    Evaluation evaluation(game_, weights_, view);
    const Seat seat = view.board.receiver;
    if (view.board.hand_size(seat) <= game_.variant().hand_limit)
      return evaluation.score(view.board);
    float best = -Evaluation::kWin;
    for (const City card : view.board.hands[seat]) {
      Board board = view.board;
      board.hands[seat].erase(card);
      best = std::max(best, evaluation.score(board));
    }
    return best;
  }

  [[nodiscard]] float score_after(View view, Event event, Rng& rng) const {
    game_.act(view.board, action(Verb::kPlay, event));
    if (event == Event::kOneQuietNight) return score(view);
    if (event == Event::kResilientPopulation) return best_removal(view).first;
    const Evaluation evaluation(game_, weights_, view);
    float total = 0;
    for (int world = 0; world < kForecastWorlds; ++world)
      total += score(forecast(view, evaluation, rng));
    return total / kForecastWorlds;
  }

  [[nodiscard]] std::pair<float, City> best_removal(const View& view) const {
    std::pair<float, City> best{-HUGE_VALF, {}};
    for (const City city : view.board.infection_discards) {
      View next = view;
      next.board.infection_discards.erase(city);
      best = std::max(best, {score(next), city});
    }
    return best;
  }

 private:
  // The view after one possible Forecast, with the worst cards put last.
  [[nodiscard]] View forecast(const View& view, const Evaluation& evaluation, Rng& rng) const {
    State world = game_.sample(view, rng);
    const int first = std::max(0, world.infection_size - kForecastCards);
    const auto top = std::span(world.infection_deck).subspan(first, world.infection_size - first);
    std::ranges::sort(top, std::greater(), [&](City city) {
      return std::pair(evaluation.harm(view.board, city), city);
    });
    world.pile_starts |= BitSet<int>::below(world.infection_size) - BitSet<int>::below(first);
    return Pandemic::view(world);
  }

  const Pandemic& game_;
  const PlannerWeights& weights_;
};

}  // namespace

Events timely_events(const Board& board) {
  if (board.stage == Stage::kIntensify) return Events::of(Event::kResilientPopulation);
  if (board.stage != Stage::kInfect || board.infections_left > 0) return {};
  const Events events = Events::of(Event::kOneQuietNight).with(Event::kForecast);
  return board.choice == Choice::kDiscard ? events.with(Event::kResilientPopulation) : events;
}

std::optional<Event> deck_event_to_play(const Pandemic& game, const PlannerWeights& weights,
                                        const View& view, Rng& rng) {
  const Events events =
      game.playable_events(view.board, view.board.decider) & timely_events(view.board);
  if (events.empty()) return {};
  const DeckEventJudge judge(game, weights);
  float best = judge.score(view);
  std::optional<Event> choice;
  for (const Event event : events) {
    if (const float score = judge.score_after(view, event, rng); score > best) {
      best = score;
      choice = event;
    }
  }
  return choice;
}

Action deck_event_step(const Pandemic& game, const PlannerWeights& weights, const View& view) {
  if (view.board.choice == Choice::kRemove) {
    return action(Verb::kRemove, DeckEventJudge(game, weights).best_removal(view).second);
  }
  const Evaluation evaluation(game, weights, view);
  std::pair<float, City> mildest{HUGE_VALF, {}};
  for (const City city : view.board.pending)
    mildest = std::min(mildest, {evaluation.harm(view.board, city), city});
  return action(Verb::kNext, mildest.second);
}

}  // namespace kibitz::pandemic
