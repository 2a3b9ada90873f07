#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "coach/game_file.hpp"
#include "core/extensions/teamwork.hpp"
#include "fuzz/target.hpp"
#include "lab/fit/tune_space.hpp"
#include "support/scratch.hpp"

// What the games read: moves, options, agents' SPECs, positions, maps and whole games.

namespace kibitz::fuzz {
namespace {

// "GAME", then a line for each KEY=VALUE.
std::shared_ptr<const Rules> rules_from(std::string_view text) {
  const GameType& game = catalog().game(take_until(text, '\n'));
  Settings settings;
  while (!text.empty()) settings.push_back(parse_setting(take_until(text, '\n')));
  return game.rules(settings);
}

const std::vector<std::shared_ptr<const Rules>>& usual_rules() {
  static const auto all = [] {
    std::vector<std::shared_ptr<const Rules>> rules;
    for (const auto& game : catalog().games()) rules.push_back(game->rules());
    return rules;
  }();
  return all;
}

Inputs move_seeds() {
  constexpr int kSamples = 12;
  Inputs seeds;
  for (const auto& rules : usual_rules()) {
    for (int i = 0; i < kSamples; ++i) {
      std::string text = rules->move_text(i * rules->action_count() / kSamples);
      if (!text.empty()) seeds.push_back(std::move(text));
    }
  }
  return seeds;
}

void run_move(std::string_view input) {
  for (const auto& rules : usual_rules()) {
    const std::optional<Action> action = rules->parse_move(input);
    if (!action) continue;
    require(rules->parse_move(rules->move_text(*action)) == action, "a move reads back");
    const std::unique_ptr<Match> match = rules->start(1);
    const bool legal = match->accepts(match->to_act().first(), *action);
    Joint joint;
    joint.fill(*action);
    require((testing::refusal([&] { match->apply(joint); }) == "accepted") == legal,
            "exactly the accepted moves apply");
  }
}

Inputs option_seeds() {
  Inputs seeds = {"pandemic\nroles=medic+dispatcher\nevents=airlift+forecast\nstart=Lima"};
  for (const auto& rules : usual_rules()) {
    std::string& seed = seeds.emplace_back(rules->type().info().name);
    for (const Setting& setting : rules->options().settings()) {
      seed += fmt::format("\n{}={}", setting.key, setting.value);
    }
  }
  return seeds;
}

Inputs spec_seeds() {
  constexpr std::size_t kInOneSpec = 8;
  Inputs seeds;
  for (const auto& game : catalog().games()) {
    for (const AgentType& agent : game->agents()) {
      const std::vector<OptionSpec>& specs = agent.info.parameters;
      for (std::size_t i = 0; i < specs.size(); ++i) {
        if (i % kInOneSpec == 0) seeds.push_back(game->info().name + ' ' + agent.info.name + ':');
        seeds.back() += fmt::format("{}={},", specs[i].name, specs[i].fallback);
      }
    }
  }
  return seeds;
}

// "GAME SPEC". Only an agent that is quick whatever its weights goes on to play.
void run_spec(std::string_view input) {
  constexpr int kSteps = 12;
  const GameType& game = catalog().game(take_until(input, ' '));
  const Rules& rules =
      **std::ranges::find(usual_rules(), &game, [](const auto& each) { return &each->type(); });
  const std::string spec(input);
  make_entrant(rules, spec);
  testing::refusal([&] {
    const lab::TuneSpace space(game, spec, {});
    const std::string tuned = space.spec_at(space.start());
    require(testing::refusal([&] { make_entrant(rules, tuned); }) == "accepted",
            "tune starts from a SPEC that is accepted");
  });
  const AgentSpec parsed = parse_agent_spec(spec);
  const Options given(game.agent(parsed.name).info.parameters, parsed.parameters);
  const auto raises_budget = [&](const OptionSpec& option) {
    return !option.tunable && parse_number(given.text(option.name)) > parse_number(option.fallback);
  };
  if (std::ranges::count(quick_agents(game), parsed.name) > 0 &&
      std::ranges::none_of(given.specs(), raises_budget)) {
    short_game(rules, spec, kSteps);
  }
}

// For an option that holds a whole position or map.
Target option_target(const std::string& game, const std::string& key,
                     std::function<Inputs()> seeds) {
  return {game + '_' + key, std::move(seeds), [game, key](std::string_view input) {
            if (input.empty()) return;
            const std::string bytes(input);
            const Setting setting =
                key == "map" ? Setting{key, "map.json", bytes} : Setting{key, bytes};
            use_rules(*catalog().game(game).rules({setting}), input);
          }};
}

constexpr std::string_view kWindingMap = R"({"MAP_SIZE_X":4,"MAP_SIZE_Y":3,"obstacles":[[3,0]],
  "path":[[0,0],[0,1],[1,1],[1,0],[2,0],[2,1],[2,2],[3,2]]})";

Inputs record_seeds() {
  constexpr int kSteps = 10;
  Inputs seeds;
  for (const auto& game : catalog().games()) {
    seeds.push_back(sample("tests/games/" + game->info().name + "/record_v1.jsonl"));
  }
  std::vector<std::shared_ptr<const Rules>> all = usual_rules();
  all.push_back(catalog().game("towers").rules(
      {{"map", "map.json", std::string(kWindingMap)}, {"turns", "5"}}));
  all.push_back(catalog().game("pandemic").rules({{"position", sample("examples/position.txt")}}));
  for (const auto& rules : all) {
    Record record = short_game(*rules, "random", kSteps);
    if (!replay(record)->over()) record.fault = {Seats::of(1), "timeout", "it was late"};
    seeds.push_back(write_record(record));
  }
  return seeds;
}

Inputs hanab_live_seeds() {
  constexpr int kWholeGame = 200;
  Inputs seeds;
  for (const char* text : {"hanabi\nrules=3colors\ndeck_plays=true\nending=all_or_nothing",
                           "hanabi\nrules=rainbow5\nplayers=6\nempty_hints=true\nfirst_seat=2"}) {
    const auto rules = rules_from(text);
    seeds.push_back(
        rules->type().formats().front().write(short_game(*rules, "conventions", kWholeGame)));
  }
  const std::string deck = seeds[0].substr(0, seeds[0].find("\"actions\""));
  seeds.push_back("// A comment.\n[" + sample("tests/cli/foreign/short_deck.json") + ",]");
  seeds.push_back(deck + R"("actions":[{"type":"play","target":1},{"type":1,"target":6},)"
                         R"({"type":4}],"firstPlayer":0})");
  return seeds;
}

Inputs transcript_seeds() {
  const std::string opening =
      "0:stdout all: BEGIN BREAKTHROUGH A B\n0:stdout all: MOVE a 2 TO a 3\n";
  const std::string verdict = "0:stdout all: FINAL A BEATS B\n";
  return {opening + "0:stderr: Invalid move: 2 MOVE a 7 TO a 1\n" + verdict,
          opening + "Referee: player 2 (timeout): it was late\n" + verdict};
}

void run_game_file(std::string_view input) {
  const Record record = read_game_text(catalog(), decode_text(input));
  use_record(record);
  for (const ForeignFormat& format : record.rules->type().formats()) {
    if (!format.write) continue;
    std::string written;
    if (testing::refusal([&] { written = format.write(record); }) != "accepted") continue;
    require(testing::refusal([&] { read_game_text(catalog(), written); }) == "accepted",
            "an exported game reads back");
  }
}

// For files that need more than their text: one of several games, a map, or made-up cards.
void run_reader(const std::string& name, std::string_view input, const ReadOptions& options) {
  const GameType& game = catalog().game(name);
  const GameFile file = game.extension<GameReader>()->read(game, decode_text(input), options);
  use_record(file.record);
  if (!file.guess_again) return;
  const Record other = file.guess_again(1);
  require(testing::refusal([&] { replay(other); }) == "accepted", "every guess fits the moves");
}

Inputs partial_game_seeds() {
  std::string listed = sample("tests/cli/foreign/own_hand_unknown.json");
  listed.insert(listed.rfind("}]}"), R"(, "orders": [1, 3])");
  return {sample("tests/cli/foreign/own_hand_unknown.json"), listed,
          sample("tests/cli/foreign/two_games.json")};
}

constexpr std::string_view kQuickPartner = "partner:budget=0";

// What a room would store for seat 0 after a few moves by `spec`.
std::string memory_after(const Rules& rules, const std::string& spec) {
  constexpr int kSteps = 4;
  const std::unique_ptr<Match> end = replay(short_game(rules, spec, kSteps));
  return rules.type().extension<Teamwork>()->memory_after(*end, 0, spec);
}

Inputs memory_seeds() {
  Inputs seeds = {"jjjjjjjjjjjjjjajjjjajjjjjjjjjjjjjjjaj"};
  for (const char* text : {"hanabi", "hanabi\nplayers=6"}) {
    seeds.push_back(memory_after(*rules_from(text), std::string(kQuickPartner)));
  }
  return seeds;
}

void run_memory(std::string_view input) {
  static const auto rules = rules_from("hanabi\nplayers=3");
  const Teamwork& teamwork = *rules->type().extension<Teamwork>();
  const std::string spec = teamwork.with_memory(kQuickPartner, input);
  if (spec == kQuickPartner) throw InputError("the memory is passed over");
  require(testing::refusal([&] { make_entrant(*rules, spec); }) == "accepted",
          "a stored memory never keeps the agent from its seat");
  require(teamwork.with_memory(kQuickPartner, memory_after(*rules, spec)) != kQuickPartner,
          "the next memory reads back");
}

}  // namespace

Targets game_targets() {
  return {
      {"move", move_seeds, run_move},
      {"options", option_seeds,
       [](std::string_view input) { use_rules(*rules_from(input), input); }, true},
      {"agent_spec", spec_seeds, run_spec, true},
      option_target("pandemic", "position", [] { return Inputs{sample("examples/position.txt")}; }),
      option_target("pandemic", "map",
                    [] {
                      return Inputs{sample("examples/maps/islands.json"),
                                    sample("tests/cli/foreign/woods.txt")};
                    }),
      option_target(
          "breakthrough", "position",
          [] {
            return Inputs{
                "bbbb..bb/.b.b..../......../..w.b.../......../w......./.w.ww.../wwww.www b"};
          }),
      option_target("towers", "map", [] { return Inputs{std::string(kWindingMap)}; }),
      {"record", record_seeds, run_game_file},
      {"hanab_live", hanab_live_seeds, run_game_file},
      {"hanab_live_link", [] { return Inputs{sample("tests/cli/foreign/link.txt")}; },
       run_game_file},
      {"hanab_live_unseen", partial_game_seeds,
       [](std::string_view input) { run_reader("hanabi", input, {.game = 0}); }},
      {"hanabi_memory", memory_seeds, run_memory},
      {"arena_log", [] { return Inputs{sample("tests/cli/foreign/match.log")}; },
       [](std::string_view input) {
         run_reader("towers", input, {.settings = {{"map", "map.json", std::string(kWindingMap)}}});
       }},
      {"transcript", transcript_seeds, run_game_file},
  };
}

}  // namespace kibitz::fuzz
