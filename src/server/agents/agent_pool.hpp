#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "server/agents/seated_agent.hpp"
#include "server/rooms/table.hpp"
#include "server/services.hpp"

namespace kibitz::server {

// The agents of one room. It has them think on the workers, and holds each move back until people
// have had time to see the one before.
class AgentPool : public std::enable_shared_from_this<AgentPool> {
 public:
  // `play` gets an agent's answer when it is due. The room's data and table must outlive the agent
  // pool.
  AgentPool(const Services& services, const RoomData& room, const Table& table,
            std::function<void(Seat, const AgentAnswer&)> play);
  AgentPool(const AgentPool&) = delete;
  AgentPool& operator=(const AgentPool&) = delete;
  // The agents hear the result, if there is one.
  ~AgentPool();

  // After each step. `shown` says whether there was anything to see.
  void stepped(bool shown);
  // Asks the agents that are to act, and plays what is due. Games that nobody watches come last.
  void prompt(bool watched);

 private:
  const std::shared_ptr<SeatedAgent>& seated_agent_for(Seat seat);
  void ask(Seat seat, Workers::Lane lane);
  [[nodiscard]] Milliseconds due(Seat seat, const AgentAnswer& answer) const;
  void release();

  Services services_;
  const RoomData* room_;
  const Table* table_;
  std::function<void(Seat, const AgentAnswer&)> play_;
  std::vector<std::shared_ptr<SeatedAgent>> seated_;
  Seats asked_;
  std::map<Seat, AgentAnswer> answers_;
  Milliseconds stepped_at_;
  Milliseconds shown_at_;
};

}  // namespace kibitz::server
