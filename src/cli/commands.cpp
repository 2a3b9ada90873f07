#include "cli/commands.hpp"

namespace kibitz::cli {

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  commands.push_back(list_command());
  commands.push_back(play_command());
  commands.push_back(serve_command());

  commands.push_back(study_command());
  commands.push_back(tournament_command());
  commands.push_back(report_command());
  commands.push_back(export_command());

  commands.push_back(replay_command());
  commands.push_back(advise_command());
  commands.push_back(check_command());
  commands.push_back(tune_command());
  commands.push_back(train_command());
  commands.push_back(bench_command());
  commands.push_back(referee_command());
  commands.push_back(master_command());
  commands.push_back(bot_command());
  return commands;
}

}  // namespace kibitz::cli
