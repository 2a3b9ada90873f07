#pragma once

#include <memory>
#include <optional>

#include "server/agents/agent_pool.hpp"
#include "server/rooms/audience.hpp"
#include "server/rooms/talk.hpp"

namespace kibitz::server {

// The game in a room from its start to its end, with the moves of both people and agents.
class Play {
 public:
  Play(RoomState& room, const Audience& audience, Talk& talk);
  Play(const Play&) = delete;
  Play& operator=(const Play&) = delete;

  // The companion takes the empty seats. Throws InputError if an agent cannot play.
  void start();
  // Needs a table. Seats the agents anew, after the seats or the position have been changed.
  void renew_agent_pool();

  // Call it when the position or the people present have changed. If someone is waiting for a
  // person who is away to decline a chance to interrupt, this soon declines for them.
  void watch_interrupt();

  void on_move(Visitor& visitor, const Json& message);
  void on_undo(Visitor& visitor, const Json& message);
  void on_resign(Visitor& visitor, const Json& message);
  void on_pace(Visitor& visitor, const Json& message);

 private:
  void require_serial(const Json& message) const;
  // When to decline for the seat, if its chance to interrupt holds another person up.
  [[nodiscard]] std::optional<Milliseconds> interrupt_deadline(Seat seat) const;
  void play(Seat seat, Action action);
  void play_for_agent(Seat seat, const AgentAnswer& answer);
  void end_early(Fault fault);
  void finish();

  RoomState* room_;
  const Audience* audience_;
  Talk* talk_;
  std::shared_ptr<AgentPool> agent_pool_;
  Milliseconds position_at_;
  // The timer of watch_interrupt runs only while this is the one that it was set with.
  std::shared_ptr<Milliseconds> deadline_;
};

}  // namespace kibitz::server
