#include "games/hanabi/hanabi.hpp"

#include <fmt/ranges.h>

#include <map>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "catalog/catalog.hpp"
#include "conformance/conformance.hpp"
#include "core/record.hpp"
#include "games/hanabi/encoding.hpp"

namespace kibitz::conformance {
namespace {

using hanabi::Hanabi;
using SiteRow = std::map<std::string, std::string>;

// Eight bits to a byte, the first in the highest place.
std::string bits_in_hex(std::vector<std::uint8_t> bits) {
  bits.resize((bits.size() + 7) / 8 * 8);
  std::string hex;
  for (std::size_t i = 0; i < bits.size(); i += 4) {
    hex += fmt::format("{:x}", bits[i] * 8 + bits[i + 1] * 4 + bits[i + 2] * 2 + bits[i + 3]);
  }
  return hex;
}

void check_observations(const Match& match, const Json& trace) {
  if (!trace.contains("obs")) return;
  const auto& game = game_of<Hanabi>(match.rules());
  const std::size_t turn = match.steps().size();
  for (const Seat seat : Seats::below(game.seats())) {
    const auto bits = hle_observation(game, game.view(state_of<Hanabi>(match), Seats::of(seat)));
    expect_equal(bits.size(), trace["obs_bits"].get<std::size_t>(), "the observation's length");
    expect_equal(bits_in_hex(bits), trace["obs"][turn][seat].get<std::string>(),
                 fmt::format("seat {}'s observation before move {}", seat, turn));
  }
}

void check_hle_trace(const GameType& type, const Json& trace) {
  const auto rules = type.rules({{"players", json_text(trace["players"])}});
  const auto& game = game_of<Hanabi>(*rules);
  expect_equal(game.variant().hand_size, trace["hand_size"].get<int>(), "the hand size");
  const auto match = rules->start(0, {.draws = {trace["deck"].get<Draw>()}, .closed = true});
  const hanabi::Table& table = state_of<Hanabi>(*match).table;
  for (std::size_t turn = 0; turn < trace["moves"].size(); ++turn) {
    check_observations(*match, trace);
    const auto what = [&](const char* name) { return fmt::format("{} at move {}", name, turn); };
    const auto legal = match->legal(static_cast<Seat>(turn % game.seats()));
    expect_equal(std::vector(legal.begin(), legal.end()),
                 trace["legal"][turn].get<std::vector<Action>>(), what("the list of moves"));
    match->apply(trace["moves"][turn].get<Action>());
    expect_equal(int{table.tokens}, trace["info_after"][turn].get<int>(), what("tokens"));
    expect_equal(int{table.fuses}, trace["lives_after"][turn].get<int>(), what("fuses"));
    expect_equal(game.score(table), trace["score_after"][turn].get<int>(), what("the score"));
  }
  check_observations(*match, trace);
  for (int suit = 0; suit < game.variant().suits; ++suit) {
    expect_equal(table.height(suit), trace["fireworks"][suit].get<int>(), "a stack");
  }
  const SiteRow endings{
      {"completed", "perfect"}, {"out_of_cards", "out of cards"}, {"out_of_lives", "strikeout"}};
  expect_equal(match->outcome().ending, endings.at(trace["end"]), "the ending");
  expect_equal(match->outcome().score, trace["score"].get<double>(), "the score");
  expect_equal(game.next_order(table), trace["cards_dealt"].get<int>(), "the cards dealt");
}

void check_site_result(const Record& record, const SiteRow& row) {
  const auto match = replay(record);
  const std::optional<Result> result = result_of(record, *match);
  if (!result) throw std::runtime_error("the game is unfinished");
  const hanabi::Table& table = state_of<Hanabi>(*match).table;
  const auto same = [&](const char* column, auto ours) {
    expect_equal(fmt::format("{}", ours), row.at(column), column);
  };
  same("players", record.rules->seats());
  same("score", result->outcome.score);
  same("strikes", 3 - table.fuses);
  same("turns", result->outcome.turns);
  same("stack_total", table.played.size());
  same("clues_left", table.tokens);
  const SiteRow endings{{"perfect", "perfect"},
                        {"out of cards", "final_round"},
                        {"no plays left", "no_plays_left"},
                        {"strikeout", "strikeout"},
                        {"stopped", "terminated"},
                        {"timeout", "timeout"},
                        {"perfect score missed", "all_or_nothing_fail"}};
  same("ended", endings.at(result->fault ? result->fault->cause : result->outcome.ending));
}

void check_site_game(const GameType& type, const std::string& text, const SiteRow& row) {
  const ForeignFormat& format = type.formats().front();
  expect_equal(format.recognises(text), true, "recognised");
  if (row.at("class").starts_with("unsupported")) {
    const std::string& name =
        row.at(row.at("class") == "unsupported_option" ? "options" : "variant");
    try {
      format.read(type, text);
    } catch (const InputError& error) {
      if (std::string_view(error.what()).find(name) == std::string_view::npos) throw;
      return;
    }
    throw std::runtime_error(name + " should be refused");
  }
  const Record record = format.read(type, text);
  check_site_result(record, row);
  const Record copy = format.read(type, format.write(record));
  if (record.rules->options().text("ending") != "last_round") return check_site_result(copy, row);
  // The game went on where the site would now stop it, so its export is shorter.
  expect_equal(replay(copy)->outcome().score, replay(record)->outcome().score, "exported score");
}

const Area kHleTraces("hanabi hle", [](Checker& checker) {
  const Catalog catalog = builtin_catalog();
  for (const std::string& line :
       split(checker.read("hanabi/hle_traces.jsonl").value_or(""), '\n')) {
    if (line.empty()) continue;
    const Json trace = parse_json(line);
    checker.check("trace " + json_text(trace["id"]),
                  [&] { check_hle_trace(catalog.game("hanabi"), trace); });
  }
});

const Area kSiteGames("hanabi hanab.live", [](Checker& checker) {
  const Catalog catalog = builtin_catalog();
  for (const std::string folder : {"hanabi/games/", "hanabi/games_generated/"}) {
    std::vector<std::string> columns;
    for (const std::string& line :
         split(checker.read(folder + "expected.tsv").value_or(""), '\n')) {
      if (line.empty()) continue;
      const std::vector<std::string> cells = split(line, '\t');
      if (columns.empty()) {
        columns = cells;
        continue;
      }
      SiteRow row;
      for (std::size_t i = 0; i < cells.size(); ++i) row[columns.at(i)] = cells[i];
      if (const auto text = checker.read(folder + row["file"])) {
        checker.check(row["file"], [&] { check_site_game(catalog.game("hanabi"), *text, row); });
      }
    }
  }
});

}  // namespace
}  // namespace kibitz::conformance
