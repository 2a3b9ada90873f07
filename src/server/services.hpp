#pragma once

#include <atomic>

#include "server/agents/workers.hpp"
#include "server/net/log.hpp"
#include "server/net/transport.hpp"
#include "server/site_catalog.hpp"
#include "server/store/database.hpp"
#include "server/store/room_store.hpp"

namespace kibitz::server {

// What the parts of a site share. A worker may use only `log`, `workers` and Loop::post.
struct Services {
  Loop& loop;
  Database& database;
  RoomStore& store;
  Workers& workers;
  SiteCatalog& site_catalog;
  const Log& log;
  // See SeatedAgent.
  std::atomic<int>& waiting_agents;
  // See SiteOptions.
  Milliseconds grace;
};

}  // namespace kibitz::server
