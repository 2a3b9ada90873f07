#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "server/net/transport.hpp"
#include "server/quotas.hpp"

namespace kibitz::server {

// As a browser writes it: "https://example.org", with no path. Throws InputError.
std::string normal_origin(std::string_view url);

// What every request must pass: Host, Origin, and the rate of its address.
class Gate {
 public:
  // `origin` is the site's public one, if it has a name of its own or stands behind a proxy.
  explicit Gate(std::optional<std::string> origin);

  // Throws HttpError.
  void admit(const Request& request, bool creates, Milliseconds now);

  // Adds the headers that every answer has.
  static void secure(Response& response);

 private:
  struct Client {
    Allowance requests{kRequestRate};
    Allowance creations{kCreationRate};
  };

  void check_names(const Request& request) const;

  std::optional<std::string> origin_;
  std::string machine_;
  std::unordered_map<std::string, Client> clients_;
  Milliseconds swept_at_{0};
};

}  // namespace kibitz::server
