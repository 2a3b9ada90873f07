#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pages/pages.hpp"
#include "server/net/gate.hpp"
#include "server/net/http.hpp"
#include "server/quotas.hpp"
#include "server/rooms/rooms.hpp"
#include "server/services.hpp"

namespace kibitz::server {

struct SiteOptions {
  std::filesystem::path data;
  std::span<const PageFile> pages{};
  // See Gate.
  std::optional<std::string> origin{};
  // For links to share, where that is not the origin at which the pages are opened.
  std::optional<std::string> shared_origin{};
  std::optional<std::filesystem::path> game_logs{};
  // Of new rooms.
  Pace pace = Pace::kNormal;
  // How long someone must have been away before others may replace them, as a player or as host.
  Milliseconds grace = kUsualGrace;
  int threads = 8;
  // Without it, visitors can make no rooms and see no replays.
  bool lobby = true;
  Log log = [](std::string_view /*line*/) {};
};

// The whole web site, without the network. The loop must outlive it, and must not run on after it.
class Site final : public Handler {
 public:
  // Throws InputError.
  Site(Loop& loop, SiteCatalog site_catalog, SiteOptions options);
  ~Site() override;

  // For a further part of the site, which adds its tables and routes before the loop runs.
  [[nodiscard]] const Services& services() const { return services_; }
  [[nodiscard]] Rooms& rooms() { return rooms_; }
  void add(Route route) { routes_.push_back(std::move(route)); }

  void answer(Request request, Reply reply) override;
  std::optional<Response> refuse_socket(const Request& request) override;
  std::shared_ptr<Listener> open_socket(const Request& request, std::weak_ptr<Link> link) override;

 private:
  void route(const Request& request, const Reply& reply);
  [[nodiscard]] Response page(const Request& request) const;

  SiteOptions options_;
  SiteCatalog site_catalog_;
  Database database_;
  RoomStore store_;
  std::atomic<int> waiting_agents_ = 0;
  Workers workers_;
  Services services_;
  Rooms rooms_;
  Gate gate_;
  std::vector<Route> routes_;
};

}  // namespace kibitz::server
