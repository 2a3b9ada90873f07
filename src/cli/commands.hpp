#pragma once

#include <vector>

#include "cli/parsing/command.hpp"

namespace kibitz::cli {

Command list_command();
Command play_command();
Command serve_command();

Command study_command();
Command tournament_command();
Command report_command();
Command export_command();

Command replay_command();
Command advise_command();
Command agreement_command();
Command check_command();
Command tune_command();
Command train_command();
Command bench_command();
Command referee_command();
Command master_command();
Command bot_command();
Command completion_command(const std::string& program);

// In the order of the help. `program` is the name that the binary was run under.
std::vector<Command> all_commands(const std::string& program);

}  // namespace kibitz::cli
