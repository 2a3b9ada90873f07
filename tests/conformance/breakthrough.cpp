#include "games/breakthrough/breakthrough.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "catalog/catalog.hpp"
#include "conformance/conformance.hpp"

namespace kibitz::conformance {
namespace {

using TableRow = std::map<std::string, std::string>;

void for_each_table_row(Checker& checker, const std::string& file,
                        const std::function<void(const TableRow&)>& check) {
  const auto text = checker.read(file);
  if (!text) return;
  const std::vector<std::string> lines = split(trim(*text), '\n');
  const std::vector<std::string> columns = split(lines.front(), '\t');
  for (std::size_t i = 1; i < lines.size(); ++i) {
    checker.check(fmt::format("{}:{}", file, i + 1), [&] {
      const std::vector<std::string> cells = split(lines[i], '\t');
      TableRow row;
      for (std::size_t c = 0; c < columns.size(); ++c) row[columns[c]] = cells.at(c);
      check(row);
    });
  }
}

// Sets the row's position up, and checks that the row's moves reach it too.
std::unique_ptr<Match> breakthrough_match(const TableRow& row) {
  static const Catalog catalog = builtin_catalog();
  const GameType& game = catalog.game("breakthrough");
  const auto played = game.rules()->start(0);
  for (const std::string& move : split(row.at("moves_from_start"), ' ')) {
    if (move != "-") played->apply(played->rules().parse_move(move).value());
  }
  expect_equal(played->view_json({})["position"].get<std::string>(), row.at("position"),
               "the position after the moves");
  return game.rules({{"position", row.at("position")}})->start(0);
}

std::uint64_t count_sequences(const breakthrough::Position& position, int depth) {
  if (position.lost()) return 0;
  if (depth == 1) return position.moves().size();
  std::uint64_t count = 0;
  position.moves().for_each(
      [&](breakthrough::Move move) { count += count_sequences(position.after(move), depth - 1); });
  return count;
}

void check_perft(const TableRow& row) {
  const auto match = breakthrough_match(row);
  const auto& position = state_of<breakthrough::Breakthrough>(*match).position;
  expect_equal(count_sequences(position, std::stoi(row.at("depth"))), std::stoull(row.at("nodes")),
               "the number of sequences");
}

void expect_listed(const Rules& rules, Action move, const TableRow& row,
                   const std::string& column) {
  const std::string text = rules.move_text(move);
  if (std::ranges::count(split(row.at(column), ','), text) == 0) {
    throw std::runtime_error(fmt::format("{} is not among {}: {}", text, column, row.at(column)));
  }
}

// `best` must play a winning move. Its advice must be a fastest one, with a line to the end.
void check_forced_win(const TableRow& row) {
  const auto match = breakthrough_match(row);
  const Seat seat = match->to_act().first();
  expect_equal(match->legal(seat).size(), std::stoul(row.at("legal_moves")), "the number of moves");
  const auto player = make_entrant(match->rules(), "best").make_player();
  const Perspective sight(*match, Seats::of(seat));
  player->begin(sight, 1);
  expect_listed(match->rules(), player->act(sight, seat), row, "all_winning_moves");

  const std::vector<Advice> advice = player->advise(sight, seat);
  for (const Advice& choice : advice) {
    if (choice.value == 1) expect_listed(match->rules(), choice.line[0], row, "all_winning_moves");
  }
  const Advice& first = advice.front();
  expect_listed(match->rules(), first.line.front(), row, "fastest_moves");
  expect_equal(first.value.value(), 1.0, "the value");
  expect_equal(first.line.size(), std::stoul(row.at("win_in_plies")), "the length of the line");
  for (const Action action : first.line) match->apply(action);
  expect_equal(match->outcome().payoffs[seat], 1.0, "the payoff after the line");
}

const Area kBreakthroughPerft("breakthrough perft", [](Checker& checker) {
  for_each_table_row(checker, "breakthrough/perft.tsv", check_perft);
});

const Area kBreakthroughWins("breakthrough forced wins", [](Checker& checker) {
  for_each_table_row(checker, "breakthrough/forced_wins.tsv", check_forced_win);
});

}  // namespace
}  // namespace kibitz::conformance
