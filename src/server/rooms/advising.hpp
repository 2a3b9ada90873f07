#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "server/agents/seated_agent.hpp"
#include "server/rooms/audience.hpp"

namespace kibitz::server {

// Asks an agent what a person should do, and tells that person alone.
class Advising : public std::enable_shared_from_this<Advising> {
 public:
  Advising(const RoomState& room, const Audience& audience) : room_(&room), audience_(&audience) {}

  void on_advise(Visitor& visitor, const Json& message);

 private:
  [[nodiscard]] std::string adviser() const;
  [[nodiscard]] bool plans_turns() const;
  void seek_plans(const std::string& token, bool text, Seat seat, const Json& request);
  void tell_plans(Seat seat, const std::string& token, const Json& message);
  void seek_advice(Seat seat);
  void tell_advice(Seat seat, std::int64_t asked, const std::string& agent,
                   const AgentAnswer& answer);

  const RoomState* room_;
  const Audience* audience_;
  // For each seat whose adviser is thinking, the serial number of the latest request.
  std::map<Seat, std::int64_t> advising_;
  // For each seat whose plans are being made, the request that has come since, if any.
  std::map<Seat, std::function<void()>> planning_;
};

}  // namespace kibitz::server
