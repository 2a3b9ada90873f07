#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "games/pandemic/agents/learned/lookahead.hpp"
#include "games/pandemic/agents/turns/turn_search.hpp"
#include "games/pandemic/rules/infection_odds.hpp"
#include "games/pandemic/scene.hpp"
#include "games/pandemic/training/generated_games.hpp"

namespace kibitz::pandemic {
namespace {

TEST(NetworkEvaluator, GivesTheSameScoreWhateverItSawBefore) {
  const auto rules = rules_for("roles=dispatcher+medic+quarantine_specialist+researcher");
  const auto& game = game_of<Pandemic>(*rules);
  ValueSearch search(game, Network::shipped(), {.width = 4});
  for (const View& view : turn_starts(*rules, 1)) {
    for (const ValueSearch::End end : search.run(view, game.all_seats())) {
      NetworkEvaluator fresh(game, Network::shipped());
      fresh.look_at(view, Moment::kTurnEnd);
      ASSERT_EQ(fresh.score(search.board(end)), end.score);
    }
  }
}

TEST(NetworkEvaluator, KeepsNothingThatAMoveMakesWrongOnAnyMap) {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    const Pandemic game = generated_game(seed);
    ValueSearch search(game, Network::shipped(), {.width = 16});
    AfterDraw after_draw(game, Network::shipped(), {.futures = 1});
    Chance chance(seed);
    Rng rng(seed);
    for (State state = game.start(chance); !state.board.over();) {
      const View view = Pandemic::view(state);
      const std::vector<ValueSearch::End>& ends = search.run(view, game.all_seats());
      const ValueSearch::End end = rng.pick(ends);
      NetworkEvaluator fresh(game, Network::shipped());
      fresh.look_at(view, Moment::kTurnEnd);
      ASSERT_EQ(fresh.score(search.board(end)), end.score) << seed;
      state.board = search.board(ends[0]);
      after_draw.play_out(state, chance, rng);
    }
  }
}

TEST(NetworkEvaluator, KeepsNothingThatAnotherGameMakesWrong) {
  const auto rules = rules_for("players=3 cure_cards=3");
  const auto& game = game_of<Pandemic>(*rules);
  NetworkEvaluator kept(game, Network::shipped());
  for (int index = 0; index < 4; ++index) {
    replay(testing::play_record(*rules, {"scripted"}, index), [&](const Match& match) {
      const State& state = state_of<Pandemic>(match);
      ASSERT_EQ(kept.at_turn_start(state),
                NetworkEvaluator(game, Network::shipped()).at_turn_start(state));
    });
  }
}

TEST(ValueSearch, AtFullWidthNoEndOfTheTurnBeatsItsBest) {
  const auto rules = rules_for("rules=paindemic roles=scientist+medic");
  const auto& game = game_of<Pandemic>(*rules);
  ValueSearch search(game, Network::shipped(), {.width = 100'000});
  for (View view : turn_starts(*rules, 2)) {
    if (view.board.cured.any()) break;
    view.board.actions_left = 2;
    const float best = search.run(view, game.all_seats()).front().score;
    TurnSearch every(game, {.width = 100'000, .shortest_flight = 2});
    for (const TurnSearch::Node end : every.run(view, game.all_seats(), nullptr)) {
      ASSERT_LE(search.evaluator().score(every.board(end)), best);
    }
  }
}

TEST(ValueSearch, FindsAWinThatNeedsASharedCardAndAnotherSeatsAirlift) {
  Scene scene("roles=scientist+medic");
  scene.cured("black red yellow").hand(0, "paris essen milan").hand(1, "chicago airlift");
  scene.pawn(0, "santiago").pawn(1, "chicago").board.actions_left = 3;
  ValueSearch search(scene.game, Network::shipped(), {.width = 4});
  Words moves;
  for (const PlannedMove move : search.line(search.run(scene.view(), Seats::below(2)).front())) {
    moves.push_back(scene.game.move_text(move.action));
  }
  EXPECT_THAT(moves,
              ElementsAre("airlift 0", "to chicago", "take chicago", "drive atlanta", "cure blue"));
}

TEST(Futures, AgreeWithTheViewAndWithItsOdds) {
  const auto rules = rules_for("rules=paindemic epidemics=6");
  const auto& game = game_of<Pandemic>(*rules);
  const View view = turn_starts(*rules, 3).at(5);
  const EpidemicWindow window = game.epidemic_window(view.board);
  constexpr int kFutures = 2000;
  Futures futures(game, view, 1);
  const Cities top = view.piles.from_bottom[view.piles.count - 1];
  int epidemics_first = 0;
  int city_first = 0;
  int card_first = 0;
  int cards_first = 0;
  for (int i = 0; i < kFutures; ++i) {
    const State& state = futures.next().state;
    ASSERT_EQ(Pandemic::view(state), view);
    const auto deck = std::span(state.player_deck).first(view.board.deck_size);
    ASSERT_EQ(std::ranges::count(deck, Card::kEpidemic), 6 - view.board.epidemics);
    ASSERT_EQ(std::set(deck.begin(), deck.end()).size(), view.board.undrawn.size() + 1);
    epidemics_first += deck[deck.size() - 1 - window.safe] == Card::kEpidemic ? 1 : 0;
    city_first += state.infection_deck[state.infection_size - 1] == top.first() ? 1 : 0;
    cards_first += deck.back() != Card::kEpidemic ? 1 : 0;
    card_first += deck.back() == card_of(view.board.undrawn.first()) ? 1 : 0;
  }
  EXPECT_NEAR(1.0 * epidemics_first / kFutures, 1.0 / window.cards, 0.005);
  EXPECT_NEAR(1.0 * city_first / kFutures, 1.0 / top.size(), 0.03);
  EXPECT_NEAR(1.0 * card_first / cards_first, 1.0 / view.board.undrawn.size(), 0.015);
}

double total_score(const Network& network) {
  double total = 0;
  replay(read_record(pandemic_catalog(),
                     read_file(testing::source_path("tests/games/pandemic/record_v1.jsonl"))),
         [&](const Match& match) {
           NetworkEvaluator judge(game_of<Pandemic>(match.rules()), network);
           const View view = Pandemic::view(state_of<Pandemic>(match));
           judge.look_at(view, view.board.turn % 2 == 0 ? Moment::kTurnStart : Moment::kTurnEnd);
           total += judge.score(view.board);
         });
  return total;
}

TEST(Weights, AFileOfVersion1StillOpensAndMeansTheSame) {
  const Network network =
      Network::from_bytes(read_file(testing::source_path("tests/games/pandemic/weights_v1.bin")));
  EXPECT_NEAR(total_score(network), 308.4126, 1e-3);
  EXPECT_NEAR(total_score(Network::from_bytes(network.bytes())), 308.4126, 1e-3);
}

TEST(Weights, AFileOfVersion1MakesTheChoicesThatItMade) {
  const std::string spec =
      "value:weights=" + testing::source_path("tests/games/pandemic/weights_v1.bin");
  const auto rules = rules_for("roles=dispatcher+medic+operations_expert+researcher epidemics=6");
  EXPECT_EQ(testing::signature(*rules, spec, 2), "0f38f1b4bdfb54c2");
  EXPECT_EQ(make_entrant(*rules, spec).identity, make_entrant(*rules, spec + ",draws=0").identity);
  EXPECT_NE(make_entrant(*rules, spec).identity, make_entrant(*rules, spec + ",draws=72").identity);
}

TEST(Weights, AFileOfVersion2StillOpensAndMeansTheSame) {
  const std::string bytes = read_file(testing::source_path("tests/games/pandemic/weights_v2.bin"));
  const Network network = Network::from_bytes(bytes);
  EXPECT_TRUE(network.bytes() == bytes);
  EXPECT_NEAR(total_score(network), 308.4126, 1e-3);
}

TEST(Weights, AnyOtherFileIsRefusedWithItsCause) {
  const std::string bytes = Network::shipped().bytes();
  const auto refusal = [](const std::string& file) -> std::string {
    try {
      Network::from_bytes(file);
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  };
  std::string flipped = bytes;
  flipped[bytes.size() / 2] ^= 1;
  std::string newer = bytes;
  newer[bytes.find('\n') - 1] = '3';
  EXPECT_THAT(refusal(""), HasSubstr("not a file of kibitz pandemic weights"));
  EXPECT_THAT(refusal(bytes.substr(0, 30)), HasSubstr("cut short"));
  EXPECT_THAT(refusal(flipped), HasSubstr("damaged"));
  EXPECT_THAT(refusal(newer), HasSubstr("newer"));
}

TEST(Learned, TheNetworkBeatsThePlanner) {
  const auto rules = rules_for("rules=paindemic players=4 epidemics=5");
  EXPECT_GT(testing::count_wins(*rules, {"value:width=12"}, 48),
            testing::count_wins(*rules, {"planner:width=12"}, 48) + 8);
}

TEST(Learned, DrawsChangeTheChoiceOfSomeTurns) {
  const auto rules = rules_for("rules=paindemic epidemics=6");
  EXPECT_NE(testing::signature(*rules, "value:width=12", 2),
            testing::signature(*rules, "value:width=12,draws=0", 2));
}

TEST(Learned, OnlyTheOracleIsACeiling) {
  const auto rules = rules_for("");
  for (const AgentType& agent : rules->type().agents()) {
    EXPECT_EQ(make_entrant(*rules, agent.info.name).ceiling, agent.info.name == "oracle");
  }
  const std::string quick =
      "oracle:width=3,futures=1,playouts=2,candidates=2,depth=2,playout_width=1";
  EXPECT_FALSE(testing::play_result(*rules, {quick}, 0).fault);
}

TEST(Learned, BestUsesTheNetworkOnEveryMap) {
  EXPECT_EQ(make_entrant(*rules_for("players=4 epidemics=6"), "best").note, "");
  const auto rules =
      pandemic_catalog().game("pandemic").rules({{"map", "ring.json", ring_map(30, 3)}});
  EXPECT_EQ(make_entrant(*rules, "best").identity,
            make_entrant(*rules, "lookahead:playouts=100").identity);
  EXPECT_EQ(make_entrant(*rules, "reviewer").identity, make_entrant(*rules, "value").identity);
  EXPECT_THAT(make_entrant(*rules_for("actions=9"), "best").note,
              HasSubstr("not trained for these numbers"));
}

TEST(Lookahead, StopsOnceTheChoiceIsClear) {
  const auto rules = rules_for("rules=paindemic epidemics=6");
  const auto& game = game_of<Pandemic>(*rules);
  const View view = turn_starts(*rules, 1).at(2);
  ValueSearch search(game, Network::shipped(), {});
  const auto& ends = search.run(view, game.all_seats());
  const auto ranked = [&](double margin) {
    Lookahead lookahead(game, Network::shipped(),
                        {.playouts = 24, .candidates = 8, .margin = margin}, {});
    std::vector<Candidate> candidates = shortlist(search, ends, 8);
    Rng rng(1);
    lookahead.rank(candidates, view, nullptr, rng);
    return candidates;
  };
  // Those that the first round drops have the same figures either way. The leader has fewer tests.
  EXPECT_EQ(position_key(ranked(0).back().board), position_key(ranked(10).back().board));
  EXPECT_NE(ranked(0).front().chance, ranked(10).front().chance);
}

TEST(Learned, DoesWithoutWhatItIsToldTo) {
  const auto rules = rules_for("roles=researcher+scientist");
  const auto moves_of = [&](const std::string& spec) {
    std::set<Verb> verbs;
    for (const Step& step : testing::play_record(*rules, {spec}, 1).history.steps) {
      const Move move(step.actions[step.seats.first()]);
      verbs.insert(move.plays_event()         ? Verb::kPlay
                   : move.verb == Verb::kTake ? Verb::kGive
                                              : move.verb);
    }
    return verbs;
  };
  EXPECT_THAT(moves_of("value:width=4"), ::testing::IsSupersetOf({Verb::kPlay, Verb::kGive}));
  EXPECT_THAT(moves_of("value:width=4,without=sharing"), Not(Contains(Verb::kGive)));
  EXPECT_THAT(moves_of("value:width=4,without=events"), Not(Contains(Verb::kPlay)));
}

TEST(Learned, AdvisesOnEveryLegalActionWithAChance) {
  const auto rules = rules_for("rules=paindemic");
  const auto match = rules->start(1);
  const Perspective all(*match, Seats::below(2));
  const auto player = make_entrant(*rules, "lookahead:width=8,playouts=8").make_player();
  player->begin(all, 1);
  const Seat seat = match->to_act().first();
  const std::vector<Advice> advice = player->advise(all, seat);
  ASSERT_EQ(advice.size(), match->legal(seat).size());
  EXPECT_TRUE(std::ranges::is_sorted(advice, std::greater(), &Advice::value));
  EXPECT_GT(advice.front().value, 0.5);
  EXPECT_LT(advice.back().value, advice.front().value);
  EXPECT_GE(advice.back().value, 0);
  EXPECT_GE(advice.front().line.size(), kActionsPerTurn);
}

}  // namespace
}  // namespace kibitz::pandemic
