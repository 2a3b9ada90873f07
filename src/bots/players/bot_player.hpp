#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "bots/bot.hpp"
#include "core/player.hpp"
#include "process/bounded_log.hpp"
#include "process/child.hpp"

// What the players of all protocols share.

namespace kibitz {

// Ends the detail of a forfeit for silence, if it is so.
inline constexpr std::string_view kAsleep = "; it was waiting, not computing";

struct Launch {
  Program program;
  Limits limits;
  Child::Stdout stdout_kind;
};

class BotPlayer : public Player {
 public:
  explicit BotPlayer(Launch launch) : launch_(std::move(launch)) {}

  [[nodiscard]] double child_cpu_seconds() const override;
  std::string take_log() override;
  // Call after each step, with its number.
  void mark_log(std::size_t step) { log_.mark(step); }
  // BoundedLog::marks for the log that was last taken.
  [[nodiscard]] const std::string& log_marks() const { return log_marks_; }

 protected:
  [[nodiscard]] const Limits& limits() const { return launch_.limits; }
  [[nodiscard]] bool running() const { return child_ != nullptr; }
  [[nodiscard]] Child& child() { return *child_; }

  // Ends any earlier process.
  void start();
  void stop();

  // Nothing once `seconds_left` is used up. Forfeits if the program has failed.
  std::optional<std::string> await_line(double& seconds_left);
  // A line that has arrived already.
  std::optional<std::string> waiting_line();

  // These end the process and throw Forfeit.
  [[noreturn]] void forfeit(const std::string& cause, const std::string& detail);
  // `detail` gains what can be told about the silence.
  [[noreturn]] void forfeit_for_silence(const std::string& cause, std::string detail);

  // A line of ours in the game's log.
  void note(std::string_view text);

 private:
  Launch launch_;
  std::unique_ptr<Child> child_;
  BoundedLog log_;
  std::string log_marks_;
  double earlier_cpu_seconds_ = 0;
};

// Other limits make another entrant.
std::string limits_identity(const Limits& limits);

std::unique_ptr<Player> make_exec_player(const Launch& launch);
std::unique_ptr<Player> make_gm_player(const Launch& launch);
std::unique_ptr<Player> make_line_player(const Launch& launch);
// Starts Python once, to load the agent. Throws InputError if that fails. An agent that Kibitz
// built is loaded only for its games, and forfeits those.
Entrant python_entrant(const Rules& rules, const Bot& bot, Limits limits);
std::unique_ptr<Player> make_bot_player(const Bot& bot, const Limits& limits,
                                        Child::Stdout stdout_kind = Child::Stdout::kPipe);

}  // namespace kibitz
