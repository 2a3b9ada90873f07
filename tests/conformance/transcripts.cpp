#include "base/text.hpp"
#include "bots/players/gm_protocol.hpp"
#include "catalog/catalog.hpp"
#include "conformance/conformance.hpp"
#include "gamemaster/transcript.hpp"

namespace kibitz::conformance {
namespace {

// From the moves alone, our rules and notation must give the lines that the original broadcast.
void compare_transcript(const Catalog& catalog, const std::string& text) {
  const Record record = read_transcript(catalog, text);
  const std::optional<Result> result = result_of(record, *replay(record));
  expect_equal(result.has_value(), true, "whether the game has ended");
  expect_equal(result->fault.has_value(), text.find("Invalid move") != std::string::npos,
               "whether it was forfeited");

  const std::vector<std::string>& names = record.players;
  std::string ours = begin_line(record.rules->type().info(), {names[0], names[1]}) + '\n';
  for (const Step& step : record.history.steps) {
    ours += move_line(*record.rules, step.actions[step.seats.first()]) + '\n';
  }
  const int winner = result->outcome.payoffs[0] == 1 ? 0 : 1;
  ours += final_line(names[winner], names[1 - winner]) + '\n';

  constexpr std::string_view kMark = "0:stdout all: ";
  std::string theirs;
  for (const std::string& line : split(text, '\n')) {
    if (line.starts_with(kMark) && line[kMark.size()] != '#')
      theirs += line.substr(kMark.size()) + '\n';
  }
  expect_equal(ours, theirs, "what the master broadcasts");
}

const Area kTranscripts("transcripts", [](Checker& checker) {
  const Catalog catalog = builtin_catalog();
  for (const char* name : {"random_feb2013", "random_mar2013", "illegal_move_mar2013"}) {
    const std::string file = fmt::format("breakthrough/transcript_{}.txt", name);
    if (const auto text = checker.read(file))
      checker.check(file, [&] { compare_transcript(catalog, *text); });
  }
});

}  // namespace
}  // namespace kibitz::conformance
