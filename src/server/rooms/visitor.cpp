#include "server/rooms/visitor.hpp"

#include "base/json.hpp"

namespace kibitz::server {

std::shared_ptr<const std::string> message_text(const Json& message) {
  return std::make_shared<const std::string>(json_text(message));
}

void Visitor::send(std::shared_ptr<const std::string> text) const {
  database_->then([weak = link_, text = std::move(text)] {
    if (const auto link = weak.lock()) link->send(text);
  });
}

void Visitor::send(const Json& message) const { send(message_text(message)); }

void Visitor::refuse(std::string_view code, std::string_view message) const {
  send(Json{{"type", "error"}, {"code", code}, {"message", message}});
}

void Visitor::close() const {
  database_->then([weak = link_] {
    if (const auto link = weak.lock()) link->close();
  });
}

}  // namespace kibitz::server
