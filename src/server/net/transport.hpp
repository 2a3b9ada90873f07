#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

// What lies between the network and the site. Neither knows more of the other than this, so the
// site is tested without sockets. Everything but Loop::post happens on the loop's one thread.

namespace kibitz::server {

using Milliseconds = std::chrono::milliseconds;
using Headers = std::map<std::string, std::string, std::less<>>;

struct Request {
  std::string method;
  // The path and the query.
  std::string target;
  // Names are in lower case.
  Headers headers{};
  std::string body{};
  // The peer's address; empty if it is on this machine.
  std::string address{};
};

struct Response {
  int status = 200;
  Headers headers{};
  std::string body{};
};

// Called once, at any later time.
using Reply = std::function<void(Response)>;

// The sending side of a WebSocket. A peer that falls far behind is cut off.
class Link {
 public:
  virtual ~Link() = default;
  virtual void send(std::shared_ptr<const std::string> text) = 0;
  // After what has been sent.
  virtual void close() = 0;
};

// The receiving side.
class Listener {
 public:
  virtual ~Listener() = default;
  virtual void heard(std::string_view text) = 0;
  // The last call, unless the loop stops first.
  virtual void closed() = 0;
};

class Handler {
 public:
  virtual ~Handler() = default;
  virtual void answer(Request request, Reply reply) = 0;
  // Nothing if the request may become a WebSocket.
  virtual std::optional<Response> refuse_socket(const Request& request) = 0;
  virtual std::shared_ptr<Listener> open_socket(const Request& request,
                                                std::weak_ptr<Link> link) = 0;
};

class Loop {
 public:
  virtual ~Loop() = default;
  // From any thread.
  virtual void post(std::function<void()> task) = 0;
  virtual void after(Milliseconds delay, std::function<void()> task) = 0;
  // Since 1970. It never goes back.
  [[nodiscard]] virtual Milliseconds now() const = 0;
};

}  // namespace kibitz::server
