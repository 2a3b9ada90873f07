#include "games/pandemic/agents/learned/after_draw.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "games/pandemic/agents/evaluation/deck_events.hpp"
#include "games/pandemic/agents/learned/futures.hpp"

namespace kibitz::pandemic {
namespace {

// Resilient Population is weighed for this many of the worst discards.
constexpr int kRemovalsTried = 3;

// A rough order of how bad it is to turn a city's card.
int harm_of_card(const Pandemic& game, const Board& board, City city) {
  const Color color = game.map().color(city);
  if (game.protected_cities(board, color).contains(city)) return 0;
  const Disease& disease = board.diseases[color];
  const Cities around = game.map().neighbors(city);
  const int chained = disease.full().contains(city) ? (around & disease.full()).size() : 0;
  return 1 + 8 * (disease.cubes(city) + chained) + around.size();
}

}  // namespace

Action AfterDraw::decide(const View& view, Rng& rng) {
  const Board& board = view.board;
  if (board.choice == Choice::kForecast) return next_in_forecast(view, rng);
  if (board.choice == Choice::kRemove) {
    return action(Verb::kRemove, best_removal(view, rng.next()).second);
  }
  View plain = view;
  Action choice = action(Verb::kWave);
  if (board.choice != Choice::kWindow) {
    look_at_next_turn(view);
    const Option option = best_move(board);
    plain.board = option.board;
    choice = option.first_move;
  }
  const Events events = game_.playable_events(board, board.decider) & timely_events(board);
  if (events.empty() || board.mid_move() || !search_options_.plays_events) return choice;

  const std::uint64_t seed = rng.next();
  float best = chance_after(plain, seed);
  for (const Event event : events) {
    if (const float chance = chance_after(event, view, seed); chance > best) {
      best = chance;
      choice = action(Verb::kPlay, event);
    }
  }
  return choice;
}

void AfterDraw::play_out(State& state, Chance& chance, Rng& rng) {
  const Board& board = state.board;
  const int turn = board.turn;
  if (!board.over()) draw_cards(game_, state, chance);
  while (!board.over() && board.turn == turn) {
    const bool idle = board.choice == Choice::kWindow &&
                      (board.events_held(board.decider) & timely_events(board)).empty();
    game_.apply(state, idle ? action(Verb::kWave) : decide(Pandemic::view(state), rng), chance);
  }
}

// Moves that leave the decks alone are compared as if this turn's infections were skipped.
void AfterDraw::look_at_next_turn(const View& view) {
  View next = view;
  next.board.infections_left = 0;
  game_.begin_next_turn(next.board);
  evaluator_.look_at(next, Moment::kTurnStart);
}

AfterDraw::Option AfterDraw::best_move(const Board& board) {
  Pandemic::Moves moves;
  game_.legal(board, moves);
  const bool flight = board.choice == Choice::kDestination;
  const Cities places = flight ? places_of_interest(game_, board) : Cities();
  Option best{-HUGE_VALF, moves[0], board};
  for (const Action action : moves) {
    const Move move(action);
    // An event that must leave the hand does more good played than discarded.
    const bool wasteful = move.verb == Verb::kDiscardEvent || changes_odds(move);
    if (search_options_.plays_events ? wasteful : move.plays_event()) continue;
    if (flight && !places.contains(move.as<City>()) && action != moves[0]) continue;
    Board next = board;
    follow(game_, next, {board.decider, action});
    const Option option =
        next.mid_move() ? best_move(next) : Option{evaluator_.score(next), 0, next};
    if (option.score > best.score) best = {option.score, action, option.board};
  }
  return best;
}

std::optional<float> AfterDraw::chance_of_move(const View& view, Action move, std::uint64_t seed) {
  if (view.board.choice == Choice::kForecast || view.board.actions_left > 0) return {};
  if (changes_odds(Move(move))) return chance_after(Move(move).as<Event>(), view, seed);
  View next = view;
  follow(game_, next.board, {view.board.decider, move});
  if (next.board.mid_move()) {
    look_at_next_turn(view);
    next.board = best_move(next.board).board;
  }
  return chance_after(next, seed);
}

float AfterDraw::chance_after(const View& view, std::uint64_t seed) {
  const int count =
      view.board.quiet_night && view.board.stage == Stage::kInfect ? 1 : search_options_.futures;
  Futures futures(game_, view, seed);
  float total = 0;
  for (int i = 0; i < count; ++i) {
    const Future& future = futures.next();
    State state = future.state;
    Chance chance(future.seed);
    coast(game_, state, chance);
    total += evaluator_.at_turn_start(state)[0];
  }
  return total / count;
}

float AfterDraw::chance_after(Event event, View view, std::uint64_t seed) {
  game_.act(view.board, action(Verb::kPlay, event));
  if (event == Event::kResilientPopulation) return best_removal(view, seed).first;
  view.board.choice = Choice::kNone;
  if (event == Event::kOneQuietNight) return chance_after(view, seed);
  Futures futures(game_, view, seed);
  float total = 0;
  for (int i = 0; i < search_options_.futures; ++i) {
    const Future& future = futures.next();
    State state = future.state;
    put_mildest_on_top(state, 0, std::min<int>(kForecastCards, state.infection_size));
    Chance chance(future.seed);
    coast(game_, state, chance);
    total += evaluator_.at_turn_start(state)[0];
  }
  return total / search_options_.futures;
}

std::pair<float, City> AfterDraw::best_removal(const View& view, std::uint64_t seed) {
  FixedList<std::pair<int, City>, kMaxCities> worst;
  for (const City city : view.board.infection_discards) {
    worst.push_back({-harm_of_card(game_, view.board, city), city});
  }
  std::sort(worst.begin(), worst.end());
  worst.resize(std::min<std::size_t>(worst.size(), kRemovalsTried));
  std::pair<float, City> best{-1, worst[0].second};
  if (view.board.stage <= Stage::kDraw) return best;
  for (const auto& [harm, city] : worst) {
    View next = view;
    game_.act(next.board, action(Verb::kRemove, city));
    best = std::max(best, {chance_after(next, seed), city});
  }
  return best;
}

// Each card is tried as the next, with the rest in a rough order.
Action AfterDraw::next_in_forecast(const View& view, Rng& rng) {
  const Board& board = view.board;
  const State world = game_.sample(view, rng);
  const std::uint64_t seed = rng.next();
  std::pair<float, City> best{-HUGE_VALF, {}};
  for (const City city : board.pending) {
    State state = world;
    Chance chance(seed);
    const auto deck = std::span(state.infection_deck).first(state.infection_size);
    const int place = state.infection_size - 1 - board.forecast_placed;
    std::iter_swap(std::ranges::find(deck, city), deck.begin() + place);
    state.pile_starts.insert(place);
    put_mildest_on_top(state, board.forecast_placed + 1, board.pending.size() - 1);
    state.board.pending = {};
    state.board.forecast_placed = 0;
    state.board.choice = Choice::kNone;
    if (board.stage == Stage::kActions) {
      best = std::max(best, {static_cast<float>(-harm_of_card(game_, board, city)), city});
      continue;
    }
    coast(game_, state, chance);
    best = std::max(best, {evaluator_.at_turn_start(state)[0], city});
  }
  return action(Verb::kNext, best.second);
}

// Orders `count` cards that lie under `skipped` others, and makes their places known.
void AfterDraw::put_mildest_on_top(State& state, int skipped, int count) const {
  const int first = state.infection_size - skipped - count;
  std::ranges::sort(
      std::span(state.infection_deck).subspan(first, count), std::greater(),
      [&](City city) { return std::pair(harm_of_card(game_, state.board, city), city); });
  state.pile_starts |= BitSet<int>::below(first + count) - BitSet<int>::below(first);
}

}  // namespace kibitz::pandemic
