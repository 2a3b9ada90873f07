#include "bots/players/bot_player.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace kibitz {

std::string limits_identity(const Limits& limits) {
  return fmt::format("move={},start={},memory={}", limits.move_seconds, limits.start_limit(),
                     limits.memory_mb);
}

double BotPlayer::child_cpu_seconds() const {
  return earlier_cpu_seconds_ + (child_ ? child_->cpu_seconds() : 0);
}

std::string BotPlayer::take_log() {
  if (child_) log_.add(child_->take_stderr());
  log_marks_ = log_.marks();
  return log_.take();
}

void BotPlayer::start() {
  stop();
  child_ = std::make_unique<Child>(launch_.program, limits().memory_mb, launch_.stdout_kind);
}

void BotPlayer::stop() {
  if (!child_) return;
  child_->stop();
  log_.add(child_->take_stderr());
  earlier_cpu_seconds_ += child_->cpu_seconds();
  child_.reset();
}

std::optional<std::string> BotPlayer::await_line(double& seconds_left) {
  while (true) {
    log_.add(child_->take_stderr());
    if (auto line = child_->next_line()) return line;
    if (const auto failure = child_->failure()) forfeit(failure->cause(), failure->what());
    if (seconds_left <= 0) return {};
    seconds_left -= child_->exchange(seconds_left);
  }
}

std::optional<std::string> BotPlayer::waiting_line() {
  double no_time = 0;
  if (auto line = await_line(no_time)) return line;
  child_->exchange(0);
  return await_line(no_time);
}

void BotPlayer::forfeit(const std::string& cause, const std::string& detail) {
  stop();
  note(fmt::format("{}: it {}", cause, detail));
  throw Forfeit(cause, "it " + detail);
}

void BotPlayer::forfeit_for_silence(const std::string& cause, std::string detail) {
  if (!child_->unfinished_line().empty()) {
    detail += fmt::format("; it wrote {} without a line end", in_quotes(child_->unfinished_line()));
  } else if (child_->idle()) {
    detail += kAsleep;
    note("if the bot has written its answer, it must also flush stdout; `kibitz check` can tell");
  }
  forfeit(cause, detail);
}

void BotPlayer::note(std::string_view text) { log_.add(fmt::format("[referee] {}\n", text)); }

}  // namespace kibitz
