#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/parsing/command.hpp"

namespace kibitz::cli {

// What may come at the end of `line`, a command line as far as the cursor, for the scripts in
// completion/. Users keep copies of those, so the form of the answer must not change:
//
//   none, files or folders   which paths the shell should offer besides
//   the start of the last word, which stays
//   the rest of that word, which is to be replaced
//   and for each word that can replace it, a line with the word, a tab and its meaning
std::string completions(const std::vector<Command>& commands, const Catalog& catalog,
                        std::string_view line);

}  // namespace kibitz::cli
