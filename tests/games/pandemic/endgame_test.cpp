#include "games/pandemic/agents/turns/endgame.hpp"

#include <set>

#include "games/pandemic/agents/learned/futures.hpp"
#include "games/pandemic/scene.hpp"

namespace kibitz::pandemic {
namespace {

// Tries every legal move of the player in turn.
bool wins_somehow(const Pandemic& game, const Board& board, std::set<std::uint64_t>& seen) {
  if (board.over()) return true;
  if (board.choice == Choice::kNone || !seen.insert(position_key(board)).second) return false;
  Pandemic::Moves moves;
  game.legal(board, moves);
  return std::ranges::any_of(moves, [&](Action move) {
    Board next = board;
    follow(game, next, {board.decider, move});
    return wins_somehow(game, next, seen);
  });
}

TEST(Endgame, FindsAWinExactlyWhenTryingEverythingDoes) {
  Rng rng(1);
  int wins = 0;
  constexpr int kScenes = 24;
  for (int i = 0; i < kScenes; ++i) {
    Scene scene(i % 2 == 0 ? "events=none roles=dispatcher+researcher"
                           : "events=none roles=operations_expert+medic");
    const Words places = {"atlanta", "chicago", "montreal", "paris", "miami", "tokyo"};
    scene.cured("black red yellow").hand(0, "paris essen milan london tokyo");
    scene.hand(1, "chicago montreal").pawn(0, rng.pick(places)).pawn(1, rng.pick(places));
    scene.board.actions_left = 3;
    const Board board = scene.view().board;
    std::set<std::uint64_t> seen;
    const auto line = Endgame(scene.game).winning_line(board, Seats::below(2));
    ASSERT_EQ(line.has_value(), wins_somehow(scene.game, board, seen)) << i;
    if (!line) continue;
    ++wins;
    for (const PlannedMove move : *line) scene.play(scene.game.move_text(move.action));
    EXPECT_EQ(scene.board.ending, Ending::kCured);
  }
  EXPECT_GT(wins, 0);
  EXPECT_LT(wins, kScenes);
}

// Three cards are left, and the Scientist, who moves last, is about to draw two of them.
Scene last_draw(const std::string& cards, int epidemics_left) {
  Scene scene("events=none epidemics=1 roles=medic+scientist");
  scene.cured("black red yellow").hand(1, "paris essen milan london");
  scene.view();
  scene.board.undrawn = scene.cities(cards);
  scene.board.deck_size = 3;
  scene.board.epidemics = static_cast<std::uint8_t>(1 - epidemics_left);
  scene.board.outbreaks = kLosingOutbreaks - 1;
  scene.board.actions_left = 0;
  scene.board.stage = Stage::kDraw;
  return scene;
}

TEST(Endgame, CountsTheInfectionsThatLose) {
  Scene scene = last_draw("lima lagos cairo", 0);
  scene.cubes("madrid montreal", 3);
  const View end = Pandemic::view(scene.state);
  ASSERT_TRUE(Endgame(scene.game).before_last_draw(end.board));
  ASSERT_EQ(end.piles.count, 1);
  const double cards = end.piles.from_bottom[0].size();
  const double neither = (cards - 2) / cards * (cards - 3) / (cards - 1);
  EXPECT_NEAR(Endgame(scene.game).last_chance(end, 0).value_or(-1), neither, 1e-6);
}

TEST(Endgame, AgreesWithSamplingWhenAnEpidemicMayCome) {
  Scene scene = last_draw("lima lagos", 1);
  scene.cubes("madrid", 3).cubes("montreal", 1).infection_discards("madrid tokyo osaka seoul");
  const View end = Pandemic::view(scene.state);
  constexpr int kSamples = 4000;
  Rng rng(1);
  int survived = 0;
  for (int i = 0; i < kSamples; ++i) {
    State world = scene.game.sample(end, rng);
    Chance chance(rng.next());
    coast(scene.game, world, chance);
    survived += world.board.over() ? 0 : 1;
  }
  EXPECT_LT(survived, 0.7 * kSamples);
  EXPECT_NEAR(Endgame(scene.game).last_chance(end, 0).value_or(-1), 1.0 * survived / kSamples,
              0.03);
}

}  // namespace
}  // namespace kibitz::pandemic
