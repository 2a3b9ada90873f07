#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "server/mind.hpp"
#include "server/services.hpp"
#include "server/table.hpp"

namespace kibitz::server {

// The agents of one room. It has them think on the workers, and holds each move back until people
// have had time to see the one before.
class Crew : public std::enable_shared_from_this<Crew> {
 public:
  // `play` gets an agent's answer when it is due. The room's data and table must outlive the crew.
  Crew(const Services& services, const RoomData& room, const Table& table,
       std::function<void(Seat, const Thought&)> play);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  // The agents hear the result, if there is one.
  ~Crew();

  // After each step. `shown` says whether there was anything to see.
  void stepped(bool shown);
  // Asks the agents that are to act, and plays what is due. Games that nobody watches come last.
  void prompt(bool watched);

 private:
  const std::shared_ptr<Mind>& mind_for(Seat seat);
  void ask(Seat seat, Workers::Lane lane);
  [[nodiscard]] Milliseconds due(Seat seat, const Thought& thought) const;
  void release();

  Services services_;
  const RoomData* room_;
  const Table* table_;
  std::function<void(Seat, const Thought&)> play_;
  std::vector<std::shared_ptr<Mind>> minds_;
  Seats asked_;
  std::map<Seat, Thought> answers_;
  Milliseconds stepped_at_;
  Milliseconds shown_at_;
};

}  // namespace kibitz::server
