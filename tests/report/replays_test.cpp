#include "report/replays.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "lab/toy_lab.hpp"
#include "report/replay_json.hpp"

namespace kibitz::lab {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class Replaying : public ToyLab {};

TEST_F(Replaying, TheLeadersBestAndWorstGamesAreChosen) {
  const Results results = run(hats("agents = ['random', 'peek']\ngames = 40"));
  const Replays replays = telling_replays(catalog, archive(), results);
  ASSERT_EQ(replays.games.size(), 4U);
  const auto payoff = [&](std::size_t i) {
    return parse_json(replays.games[i].json)["result"]["payoffs"][0].get<double>();
  };
  // The agent that peeks wins more, but a ceiling never leads.
  EXPECT_THAT(replays.games[1].detail, StartsWith("The best game of random"));
  EXPECT_THAT(replays.games[2].detail, StartsWith("The worst game of random"));
  EXPECT_GT(payoff(1), payoff(2));
  EXPECT_THAT(replays.games[3].title, StartsWith("peek (ceiling), game "));
}

TEST_F(Replaying, AFrameFollowsEachStepAndNamesStayText) {
  run(hats("agents = ['random']\ngames = 3"));
  const StoredGame game = load_stored_game(catalog, out(), {.game = 2});
  const std::string text = replay_json(game, "</script>", kMaxReplayBytes).value_or("");
  EXPECT_THAT(text, Not(HasSubstr("<")));
  const Json json = parse_json(text);
  const Record record = game.record.value_or(Record{});
  EXPECT_EQ(json["title"], "</script>");
  EXPECT_EQ(json["frames"].size(), record.history.steps.size() + 1);
  EXPECT_EQ(json["frames"].back()["view"],
            replay(record)->view_text(Seats::below(record.rules->seats())));
  EXPECT_FALSE(replay_json(game, "</script>", text.size() - 1));
}

TEST_F(Replaying, AGameCanBeAskedFor) {
  const Results results = run(hats("agents = ['random', 'deduce']\ngames = 5"));
  const Replays replays = requested_replays(catalog, archive(), {{"deduce"}, {}, 4});
  ASSERT_EQ(replays.games.size(), 1U);
  EXPECT_THAT(read_file(write_report(catalog, results, out(), replays)),
              HasSubstr("<a href=\"#replay-1\">deduce, game 4</a>"));
  EXPECT_THROW(requested_replays(catalog, archive(), {.game = 5}), InputError);
}

TEST_F(Replaying, AProgramWithoutTheGameSaysSo) {
  const Results results = run(hats("agents = ['random']\ngames = 1"));
  const Replays replays = telling_replays(Catalog(), archive(), results);
  EXPECT_TRUE(replays.games.empty());
  EXPECT_THAT(replays.omissions, ElementsAre(HasSubstr("cannot be replayed")));
}

}  // namespace
}  // namespace kibitz::lab
