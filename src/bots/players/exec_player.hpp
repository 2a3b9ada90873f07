#pragma once

#include "base/json.hpp"
#include "bots/players/bot_player.hpp"

// The exec: protocol, which docs/bots.md gives in full. Each message gets one reply.

namespace kibitz {

// The keys of a `begin` message that name the game and its options.
Json rules_message(const Rules& rules);

// Nothing unless the line is a JSON object.
std::optional<Json> read_exec_reply(std::string_view line);
// What answers `begin`, and what answers `act`.
bool is_greeting(const Json& reply);
std::optional<std::string> move_in_reply(const Json& reply);

class ExecPlayer : public BotPlayer {
 public:
  using BotPlayer::BotPlayer;

  void begin(const Perspective& game, std::uint64_t seed) override;
  void observe(const Perspective& game, const Step& step) override;
  Action act(const Perspective& game, Seat seat) override;
  void end(const Perspective& game, const Outcome& outcome) override;

 protected:
  [[nodiscard]] virtual Json view_of(const Perspective& game) const { return game.view_json(); }
  // Called with a new process, before its first message.
  virtual void started() {}
  // Called with each reply.
  virtual void heard(const Json& /*reply*/) {}

  // What has happened since the last message.
  [[nodiscard]] Json& steps() { return steps_; }

 private:
  void greet(const Json& message);
  Json ask(const Json& message, const char* late, double seconds);
  [[noreturn]] void refuse_line(const std::string& line, std::string_view when);

  Json steps_;
};

}  // namespace kibitz
