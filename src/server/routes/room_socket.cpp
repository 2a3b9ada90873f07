#include "server/routes/room_socket.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <limits>
#include <optional>

#include "server/net/http.hpp"
#include "server/net/secrets.hpp"
#include "server/quotas.hpp"

namespace kibitz::server {
namespace {

// A message that costs more than the connection's allowance has left. It may be sent again.
class TooFast : public InputError {
 public:
  TooFast() : InputError("too many messages; slow down") {}
};

std::optional<Receipt> receipt_in(const Json& message) {
  if (!message.contains("sender")) return {};
  return Receipt{line_field(message, "sender", kMaxKey),
                 json_integer(json_field(message, "number"), "number", 1,
                              std::numeric_limits<std::int32_t>::max())};
}

class RoomSocket final : public Listener {
 public:
  RoomSocket(const Services& services, Rooms& rooms, std::string id, std::weak_ptr<Link> link)
      : services_(services),
        rooms_(&rooms),
        id_(std::move(id)),
        visitor_(std::make_shared<Visitor>(services.database, std::move(link))) {
    services.loop.after(kTimeForHello, [weak = std::weak_ptr(visitor_)] {
      if (const auto visitor = weak.lock(); visitor && visitor->token.empty()) visitor->close();
    });
  }

  void heard(std::string_view text) override {
    if (ended_) return;
    visitor_->heard_at = services_.loop.now();
    std::string about;
    const auto failure = [&](std::string_view code, const std::exception& error) {
      return Json{{"type", "error"}, {"code", code}, {"message", error.what()}, {"about", about}};
    };
    try {
      if (!allowance_.spend(1, services_.loop.now())) return end("refused", TooFast().what());
      dispatch(parse_json(text), about);
    } catch (const StaleMessage& error) {
      visitor_->send(failure("stale", error));
    } catch (const TooFast& error) {
      Json answer = failure("refused", error);
      answer["try_again"] = true;
      visitor_->send(answer);
    } catch (const InputError& error) {
      visitor_->send(failure("refused", error));
    } catch (const HttpError& error) {
      visitor_->send(failure("refused", error));
    } catch (const std::exception& error) {
      services_.log(fmt::format("room {}: {}", id_, error.what()));
      end("refused", "something went wrong in the server");
    }
  }

  void closed() override {
    if (const auto room = room_.lock()) room->leave(*visitor_);
  }

 private:
  void end(std::string_view code, std::string_view message) {
    ended_ = true;
    visitor_->refuse(code, message);
    visitor_->close();
  }

  void charge(int cost) {
    if (!allowance_.spend(cost - 1, services_.loop.now())) throw TooFast();
  }

  // Sets `about` to the type of the message, once that is known to be one of a room's.
  void dispatch(const Json& message, std::string& about) {
    if (!message.is_object()) throw InputError("a message must be a JSON object with a type");
    const std::string type = json_string(json_field(message, "type"), "type");
    if (type == "ping") return visitor_->send(Json{{"type", "pong"}});
    if (type == "hello")
      return greet(with_known_keys(message, {"type", "token", "name", "text", "pings"}));
    const Room::Verb& verb = Room::verb(type);
    about = verb.type;
    const std::shared_ptr<Room> room = room_.lock();
    if (!room) throw InputError("the first message must be \"hello\"");
    charge(verb.cost);
    std::vector<std::string> keys = verb.keys;
    keys.insert(keys.end(), {"type", "sender", "number"});
    const Json known = with_known_keys(message, keys);
    const std::optional<Receipt> receipt = receipt_in(known);
    room->handle(*visitor_, verb, known, receipt);
    if (receipt) visitor_->send(Json{{"type", "done"}, {"number", receipt->number}});
  }

  void greet(const Json& hello) {
    constexpr int kCost = 25;
    charge(kCost);
    const std::string token = json_string(json_field(hello, "token"), "token");
    if (!is_token(token)) throw InputError("the token must be one from POST /api/tokens");
    const std::string name = line_field(hello, "name", kMaxName);
    if (const auto room = room_.lock()) {
      if (token != visitor_->token) throw InputError("a connection cannot change its token");
      return room->rename(*visitor_, name);
    }
    visitor_->wants_text = flag_field(hello, "text", false);
    visitor_->pings = flag_field(hello, "pings", false);
    std::shared_ptr<Room> room;
    try {
      room = rooms_->find(id_);
    } catch (const InputError& error) {
      services_.log(fmt::format("room {}: {}", id_, error.what()));
      return end("gone", "this game cannot be resumed; the site's log says why");
    } catch (const HttpError& error) {
      return end("refused", error.what());
    }
    if (!room || (room->data().policy.hidden && !room->data().has_member(token))) {
      return end("gone", "there is no such room");
    }
    visitor_->token = token;
    visitor_->name = name;
    try {
      room->join(visitor_);
    } catch (const InputError& error) {
      return end("refused", error.what());
    }
    room_ = room;
  }

  Services services_;
  Rooms* rooms_;
  std::string id_;
  std::shared_ptr<Visitor> visitor_;
  std::weak_ptr<Room> room_;
  Allowance allowance_{kMessageRate};
  bool ended_ = false;
};

}  // namespace

std::shared_ptr<Listener> room_socket(const Services& services, Rooms& rooms, std::string id,
                                      std::weak_ptr<Link> link) {
  return std::make_shared<RoomSocket>(services, rooms, std::move(id), std::move(link));
}

}  // namespace kibitz::server
