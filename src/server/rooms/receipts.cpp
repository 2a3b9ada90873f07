#include "server/rooms/receipts.hpp"

#include <algorithm>

#include "server/quotas.hpp"

namespace kibitz::server {

Receipts::Receipts(RoomState& room)
    : room_(&room), latest_(room.services.store.receipts(room.data.id)) {}

bool Receipts::has(const Receipt& receipt) const {
  const auto found = std::ranges::find(latest_, receipt.sender, &Receipt::sender);
  return found != latest_.end() && found->number >= receipt.number;
}

void Receipts::add(const Receipt& receipt) {
  std::erase_if(latest_, [&](const Receipt& old) { return old.sender == receipt.sender; });
  if (latest_.size() >= kSendersKept) {
    room_->services.store.drop_receipt(room_->data.id, latest_.front().sender);
    latest_.erase(latest_.begin());
  }
  latest_.push_back(receipt);
  room_->services.store.set_receipt(room_->data.id, receipt);
  room_->touch();
}

}  // namespace kibitz::server
