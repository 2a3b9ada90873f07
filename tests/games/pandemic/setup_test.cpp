#include <set>

#include "games/pandemic/scene.hpp"

namespace kibitz::pandemic {
namespace {

using testing::refusal;

State dealt(const Rules& rules, int seed) {
  Chance chance(seed);
  return game_of<Pandemic>(rules).start(chance);
}

std::vector<int> pile_sizes(const std::string& settings) {
  const Variant variant = game_of<Pandemic>(*rules_for(settings)).variant();
  std::vector<int> sizes(variant.epidemics);
  for (int i = 0; i < variant.epidemics; ++i)
    sizes[i] = variant.pile_tops[i] - variant.pile_tops[i + 1];
  return sizes;
}

std::set<Role> roles_seen(const std::string& settings, Seat seat) {
  const auto rules = rules_for(settings);
  std::set<Role> roles;
  for (int seed = 0; seed < 100; ++seed) roles.insert(dealt(*rules, seed).board.roles[seat]);
  return roles;
}

TEST(Setup, PawnsAndAStationStartInAtlantaWithDistinctRoles) {
  const auto rules = rules_for("players=5");
  const City atlanta = game_of<Pandemic>(*rules).map().city_named("atlanta");
  for (int seed = 0; seed < 20; ++seed) {
    const Board board = dealt(*rules, seed).board;
    EXPECT_EQ(board.stations, Cities::of(atlanta));
    EXPECT_THAT(board.pawns, ::testing::Each(atlanta));
    EXPECT_EQ(std::set(board.roles.begin(), board.roles.end()).size(), 5U);
  }
}

TEST(Setup, NineCitiesAreInfectedEvenBesideTheQuarantineSpecialist) {
  const auto rules = rules_for("roles=quarantine_specialist+medic");
  for (int seed = 0; seed < 50; ++seed) {
    const Board board = dealt(*rules, seed).board;
    std::array<Cities, 3> levels{};
    for (const Disease& disease : board.diseases) {
      for (int i = 0; i < 3; ++i) levels[i] |= disease.at_least[i];
    }
    EXPECT_EQ(levels[0], board.infection_discards);
    EXPECT_THAT((std::array{levels[0].size(), levels[1].size(), levels[2].size()}),
                ElementsAre(9, 6, 3));
  }
}

TEST(Setup, HandsAreDealtBeforeTheEpidemicsGoIn) {
  for (const auto& [players, cards] : {std::pair(2, 4), {3, 3}, {4, 2}, {5, 2}}) {
    const Board board =
        dealt(*rules_for("epidemics=5 players=" + std::to_string(players)), 3).board;
    for (const Seat seat : Seats::below(players)) EXPECT_EQ(board.hand_size(seat), cards);
    EXPECT_EQ(board.deck_size, 48 + 5 - players * cards + 5);
  }
}

TEST(Setup, SmallPilesLieAtTheBottomExceptUnderPaindemic) {
  EXPECT_THAT(pile_sizes("epidemics=6"), ElementsAre(9, 9, 9, 8, 8, 8));
  EXPECT_THAT(pile_sizes("epidemics=6 rules=paindemic"), ElementsAre(7, 7, 8, 8, 8, 8));
}

TEST(Setup, EachPileHoldsOneEpidemic) {
  const auto rules = rules_for("epidemics=6");
  const auto& tops = game_of<Pandemic>(*rules).variant().pile_tops;
  for (int seed = 0; seed < 20; ++seed) {
    const auto deck = dealt(*rules, seed).player_deck;
    for (int pile = 0; pile < 6; ++pile) {
      EXPECT_EQ(std::count(&deck[tops[pile + 1]], &deck[tops[pile]], Card::kEpidemic), 1);
    }
  }
}

TEST(Setup, TheLargestCityStartsAndATieGoesToTheLaterSeat) {
  const auto rules = rules_for("roles=medic+scientist events=none");
  const Map& map = game_of<Pandemic>(*rules).map();
  const auto first_player = [&](const Words& hands) {
    Draw deck;
    for (const std::string& name : hands)
      deck.push_back(static_cast<std::uint32_t>(map.city_named(name)));
    for (std::uint32_t card = 0; card < 48; ++card) {
      if (std::ranges::count(deck, card) == 0) deck.push_back(card);
    }
    return rules->start(1, {.draws = {deck}})->to_act().first();
  };
  EXPECT_EQ(
      first_player({"essen", "seoul", "osaka", "milan", "lima", "miami", "sydney", "atlanta"}), 0);
  EXPECT_EQ(
      first_player({"essen", "chicago", "osaka", "milan", "lima", "miami", "sydney", "atlanta"}),
      1);
  EXPECT_EQ(
      first_player({"essen", "lima", "osaka", "milan", "chicago", "miami", "sydney", "atlanta"}),
      1);
}

TEST(Options, PaindemicHasFourRolesNoEventsAndNoPass) {
  EXPECT_THAT(
      roles_seen("rules=paindemic", 0),
      ElementsAre(Role::kMedic, Role::kQuarantineSpecialist, Role::kResearcher, Role::kScientist));
  EXPECT_EQ(roles_seen("", 0).size(), 7U);
  Scene scene("rules=paindemic");
  EXPECT_TRUE(scene.game.variant().events.empty());
  EXPECT_THAT(scene.legal("pass"), IsEmpty());
  EXPECT_THAT(refusal([] { rules_for("rules=paindemic players=5"); }), HasSubstr("rules=full"));
}

TEST(Options, RolesFixTheFirstSeatsOrGiveAPool) {
  EXPECT_EQ(rules_for("roles=medic+scientist+researcher")->seats(), 3);
  EXPECT_THAT(roles_seen("roles=medic players=3", 0), ElementsAre(Role::kMedic));
  EXPECT_EQ(roles_seen("roles=medic players=3", 2).size(), 6U);
  EXPECT_THAT(roles_seen("roles=medic+scientist+dispatcher players=2", 0),
              ElementsAre(Role::kDispatcher, Role::kMedic, Role::kScientist));
}

TEST(Options, EventsCubesAndStartTakeEffect) {
  Scene scene("events=airlift+forecast cubes=30 start=São-Paulo");
  EXPECT_EQ(scene.game.variant().events, Events::of(Event::kAirlift).with(Event::kForecast));
  EXPECT_EQ(scene.game.variant().cubes, 30);
  EXPECT_EQ(scene.where(1), "sao_paulo");
  EXPECT_THAT(refusal([] { rules_for("start=pariss"); }), HasSubstr("did you mean paris?"));
  EXPECT_EQ(dealt(*rules_for("cubes=2"), 1).board.ending, Ending::kCubes);
}

TEST(Options, TheSameGameHasOneIdentityHoweverItIsWritten) {
  EXPECT_EQ(rules_for("start=Atlanta events=forecast+airlift")->identity(),
            rules_for("events=airlift+forecast")->identity());
}

}  // namespace
}  // namespace kibitz::pandemic
