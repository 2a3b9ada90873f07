#include <fmt/format.h>

#include <ctime>

#include "base/json.hpp"
#include "cli/commands.hpp"

namespace kibitz::cli {
namespace {

constexpr double kBenchSeconds = 1;

double units_per_second(const Benchmark& benchmark, const Rules& rules, Rng rng, double seconds) {
  benchmark.run(rules, rng);  // Fills caches and tables.
  const std::clock_t start = std::clock();
  std::uint64_t units = 0;
  double spent = 0;
  while (spent < seconds) {
    units += benchmark.run(rules, rng);
    spent = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  }
  return static_cast<double>(units) / spent;
}

int run_bench(const Arguments& arguments, const Catalog& catalog) {
  const double seconds = arguments.real("--seconds", {0.001, 3600}).value_or(kBenchSeconds);
  const Rng rng(arguments.seed().value_or(1));
  const GameType* only =
      arguments.operands().empty() ? nullptr : &catalog.game(arguments.operands()[0]);
  Json results = Json::array();
  for (const auto& game : catalog.games()) {
    if (only != nullptr && game.get() != only) continue;
    for (const Benchmark& benchmark : game->benchmarks()) {
      const auto rules = game->rules(arguments.settings(benchmark.settings));
      const double rate = units_per_second(benchmark, *rules, rng, seconds);
      const std::string& name = game->info().name;
      results.push_back({{"game", name}, {"name", benchmark.name}, {"per_second", rate}});
      if (arguments.json()) continue;
      fmt::print("{:13} {:18} {:>13} /s  {}\n", name, benchmark.name,
                 fmt::to_string(fmt::group_digits(static_cast<std::uint64_t>(rate))),
                 benchmark.summary);
      std::fflush(stdout);
    }
  }
  if (arguments.json()) print_json({{"results", results}});
  return 0;
}

}  // namespace

Command bench_command() {
  return {
      .name = "bench",
      .summary = "Measure the speed of the engines and their search",
      .description = "It uses one thread and counts CPU time, so a busy machine matters little.",
      .operands = {{"GAME", "The game to measure (default: all)", false}},
      .flags = {{"--seconds", "S", "CPU time for each row (default 1)"},
                set_flag(),
                seed_flag(),
                json_flag()},
      .examples = {{"bench", "Every game."},
                   {"bench GAME --seconds 5 --json", "Steadier figures, for a script."}},
      .run = run_bench};
}

}  // namespace kibitz::cli
