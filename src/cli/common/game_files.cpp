#include "cli/common/game_files.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/common/experiment.hpp"

namespace kibitz::cli {

ReadOptions file_options(const Arguments& arguments) {
  if (arguments.has("--agent")) {
    throw InputError(fmt::format("--agent goes with a folder of results, and {} is none",
                                 in_quotes(arguments.operands()[0])));
  }
  return {.game = arguments.integer("--game", {0, lab::kMaxGamesInCell}),
          .settings = arguments.settings()};
}

}  // namespace kibitz::cli
