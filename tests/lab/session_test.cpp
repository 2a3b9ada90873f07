#include <fstream>

#include "base/files.hpp"
#include "lab/run/worker.hpp"
#include "lab/store/packed_history.hpp"
#include "lab/store/stored_games.hpp"
#include "toy_lab.hpp"

namespace kibitz::lab {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using testing::refusal;
using Running = ToyLab;

// As if an agent's source, weights or program had changed.
Plan with_changed(Plan plan, const std::string& name) {
  for (Cell& cell : plan.cells) {
    for (Member& member : cell.members) member.identity += member.name == name ? "-new" : "";
  }
  return plan;
}

TEST_F(Running, ResultsDoNotDependOnThreadsShardsOrResuming) {
  const std::string sweep = "settings = { players = [2, 3], colours = 5 }\n";
  const Plan plan = hats(sweep + "games = 60");
  const auto expected = courses(run(plan, {.folder = scratch.path() / "alone"}, 1));
  ASSERT_EQ(expected.size(), 240);

  run(hats(sweep + "games = 25\nagents = ['deduce']"));
  for (const std::uint32_t index : {3, 1, 2}) run(plan, {.shard = {index, 3}}, 3);
  const Results merged = load_results(archive());
  EXPECT_EQ(courses(merged), expected);
  EXPECT_THAT(merged.warnings, IsEmpty());
}

TEST_F(Running, EveryAgentMeetsTheSameDeals) {
  const Results results = run(hats("games = 40\nsettings.colours = 8"));
  std::set<std::uint32_t> deals;
  for (std::size_t i = 0; i < 40; ++i) {
    EXPECT_EQ(results.cells[0].games[i].tags, results.cells[1].games[i].tags);
    deals.insert(results.cells[0].games[i].tags);
  }
  EXPECT_GT(deals.size(), 4);
}

TEST_F(Running, PlaysOnlyWhatIsMissing) {
  run(hats("games = 10\nagents = ['random']"));
  EXPECT_EQ(run(hats("games = 15\nagents = ['random', 'peek']")).games(), 30);
  EXPECT_EQ(played, 20);
  EXPECT_EQ(run(hats("games = 5\nagents = ['peek']")).games(), 5);
  EXPECT_EQ(played, 0);
  EXPECT_EQ(load_results(archive()).games(), 30);
}

TEST_F(Running, StaleResultsAreRefusedAndKept) {
  const Plan plan = hats("games = 5");
  run(plan);
  Plan rebuilt = plan;
  rebuilt.header.game.source = "2";
  Plan remapped = plan;
  for (Cell& cell : remapped.cells) cell.rules += "-new";
  const std::vector<std::pair<Plan, std::string>> cases = {
      {hats("seed = 2"), "seed 1, not 2"},
      {hats("settings.colours = 4"), "other settings"},
      {duel("agents = ['random', 'always']"), "of hats, not duel"},
      {rebuilt, "another version"},
      {remapped, "has changed"},
      {with_changed(plan, "deduce"), "\"deduce\" has changed"}};
  for (const auto& stale : cases) {
    const std::string message = refusal([&] { run(stale.first); });
    EXPECT_THAT(message, HasSubstr(stale.second));
    EXPECT_THAT(message, HasSubstr("--fresh"));
  }
  EXPECT_EQ(load_results(archive()).games(), 10);
  run(rebuilt, {.fresh = true});
  EXPECT_EQ(played, 10);
}

TEST_F(Running, FreshShardsSpareEachOther) {
  run(hats("games = 8\nseed = 5"));
  for (const std::uint32_t index : {1, 2})
    run(hats("games = 8"), {.shard = {index, 2}, .fresh = true});
  const Results merged = load_results(archive());
  EXPECT_EQ(merged.games(), 16);
  EXPECT_THAT(merged.warnings, IsEmpty());
}

TEST_F(Running, AReportNamesGapsAndOverlaps) {
  const Plan plan = hats("games = 9\nagents = ['random']");
  run(plan, {.shard = {1, 3}});
  run(plan, {.shard = {3, 3}});
  const std::filesystem::path copy = scratch.path() / "copy";
  run(plan, {.folder = copy, .shard = {3, 3}});
  const Results merged = load_results(open_archive(std::array{out(), copy}));
  EXPECT_EQ(merged.games(), 6);
  EXPECT_THAT(merged.warnings, Contains(HasSubstr("Overlap: 3 games")));
  EXPECT_THAT(merged.warnings, Contains("Gap: random is missing 3 of 9 games: 1, 4, 7."));
  EXPECT_THAT(merged.warnings, Contains("Gap: shard 2/3 is missing."));

  run(hats("seed = 2"), {.folder = copy, .fresh = true});
  EXPECT_THAT(refusal([&] { open_archive(std::array{out(), copy}); }),
              HasSubstr("cannot be merged"));
}

TEST_F(Running, TwoRunsInOneFolderKeepOutOfEachOthersWay) {
  const Plan plan = hats("games = 20");
  Session first(plan, {out()});
  const Results second = run(plan);
  EXPECT_THAT(refusal([&] { run(plan, {.fresh = true}); }), HasSubstr("another run is writing"));
  first.play({});
  EXPECT_EQ(courses(first.finish()), courses(second));
  EXPECT_EQ(courses(load_results(archive())), courses(second));
}

TEST_F(Running, AStoreInUseOnAnotherMachineIsLeftAlone) {
  const Plan plan = hats("games = 4");
  run(plan, {.shard = {1, 2}});
  const Session busy(plan, {out(), {2, 2}});
  std::ofstream(out() / ".shard-2-of-2.sqlite.lock") << "node7";
  EXPECT_THAT(load_results(archive()).warnings, Contains(HasSubstr("another machine")));
}

TEST_F(Running, AStoreThatCrashedOnAnotherMachineIsReadButNeverTouched) {
  const Plan plan = hats("games = 4");
  {
    Session crashing(plan, {scratch.path() / "there"});
    crashing.play({});
    std::filesystem::copy(scratch.path() / "there", out());
  }
  std::filesystem::remove(out() / "results.sqlite-shm");
  scratch.write("out/.results.sqlite.lock", "node7");
  const auto bytes = [&] {
    return read_file(out() / "results.sqlite") + read_file(out() / "results.sqlite-wal");
  };
  const std::string before = bytes();
  EXPECT_EQ(run(hats("games = 5")).games(), 10);
  EXPECT_EQ(played, 2);
  EXPECT_EQ(load_results(archive()).games(), 10);
  EXPECT_TRUE(bytes() == before);
  EXPECT_FALSE(std::filesystem::exists(out() / "results.sqlite-shm"));
}

TEST_F(Running, FreshDeletesOnlyTheStoresThatKibitzWrote) {
  std::string foreign = read_file(testing::source_path("tests/lab/store_v1.sqlite"));
  foreign.replace(foreign.find("Kbtz"), 4, "Mine");
  scratch.write("out/results.sqlite", foreign);
  scratch.write("out/results-notes.sqlite", "notes");
  run(hats("games = 2"));
  std::filesystem::copy(out() / "results.2.sqlite", out() / "results-backup.sqlite");
  EXPECT_EQ(run(hats("games = 3\nseed = 2"), {.fresh = true}).games(), 6);
  EXPECT_TRUE(read_file(out() / "results.sqlite") == foreign);
  EXPECT_EQ(read_file(out() / "results-notes.sqlite"), "notes");
  EXPECT_TRUE(std::filesystem::exists(out() / "results-backup.sqlite"));

  scratch.write("out/results.sqlite", "notes");
  EXPECT_THAT(refusal([&] { run(hats(""), {.fresh = true}); }), HasSubstr("move it away"));
  EXPECT_EQ(read_file(out() / "results.sqlite"), "notes");
}

TEST_F(Running, FixedDealsAreTakenInTurn) {
  for (const char* hats : {"4,0,1,2,3", "2,0,1,3,4"}) {
    scratch.write(
        std::string("deals/") + hats + ".jsonl",
        std::string(
            R"({"format":"kibitz-record","version":1,"game":"hats","settings":{"colours":"5"},"chance":[[)") +
            hats + "]]}\n");
  }
  scratch.write("deals/LICENSE.txt", "no deal");
  EXPECT_EQ(hats("deals = 'deals'").cells[0].games, 2);
  const Results results = run(hats("deals = 'deals'\ngames = 3"));
  std::string firsts;
  for (const GameResult& game : results.cells[1].games)
    firsts += results.tag_lists[game.tags][0].back();
  EXPECT_EQ(firsts, "242");
  EXPECT_THAT(refusal([&] { run(hats("settings.colours = 5")); }), HasSubstr("other deals"));
  EXPECT_THAT(refusal([&] { return hats("deals = 'deals'\nsettings.colours = 4"); }),
              HasSubstr("fixed deal 0 does not fit"));
}

TEST_F(Running, RowsMayComeFromAnywhere) {
  const Plan plan = hats("games = 6");
  const auto expected = courses(run(plan, {.folder = scratch.path() / "usual"}));
  Session session(plan, {out()});
  for (std::uint32_t cell = 0; cell < plan.cells.size(); ++cell) {
    for (const std::uint32_t deal : session.missing()[cell]) {
      const GameRow row = *Worker(plan).play(cell, deal);
      session.add(std::array{row, row});
    }
  }
  EXPECT_EQ(courses(session.finish()), expected);
}

TEST_F(Running, AFailingAgentStopsTheRunAndLosesNoOtherGames) {
  Plan plan = hats("games = 50");
  plan.cells[1].entrants = {std::make_shared<Entrant>(
      Entrant{[]() -> std::unique_ptr<Player> { throw std::runtime_error("no weights"); }})};
  EXPECT_THAT([&] { run(plan, {}, 1); },
              ::testing::ThrowsMessage<std::runtime_error>("game 0 of deduce: no weights"));
  EXPECT_EQ(load_results(archive()).games(), 1);
}

TEST_F(Running, AChangedBotPlaysOnlyItsOwnGamesAgain) {
  const Plan plan = duel("agents = ['random', 'always', 'always:move=1']\ngames = 4");
  run(plan);
  run(with_changed(plan, "always"));
  EXPECT_EQ(played, 8);
  EXPECT_EQ(load_results(archive()).games(), 12);
  EXPECT_EQ(load_results(archive()).cells[0].cell.members[1].identity,
            plan.cells[0].members[1].identity + "-new");
  run(plan);
  EXPECT_EQ(played, 0);
}

TEST_F(Running, ASequentialTestStopsAtTheSameGameHoweverItIsRun) {
  const std::string match = "agents = ['random', 'always']\nsprt = [0, 40]\n";
  const Results alone = run(duel(match), {.folder = scratch.path() / "alone"}, 1);
  ASSERT_TRUE(alone.sprt->decided());
  EXPECT_EQ(alone.games(), 2 * alone.sprt->pairs());

  EXPECT_FALSE(run(duel(match + "games = 6")).sprt->decided());
  EXPECT_EQ(courses(run(duel(match), {}, 4)), courses(alone));
  EXPECT_EQ(courses(load_results(archive())), courses(alone));
  EXPECT_THAT(load_results(archive()).warnings, IsEmpty());
  run(duel(match));
  EXPECT_EQ(played, 0);
}

TEST_F(Running, BothSidesOfAPairingGetTheSameOpening) {
  run(duel("agents = ['always', 'always:move=1']\ngames = 20\nopening_plies = 2"));
  std::set<Joint> openings;
  for (std::uint32_t game = 0; game < 20; game += 2) {
    const Record home = *load_stored_game(catalog, out(), {.game = game}).record;
    const Record away = *load_stored_game(catalog, out(), {.game = game + 1}).record;
    EXPECT_EQ(home.players[0], away.players[1]);
    EXPECT_EQ(home.history.steps[1], away.history.steps[1]);
    EXPECT_NE(home.history.steps[2], away.history.steps[2]);
    openings.insert(home.history.steps[0].actions);
  }
  EXPECT_GT(openings.size(), 2);
}

TEST_F(Running, AStoredGameIsTheGameThatWasPlayed) {
  const Plan plan = hats("games = 5\nsettings = { players = [2, 3], colours = 6 }");
  run(plan);
  const PlannedCell& cell = plan.cells[3];
  const GameSeeds seeds = game_seeds(1, 4);
  const auto match = cell.game->start(seeds.chance);
  std::vector<std::unique_ptr<Player>> players;
  std::vector<Controller> controllers;
  for (const Seat seat : Seats::below(3)) {
    controllers.push_back(
        {players.emplace_back(cell.entrants[0]->make_player()).get(), Seats::of(seat)});
  }
  const Result result = play_game(*match, controllers, seeds.agents);
  const StoredGame stored = load_stored_game(catalog, out(), {{"Deduce"}, {{"players", "3"}}, 4});
  EXPECT_EQ(stored.record->history, match->history());
  EXPECT_EQ(stored.row.result, result);

  const auto ask = [&](const GameQuery& query) {
    return refusal([&] { load_stored_game(catalog, out(), query); });
  };
  EXPECT_THAT(ask({}), HasSubstr("--agent; there are random and deduce"));
  EXPECT_THAT(ask({{"deduce"}}), HasSubstr("--set"));
  EXPECT_THAT(ask({{"deduce"}, {{"players", "4"}}}), HasSubstr("only with 2 and 3"));
  EXPECT_THAT(ask({{"deduce"}, {{"players", "3"}}, 5}), HasSubstr("count from 0"));
}

TEST_F(Running, ReadsAStoreOfVersionOne) {
  std::filesystem::create_directory(out());
  write_file(out() / "results.sqlite",
             read_file(testing::source_path("tests/lab/store_v1.sqlite")));
  const Json row = report_json(load_results(archive()))["results"][1];
  EXPECT_EQ(row["agent"], "peek");
  EXPECT_EQ(row["wins"], 6);
  EXPECT_EQ(row["ceiling"], true);
  const StoredGame game = load_stored_game(catalog, out(), {{"random"}, {}, 5});
  EXPECT_EQ(result_of(*game.record, *replay(*game.record)), game.row.result);
}

TEST_F(Running, ReadsAStoreOfVersionTwo) {
  scratch.write("out/results.sqlite", read_file(testing::source_path("tests/lab/store_v2.sqlite")));
  const Results results = load_results(archive());
  EXPECT_EQ(results.header.seed.digits(), "1234567890123456789012345678901234567890");
  EXPECT_EQ(results.cells.at(1).cell.trial_seat, 1);
  EXPECT_EQ(results.games(), 6);
  const auto reads = StoreReader(out() / "results.sqlite").reads();
  EXPECT_EQ(std::ranges::count(reads, "/class/bot.sh", [](auto& each) { return each.read.path; }),
            1);
  const StoredGame game = load_stored_game(catalog, out(), {{"bot", "deduce"}, {}, 2});
  EXPECT_EQ(result_of(*game.record, *replay(*game.record)), game.row.result);
}

TEST_F(Running, RefusesFilesThatAreNoStoreOfThisVersion) {
  std::filesystem::create_directory(out());
  const auto open = [&](const std::string& bytes) {
    write_file(out() / "results.sqlite", bytes);
    return refusal([&] { load_results(archive()); });
  };
  std::string store = read_file(testing::source_path("tests/lab/store_v1.sqlite"));
  EXPECT_THAT(open(std::string(5000, 'x')), HasSubstr("results.sqlite: this is damaged"));
  EXPECT_THAT(open(store.substr(0, store.size() / 2)), HasSubstr("damaged"));
  constexpr std::size_t kVersionByte = 63;
  store[kVersionByte] = kStoreVersion + 1;
  EXPECT_THAT(open(store), HasSubstr("needs a newer Kibitz"));
}

TEST(PackedHistory, RoundTripsAndSurvivesDamage) {
  Rng rng(3);
  for (int trial = 0; trial < 200; ++trial) {
    History history;
    const auto draw = [&] {
      while (rng.below(3) == 0) {
        Draw& numbers = history.draws.emplace_back(rng.below(5));
        for (std::uint32_t& number : numbers) number = rng.next() >> (32 + rng.below(32));
      }
      return static_cast<std::uint32_t>(history.draws.size());
    };
    history.setup_draws = draw();
    history.steps.resize(rng.below(9));
    for (Step& step : history.steps) {
      step = {.seats = Seats::from_word(1 + rng.below(255)), .draws_end = draw()};
      for (const Seat seat : step.seats) step.actions[seat] = rng.next() >> (48 + rng.below(16));
    }
    std::string bytes = pack_history(history);
    ASSERT_EQ(unpack_history(bytes), history);
    bytes[rng.below(bytes.size())] ^= static_cast<char>(1 + rng.below(255));
    refusal([&] {
      const History damaged = unpack_history(bytes);
      for (const Step& step : damaged.steps) EXPECT_LE(step.draws_end, damaged.draws.size());
    });
  }
}

}  // namespace
}  // namespace kibitz::lab
