#pragma once

#include <memory>
#include <string>

#include "base/json_fwd.hpp"
#include "server/net/transport.hpp"
#include "server/store/database.hpp"

namespace kibitz::server {

// Someone connected to a room. What is sent leaves once the writes so far are on disk.
class Visitor {
 public:
  Visitor(Database& database, std::weak_ptr<Link> link)
      : database_(&database), link_(std::move(link)) {}

  void send(std::shared_ptr<const std::string> text) const;
  void send(const Json& message) const;
  // `code` is one of those of the "error" message in protocol.ts.
  void refuse(std::string_view code, std::string_view message) const;
  void close() const;

  // Empty before "hello".
  std::string token;
  std::string name;
  // Views as text, for a game without a drawn board.
  bool wants_text = false;
  // It pings every few seconds, so silence means that it has gone.
  bool pings = false;
  Milliseconds heard_at{0};

 private:
  Database* database_;
  std::weak_ptr<Link> link_;
};

std::shared_ptr<const std::string> message_text(const Json& message);

}  // namespace kibitz::server
