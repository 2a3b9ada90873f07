#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "server/net/transport.hpp"

// HTTP and WebSocket on one thread.

namespace kibitz::server {

struct NetworkLimits {
  std::size_t connections = 20'000;
  // From one address that is not this machine's.
  std::size_t connections_by_address = 1'000;
  std::size_t header_bytes = std::size_t{16} << 10;
  std::size_t body_bytes = std::size_t{1} << 20;
  std::size_t message_bytes = std::size_t{16} << 10;
  // Waiting to be sent on one WebSocket.
  std::size_t backlog_bytes = std::size_t{2} << 20;
  // To send a request, to take an answer, or to answer a WebSocket's ping.
  Milliseconds patience{30'000};
};

class Network : public Loop {
 public:
  // Listens at once; port 0 takes a free one. Throws InputError.
  static std::unique_ptr<Network> listen(const std::string& host, int port,
                                         const NetworkLimits& limits = {});

  [[nodiscard]] virtual int port() const = 0;
  // The addresses at which it listens, as in a URL, those of a local network first.
  [[nodiscard]] virtual std::vector<std::string> addresses() const = 0;

  // Until `stop`. An exception from a task passes through.
  virtual void run(Handler& handler) = 0;
  virtual void stop() = 0;
};

}  // namespace kibitz::server
