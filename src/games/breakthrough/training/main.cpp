#include <fmt/format.h>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/options.hpp"
#include "games/breakthrough/training/self_play.hpp"

// Makes agents/network.bin. The file is written after every round, so a run can be cut short.

int main(int argc, char** argv) {
  using kibitz::OptionSpec;
  kibitz::breakthrough::TrainingPlan plan;
  try {
    if (argc < 2 || argv[1][0] == '-' || std::string_view(argv[1]).find('=') != std::string::npos) {
      throw kibitz::InputError(
          "usage: breakthrough_train FILE [rounds=N] [games=N] [nodes=N] [seed=N]");
    }
    kibitz::Settings given;
    for (int i = 2; i < argc; ++i) given.push_back(kibitz::parse_setting(argv[i]));
    const kibitz::Options options(
        {OptionSpec::integer("rounds", plan.rounds, {1, 1e4}, "Times that the network is renewed"),
         OptionSpec::integer("games", plan.games_per_round, {10, 1e5}, "For each round"),
         OptionSpec::integer("nodes", plan.nodes, {1, 1e6}, "For each move of the last round"),
         OptionSpec::integer("seed", plan.seed, {0, 1e9},
                             "Decides the games and the first weights")},
        given);
    plan = {options.integer("rounds"), options.integer("games"), options.integer("nodes"),
            options.integer("seed")};
    const auto network = train_network(plan, [&](const auto& round) {
      fmt::print(stderr, "round {} of {}: {} examples, error {:.4f}\n", round.number, plan.rounds,
                 round.examples, round.error);
      kibitz::write_file(argv[1], round.network->bytes());
    });
    kibitz::write_file(argv[1], network.bytes());
  } catch (const kibitz::InputError& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
  return 0;
}
