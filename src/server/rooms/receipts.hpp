#pragma once

#include <vector>

#include "server/rooms/room_state.hpp"

namespace kibitz::server {

// A page numbers its messages, and sends each again until it is answered. This remembers how far
// each page has come, also over a restart, so that none is carried out twice or out of order.
class Receipts {
 public:
  explicit Receipts(RoomState& room);

  [[nodiscard]] bool has(const Receipt& receipt) const;
  // It is committed with what the message wrote.
  void add(const Receipt& receipt);

 private:
  RoomState* room_;
  // The sender that was heard from longest ago is first.
  std::vector<Receipt> latest_;
};

}  // namespace kibitz::server
