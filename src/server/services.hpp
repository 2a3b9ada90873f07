#pragma once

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
};

}  // namespace kibitz::server
