#include "support/game_suite.hpp"

#include <gtest/gtest.h>

#include <set>

#include "core/digest.hpp"
#include "core/json.hpp"
#include "core/text.hpp"

namespace kibitz::testing {
namespace {

std::vector<Action> legal_moves(const Match& match, Seat seat) {
  return {match.legal(seat).begin(), match.legal(seat).end()};
}

void check_moves(const Match& match, Seat seat, Rng& rng) {
  const std::vector<Action> moves = legal_moves(match, seat);
  ASSERT_FALSE(moves.empty());
  EXPECT_EQ(std::set(moves.begin(), moves.end()).size(), moves.size());
  Joint joint{};
  for (const Seat other : match.to_act()) joint[other] = rng.pick(match.legal(other));
  // A few at each step reach every kind of move over a game, and keep the suite quick.
  constexpr int kTried = 4;
  for (int i = 0; i < kTried; ++i) {
    joint[seat] = rng.pick(moves);
    ASSERT_LT(joint[seat], match.rules().action_count());
    EXPECT_EQ(match.rules().parse_move(match.rules().move_text(joint[seat])), joint[seat]);
    EXPECT_NO_THROW(match.sample(match.to_act(), rng)->apply(joint));
  }
}

void check_sample(const Match& match, Seats seats, Rng& rng) {
  const auto world = match.sample(seats, rng);
  EXPECT_EQ(world->view_json(seats), match.view_json(seats));
  EXPECT_EQ(world->view_text(seats), match.view_text(seats));
  EXPECT_EQ(world->to_act(), match.to_act());
  for (const Seat seat : seats) EXPECT_EQ(legal_moves(*world, seat), legal_moves(match, seat));
}

void check_position(const Match& match, Rng& rng) {
  for (const Seat seat : match.to_act()) check_moves(match, seat, rng);
  const auto viewer = static_cast<Seat>(rng.below(match.rules().seats() + 1));
  const Seats seats = Seats::of(viewer) & Seats::below(match.rules().seats());
  check_sample(match, seats, rng);
  for (const Json& event : match.last_events(seats)) {
    EXPECT_TRUE(event.contains("kind") && event.contains("text")) << event;
  }
  EXPECT_EQ(match.outcome().ending.empty(), !match.over());
}

void check_outcome(const Match& match) {
  const GameInfo& info = match.rules().type().info();
  const Outcome outcome = match.outcome();
  std::size_t measures = 0;
  for (const Measure& measure : info.measures)
    measures += measure.by_seat ? match.rules().seats() : 1;
  EXPECT_EQ(outcome.measures.size(), measures);
  for (const double payoff : outcome.payoffs) {
    EXPECT_TRUE(payoff >= 0 && payoff <= 1) << payoff;
    EXPECT_TRUE(!info.cooperative || payoff == outcome.payoffs[0]);
  }
}

}  // namespace

Settings settings_from(const std::string& text) {
  Settings settings;
  for (const std::string& part : split(text, ' ')) {
    if (!part.empty()) settings.push_back(parse_setting(part));
  }
  return settings;
}

Record play_record(const Rules& rules, const std::vector<std::string>& specs, std::uint64_t index,
                   std::uint64_t seed) {
  const bool pooled = specs.size() == 1 && rules.type().info().shared_control;
  std::vector<std::unique_ptr<Player>> players;
  std::vector<Controller> controllers;
  std::vector<std::string> names;
  for (const Seat seat : Seats::below(rules.seats())) {
    names.push_back(specs[seat % specs.size()]);
    if (pooled && seat > 0) continue;
    players.push_back(make_entrant(rules, names.back()).make_player());
    controllers.push_back(
        {players.back().get(), pooled ? Seats::below(rules.seats()) : Seats::of(seat)});
  }
  const GameSeeds seeds = game_seeds(seed, index);
  const auto match = rules.start(seeds.chance);
  const Result result = play_game(*match, controllers, seeds.agents);
  return {rules.shared_from_this(), names, match->history(), result.fault};
}

Result play_result(const Rules& rules, const std::vector<std::string>& specs, std::uint64_t index) {
  const Record record = play_record(rules, specs, index);
  return result_of(record, *replay(record)).value();
}

int count_wins(const Rules& rules, const std::vector<std::string>& specs, int games) {
  int wins = 0;
  for (int i = 0; i < games; ++i)
    wins += play_result(rules, specs, i).outcome.payoffs[0] == 1 ? 1 : 0;
  return wins;
}

void check_game(const Catalog& catalog, const Rules& rules, int games, const std::string& spec) {
  for (int i = 0; i < games && !::testing::Test::HasFailure(); ++i) {
    SCOPED_TRACE(rules.identity() + ", game " + std::to_string(i));
    const Record record = play_record(rules, {spec}, i);
    ASSERT_FALSE(record.fault) << record.fault->detail;
    Rng rng(i);
    const auto end = replay(record, [&](const Match& match) { check_position(match, rng); });
    ASSERT_TRUE(end->over());
    check_outcome(*end);
    const Record copy = read_record(catalog, write_record(record));
    EXPECT_EQ(copy.history, record.history);
    EXPECT_EQ(copy.rules->identity(), rules.identity());
    EXPECT_EQ(replay(copy)->outcome(), end->outcome());
  }
}

std::string signature(const Rules& rules, const std::string& spec, int games) {
  std::string text;
  for (int i = 0; i < games; ++i) {
    const History history = play_record(rules, {spec}, i).history;
    for (const Draw& draw : history.draws) text += json_text(draw);
    for (const Step& step : history.steps) {
      for (const Seat seat : step.seats) text += std::to_string(step.actions[seat]) + ' ';
    }
  }
  return digest(text);
}

}  // namespace kibitz::testing
