#include "cli/commands.hpp"

namespace kibitz::cli {

std::vector<Command> all_commands(const std::string& program) {
  return {list_command(),      play_command(),       serve_command(),
          study_command(),     tournament_command(), report_command(),
          export_command(),    replay_command(),     advise_command(),
          agreement_command(), check_command(),      tune_command(),
          train_command(),     bench_command(),      referee_command(),
          master_command(),    bot_command(),        completion_command(program)};
}

}  // namespace kibitz::cli
