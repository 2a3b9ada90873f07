#pragma once

#include <filesystem>
#include <functional>

#include "cli/parsing/command.hpp"
#include "lab/design/design.hpp"
#include "lab/store/results.hpp"
#include "lab/store/stored_games.hpp"
#include "report/replays.hpp"

// What the commands of the lab share.

namespace kibitz::cli {

// A command's own flags, then those for bots, the seed, threads, the folder and shards.
std::vector<Flag> with_experiment_flags(std::vector<Flag> flags);

// The operand's game or file, with the shared flags laid over it.
lab::Design design_from(const Arguments& arguments, const Catalog& catalog, lab::Kind kind);

// Plays what is missing, and prints and writes the results. Returns the exit status.
int conduct(lab::Design design, const Arguments& arguments, const Catalog& catalog);

// From --agent, --set and --game.
lab::GameQuery game_query(const Arguments& arguments);

// Prints the results and, unless they are one shard's, writes the report into `folder`.
void present(const Catalog& catalog, const lab::Results& results,
             const std::filesystem::path& folder, const Arguments& arguments,
             const std::function<lab::Replays()>& replays);

}  // namespace kibitz::cli
