#pragma once

#include <vector>

#include "cli/command.hpp"

namespace kibitz::cli {

Command list_command();

Command study_command();
Command report_command();

Command tune_command();
Command bench_command();

// In the order of the help.
std::vector<Command> all_commands();

}  // namespace kibitz::cli
