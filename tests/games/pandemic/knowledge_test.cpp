#include <cmath>
#include <map>

#include "games/pandemic/rules/infection_odds.hpp"
#include "games/pandemic/rules/journal.hpp"
#include "games/pandemic/scene.hpp"
#include "search/playout.hpp"

namespace kibitz::pandemic {
namespace {

template <class Visit>
void for_random_states(const Pandemic& game, int games, Visit visit) {
  Rng rng(5);
  for (int i = 0; i < games; ++i) {
    Chance chance(i);
    State state = game.start(chance);
    for (ListingPolicy policy; !state.board.over(); play_out(game, state, policy, chance, rng, 1))
      visit(state);
  }
}

// Pearson's statistic against equal counts over `kinds` kinds.
template <class Key>
double unevenness(const std::map<Key, int>& counts, int kinds) {
  double total = 0;
  double squares = 0;
  for (const auto& [key, count] : counts) {
    total += count;
    squares += 1.0 * count * count;
  }
  return squares * kinds / total - total;
}

// The infection deck as a careful player would note it down from what happens on the table.
struct Notebook {
  void strike_out(Cities cities) {
    for (Cities& pile : piles) pile -= cities;
    std::erase(piles, Cities());
  }
  void put_on_top(Cities cities, std::size_t under = 0) {
    strike_out(cities);
    if (cities.any()) piles.insert(piles.end() - static_cast<std::ptrdiff_t>(under), cities);
  }
  void follow(const Board& before, Action action, const Journal& journal, const Board& after) {
    const Move move(action);
    if (move.verb == Verb::kNext) put_on_top(Cities::of(move.as<City>()), before.forecast_placed);
    if (move.verb == Verb::kPlay && move.as<Event>() == Event::kForecast) put_on_top(after.pending);
    for (const Journal::Entry& entry : journal.entries) {
      using Kind = Journal::Kind;
      if (entry.kind == Kind::kInfect || entry.kind == Kind::kEpidemic) strike_out(entry.cities);
      if (entry.kind == Kind::kIntensify) put_on_top(entry.cities);
    }
  }

  std::vector<Cities> piles;
};

TEST(Knowledge, ThePilesAreExactlyThoseOfAPlayersNotebook) {
  const auto rules = rules_for("epidemics=6 cubes=100 roles=contingency_planner+medic");
  const Pandemic& game = game_of<Pandemic>(*rules);
  Rng rng(1);
  std::size_t most_piles = 0;
  for (int seed = 0; seed < 60; ++seed) {
    Chance chance(seed);
    State state = game.start(chance);
    Notebook notebook{{game.map().cities() - state.board.infection_discards}};
    while (!state.board.over()) {
      const Board before = state.board;
      const Action move = ListingPolicy().act(game, state, before.decider, rng);
      Journal journal;
      game.apply(state, move, chance, &journal);
      notebook.follow(before, move, journal, state.board);
      const Piles piles = Pandemic::view(state).piles;
      ASSERT_TRUE(
          std::ranges::equal(std::span(piles.from_bottom).first(piles.count), notebook.piles));
      most_piles = std::max(most_piles, notebook.piles.size());
    }
  }
  EXPECT_GE(most_piles, 8U);
}

TEST(Knowledge, ForecastGivesExactPlacesAcrossPiles) {
  Scene scene("roles=scientist+researcher");
  scene.hand(0, "forecast").player_cards("epidemic paris").infection_discards("lima cairo");
  scene.infection_bottom("lagos")
      .infection_top("essen milan delhi")
      .play("pass, wait, play forecast");
  EXPECT_EQ(scene.view().piles.from_bottom[1], scene.cities("lima cairo lagos essen milan delhi"));
  scene.board.quiet_night = true;
  scene.play("next essen, next lima, next milan, next lagos, next delhi");
  const Piles piles = scene.view().piles;
  ASSERT_EQ(piles.count, 7);
  EXPECT_EQ(piles.from_bottom[0].size(), 42);
  int place = 6;
  for (const char* city : {"essen", "lima", "milan", "lagos", "delhi", "cairo"}) {
    EXPECT_EQ(piles.from_bottom[place--], scene.cities(city));
  }
}

TEST(Knowledge, TheNextEpidemicIsAlwaysInsideItsWindow) {
  const auto rules = rules_for("epidemics=6 players=3 cubes=100");
  const Pandemic& game = game_of<Pandemic>(*rules);
  int at_first = 0;
  int at_last = 0;
  for_random_states(game, 40, [&](const State& state) {
    int depth = 0;
    while (depth < state.board.deck_size &&
           state.player_deck[state.board.deck_size - 1 - depth] != Card::kEpidemic)
      ++depth;
    const EpidemicWindow window = game.epidemic_window(state.board);
    EXPECT_EQ(window.cards == 0, depth == state.board.deck_size);
    if (window.cards == 0) return;
    EXPECT_TRUE(depth >= window.safe && depth < window.safe + window.cards);
    at_first += depth == window.safe ? 1 : 0;
    at_last += depth == window.safe + window.cards - 1 ? 1 : 0;
  });
  // The window is no wider than it must be.
  EXPECT_GT(at_first, 0);
  EXPECT_GT(at_last, 0);
}

TEST(Knowledge, RearrangingHiddenCardsLeavesTheViewUnchanged) {
  const auto rules = rules_for("players=4 epidemics=6");
  const Pandemic& game = game_of<Pandemic>(*rules);
  Rng rng(9);
  for_random_states(game, 10, [&](const State& state) {
    State other = state;
    rng.shuffle(std::span(other.player_deck).first(other.board.deck_size));
    int end = other.infection_size;
    for (int first = end - 1; first >= 0; --first) {
      if (!other.pile_starts.contains(first)) continue;
      rng.shuffle(
          std::span(other.infection_deck).subspan(first, std::exchange(end, first) - first));
    }
    EXPECT_EQ(Pandemic::view(other), Pandemic::view(state));
  });
}

TEST(Knowledge, ACopyOfTheStateDoesNotKnowTheNextReshuffle) {
  Scene scene("roles=scientist+researcher");
  scene.player_cards("epidemic paris").infection_discards("lima cairo delhi essen milan lagos");
  State copy = scene.state;
  Chance other(2);
  scene.game.apply(copy, action(Verb::kPass), other);
  EXPECT_NE(copy.infection_deck, scene.play("pass").state.infection_deck);
}

TEST(Sampling, EveryWorldHoldsTheTrueCardsAndGivesTheSameView) {
  const auto rules = rules_for("players=3 epidemics=5");
  const Pandemic& game = game_of<Pandemic>(*rules);
  Rng rng(2);
  for_random_states(game, 10, [&](const State& state) {
    const State world = game.sample(Pandemic::view(state), rng);
    EXPECT_EQ(Pandemic::view(world), Pandemic::view(state));
    const auto* deck = state.player_deck.begin();
    EXPECT_TRUE(std::is_permutation(deck, deck + state.board.deck_size, world.player_deck.begin()));
  });
}

TEST(Sampling, EveryPossibleOrderOfBothDecksIsEquallyLikely) {
  // The last pile holds three cities and its epidemic: 24 orders. Piles of two and three infection
  // cards give 12.
  const auto rules = rules_for("events=none epidemics=10");
  const Pandemic& game = game_of<Pandemic>(*rules);
  View view;
  view.board.epidemics = 9;
  view.board.deck_size = 4;
  view.board.undrawn = Cities::below(3);
  view.piles.push(Cities::below(2));
  view.piles.push(Cities::below(5) - Cities::below(2));
  std::map<std::string, int> worlds;
  Rng rng(3);
  for (int i = 0; i < 288 * 30; ++i) {
    const State world = game.sample(view, rng);
    std::string key;
    for (int place = 0; place < 4; ++place) key += static_cast<char>(world.player_deck[place]);
    for (int place = 0; place < 5; ++place) key += static_cast<char>(world.infection_deck[place]);
    ++worlds[key];
  }
  EXPECT_EQ(worlds.size(), 288U);
  EXPECT_LT(unevenness(worlds, 288), 367);  // The 99.9th percentile at 287 degrees of freedom.
}

TEST(Sampling, EachEpidemicFallsEvenlyOnWhatIsLeftOfItsPile) {
  const auto rules = rules_for("events=none");
  const Pandemic& game = game_of<Pandemic>(*rules);
  Chance chance(1);
  View view = Pandemic::view(game.start(chance));
  // Four piles of 11. Draw four cities of the first.
  for (int i = 0; i < 4; ++i) view.board.undrawn.erase(view.board.undrawn.first());
  view.board.deck_size = 40;
  std::array<std::map<int, int>, 4> places;
  Rng rng(4);
  for (int i = 0; i < 2000; ++i) {
    const State world = game.sample(view, rng);
    int found = 0;
    for (int place = 0; place < 40; ++place) {
      if (world.player_deck[place] == Card::kEpidemic) ++places.at(found++)[place];
    }
  }
  for (int pile = 0; pile < 4; ++pile) {
    const int size = pile == 3 ? 7 : 11;
    EXPECT_EQ(places[pile].begin()->first, 11 * pile);
    EXPECT_EQ(places[pile].rbegin()->first, 11 * pile + size - 1);
    EXPECT_LT(unevenness(places[pile], size), 30);  // The 99.9th percentile at 10 degrees.
  }
}

TEST(InfectionOdds, TheNextStepsChancesMatchSampledGames) {
  const auto rules = rules_for("events=none cubes=192 roles=scientist+researcher");
  const Pandemic& game = game_of<Pandemic>(*rules);
  Rng rng(6);
  int compared = 0;
  for_random_states(game, 2, [&](State state) {
    const EpidemicWindow window = game.epidemic_window(state.board);
    // Leave out draws that could hold two epidemics, and decisions within a turn.
    if (state.board.actions_left != 4 || (window.safe == 0 && window.cards == 1)) return;
    state.board.diseases = {};
    state.board.outbreaks = 0;
    state.board.hands = {};
    const View view = Pandemic::view(state);
    constexpr int kWorlds = 500;
    ByCity<double> share{};
    for (int i = 0; i < kWorlds; ++i) {
      State world = game.sample(view, rng);
      Chance chance(rng.next());
      game.apply(world, action(Verb::kPass), chance);
      const bool reshuffled = world.board.epidemics > view.board.epidemics;
      for (const City city : world.board.infection_discards -
                                 (reshuffled ? Cities() : view.board.infection_discards)) {
        share[city] += 1.0 / kWorlds;
      }
    }
    const InfectionOdds outlook(game, view);
    for (const City city : game.map().cities()) {
      const double chance = outlook.drawn[0][city];
      EXPECT_NEAR(share[city], chance,
                  4 * std::sqrt(chance * std::abs(1 - chance) / kWorlds) + 0.004);
    }
    ++compared;
  });
  EXPECT_GT(compared, 8);
}

}  // namespace
}  // namespace kibitz::pandemic
