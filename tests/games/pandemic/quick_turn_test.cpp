#include "games/pandemic/agents/learned/quick_turn.hpp"

#include <set>

#include "games/pandemic/agents/learned/value_search.hpp"
#include "games/pandemic/scene.hpp"

namespace kibitz::pandemic {
namespace {

// Every board that legal moves reach before the draw.
void walk(const Pandemic& game, const Board& board, std::set<std::uint64_t>& reached) {
  if (!reached.insert(position_key(board)).second || board.over()) return;
  if (board.actions_left == 0 && board.choice < Choice::kDiscard) return;
  Pandemic::Moves moves;
  game.legal(board, moves);
  for (const Action move : moves) {
    Board next = board;
    follow(game, next, {board.decider, move});
    walk(game, next, reached);
  }
}

TEST(QuickTurn, EveryEndCanBeReachedByLegalMoves) {
  for (const char* settings : {"roles=dispatcher+medic+researcher events=none",
                               "roles=operations_expert+researcher stations=2 events=none",
                               "rules=paindemic roles=medic+scientist cure_cards=3"}) {
    const auto rules = rules_for(settings);
    const auto& game = game_of<Pandemic>(*rules);
    QuickTurn search(game, Network::shipped(), 40);
    for (View view : turn_starts(*rules, 3)) {
      view.board.actions_left = view.board.has(view.board.current, Power::kMovesOthers) ? 2 : 3;
      std::set<std::uint64_t> reached;
      walk(game, view.board, reached);
      search.run(view);
      for (const QuickTurn::End& end : search.ends()) {
        ASSERT_TRUE(end.board.over() || end.board.actions_left == 0);
        ASSERT_TRUE(reached.contains(position_key(end.board))) << game.view_text({end.board, {}});
      }
    }
  }
}

TEST(QuickTurn, GivesAwayLessThanANarrowSearchThatScoresAsManyBoards) {
  const auto rules = rules_for("players=3 epidemics=6");
  const auto& game = game_of<Pandemic>(*rules);
  QuickTurn quick(game, Network::shipped(), 20);
  ValueSearch narrow(game, Network::shipped(), {.width = 8});
  ValueSearch wide(game, Network::shipped(), {.width = 200});
  double quick_loss = 0;
  double narrow_loss = 0;
  for (int index = 0; index < 6; ++index) {
    for (const View& view : turn_starts(*rules, index)) {
      const float best = chance_from_log_odds(wide.run(view, game.all_seats()).front().score);
      quick_loss += best - chance_from_log_odds(quick.run(view).score);
      narrow_loss += best - chance_from_log_odds(narrow.run(view, game.all_seats()).front().score);
    }
  }
  EXPECT_LT(2 * quick_loss, narrow_loss);
}

TEST(QuickTurn, GivesAnEradicationItsTrueScore) {
  Scene scene("roles=scientist+researcher");
  scene.cured("blue").cubes("montreal", 1).cubes("lima cairo", 2).board.eradicated = {};
  QuickTurn search(scene.game, Network::shipped(), 1000);
  search.run(scene.view());
  int eradications = 0;
  for (const QuickTurn::End& end : search.ends()) {
    NetworkEvaluator fresh(scene.game, Network::shipped());
    fresh.look_at(scene.view(), Moment::kTurnEnd);
    ASSERT_EQ(end.score, fresh.score(end.board));
    eradications += end.board.eradicated.size();
  }
  EXPECT_GT(eradications, 0);
}

TEST(QuickTurn, FindsAWinThatNeedsBothEventsAndASharedCard) {
  Scene scene("roles=scientist+medic");
  scene.cured("black red yellow").hand(0, "paris essen milan government_grant");
  scene.hand(1, "chicago airlift").pawn(0, "santiago").pawn(1, "chicago").board.actions_left = 2;
  QuickTurn search(scene.game, Network::shipped(), 4);
  EXPECT_EQ(search.run(scene.view()).board.ending, Ending::kCured);
  scene.board.actions_left = 1;
  EXPECT_EQ(search.run(scene.view()).board.ending, Ending::kNone);
}

}  // namespace
}  // namespace kibitz::pandemic
