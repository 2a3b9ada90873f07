#include "games/pandemic/training/observations.hpp"

#include <algorithm>

#include "core/learning/typed_batch.hpp"
#include "games/pandemic/pandemic.hpp"

namespace kibitz::pandemic {

// Fields for each player begin with `seat` and go round the table.
static void write_player_features(const Pandemic& game, const Board& board, Seat seat,
                                  Features& features) {
  const int cities = game.map().cities().size();
  const int players = game.seats();
  const auto role_count = static_cast<int>(kRoleNames.size());
  const auto place = [&](int other) { return (other + players - seat) % players; };
  float* pawns = features.field("pawns", players * cities);
  float* hands = features.field("hands", players * cities);
  float* events = features.field("events", players * kEventCount);
  float* roles = features.field("roles", players * role_count);
  for (const Seat other : game.all_seats()) {
    pawns[place(other) * cities + static_cast<int>(board.pawns[other])] = 1;
    Features::mark(hands + place(other) * cities, board.hands[other]);
    Features::mark(events + place(other) * kEventCount, board.events_held(other));
    roles[place(other) * role_count + static_cast<int>(board.roles[other])] = 1;
  }
  features.one_hot("seat", players, seat);
  features.one_hot("current", players, place(board.current));
  features.one_hot("mover", players, place(board.mid_move() ? board.mover : board.current));
}

void write_features(const Pandemic& game, const View& view, Seat seat, Features& features) {
  const Board& board = view.board;
  const int cities = game.map().cities().size();
  const int colors = game.map().colors().size();

  float* cubes = features.field("cubes", colors * cities);
  float* supply = features.field("supply", colors);
  for (const Color color : game.map().colors()) {
    const Disease& disease = board.diseases[color];
    for (int level = 0; level < kMaxCubesInCity; ++level) {
      Features::mark(cubes + static_cast<int>(color) * cities, disease.at_least[level],
                     static_cast<float>(level + 1) / kMaxCubesInCity);
    }
    const float used =
        static_cast<float>(disease.total()) / static_cast<float>(game.variant().cubes);
    supply[static_cast<int>(color)] = std::max(0.0F, 1 - used);
  }
  features.set("cured", colors, board.cured);
  features.set("eradicated", colors, board.eradicated);
  features.set("stations", cities, board.stations);
  write_player_features(game, board, seat, features);

  features.set("undrawn", cities, board.undrawn);
  features.set("undrawn_events", kEventCount, board.undrawn_events);
  features.set("infection_discards", cities, board.infection_discards);
  float* nearness = features.field("infection_deck", cities);
  for (int pile = view.piles.count - 1, cards = 0; pile >= 0; --pile) {
    cards += view.piles.from_bottom[pile].size();
    Features::mark(nearness, view.piles.from_bottom[pile], 1 / static_cast<float>(cards));
  }
  const EpidemicWindow window = game.epidemic_window(board);
  const int exposed = std::clamp(kCardsPerDraw - window.safe, 0, window.cards);
  features.number("epidemic_chance", static_cast<double>(exposed) / std::max(window.cards, 1));

  features.set("pending", cities, board.pending);
  features.one_hot("choice", static_cast<int>(Choice::kForecast) + 1, board.choice);
  features.one_hot("stage", static_cast<int>(Stage::kInfect) + 1, board.stage);
  const auto share = [&](std::string_view name, int count, int most) {
    features.number(name, std::min(1.0, static_cast<double>(count) / most));
  };
  share("actions_left", board.actions_left, game.variant().actions);
  share("outbreaks", board.outbreaks, game.variant().outbreak_limit);
  share("epidemics", board.epidemics, kMaxEpidemics);
  share("deck", board.deck_size, cities + kEventCount + kMaxEpidemics);
  features.number("quiet_night", board.quiet_night ? 1 : 0);
  features.number("expert_has_flown", board.expert_has_flown ? 1 : 0);
}

Observations observations() { return observations_of<Pandemic>(); }

}  // namespace kibitz::pandemic
