#pragma once

#include <atomic>

#include "server/database.hpp"
#include "server/log.hpp"
#include "server/offer.hpp"
#include "server/room_store.hpp"
#include "server/transport.hpp"
#include "server/workers.hpp"

namespace kibitz::server {

// What the parts of a site share. A worker may use only `log`, `workers` and Loop::post.
struct Services {
  Loop& loop;
  Database& database;
  RoomStore& store;
  Workers& workers;
  Offer& offer;
  const Log& log;
  // See Mind.
  std::atomic<int>& waiting_minds;
};

}  // namespace kibitz::server
