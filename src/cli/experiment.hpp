#pragma once

#include <filesystem>

#include "cli/command.hpp"
#include "lab/design.hpp"
#include "lab/results.hpp"

// What `study`, `tournament` and `report` share.

namespace kibitz::cli {

Flag shard_flag();
Flag fresh_flag();

// The operand's game or file, with the shared flags laid over it.
lab::Design design_from(const Arguments& arguments, const Catalog& catalog, lab::Kind kind);

// Plays what is missing, and prints and writes the results. Returns the exit status.
int conduct(const lab::Design& design, const Arguments& arguments);

// Prints the results and, unless they are one shard's, writes the report into `folder`.
void present(const lab::Results& results, const std::filesystem::path& folder,
             const Arguments& arguments);

}  // namespace kibitz::cli
