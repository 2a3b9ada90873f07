#include "support/game_suite.hpp"

#include <gtest/gtest.h>

#include "audit/audit.hpp"
#include "base/digest.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "support/scratch.hpp"

namespace kibitz::testing {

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
    EXPECT_NO_THROW(audit_record(catalog, record, rng));
  }
}

std::string frozen_ending(const Catalog& catalog, const std::string& game) {
  const Record record =
      read_record(catalog, read_file(source_path("tests/games/" + game + "/record_v1.jsonl")));
  return replay(record)->outcome().ending;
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
