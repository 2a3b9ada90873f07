#include "server/net/gate.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "server/net/http.hpp"

namespace kibitz::server {
namespace {

std::string_view without_port(std::string_view host) {
  return host.substr(0, host.starts_with('[') ? host.find(']') + 1 : host.find(':'));
}

std::string_view host_of(std::string_view origin) { return origin.substr(origin.find("://") + 3); }

bool is_numeric_address(std::string_view name) {
  return name.starts_with('[') ||
         (!name.empty() && name.find_first_not_of("0123456789.") == std::string_view::npos);
}

}  // namespace

std::string normal_origin(std::string_view url) {
  std::string origin = lower_case(trim(url));
  if (origin.ends_with('/')) origin.pop_back();
  const bool secure = origin.starts_with("https://");
  if ((!secure && !origin.starts_with("http://")) || host_of(origin).empty() ||
      host_of(origin).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_:[]") !=
          std::string_view::npos) {
    throw InputError(in_quotes(url) +
                     " is not an origin; give one such as https://games.example.org, with no path");
  }
  if (origin.ends_with(secure ? ":443" : ":80")) origin.resize(origin.rfind(':'));
  return origin;
}

Gate::Gate(std::optional<std::string> origin) : origin_(std::move(origin)) {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  machine_ = lower_case(name.data());
}

// A foreign page can reach us in two ways: from its own origin, or by pointing its own name at our
// address. The second cannot be done with a numeric address or with a name that is ours.
void Gate::check_names(const Request& request) const {
  const std::string host = lower_case(header(request, "host"));
  const std::string_view name = without_port(host);
  const bool ours = is_numeric_address(name) || name == "localhost" ||
                    (!name.empty() && (name == machine_ || name == machine_ + ".local")) ||
                    (origin_ && name == without_port(host_of(*origin_)));
  if (!ours) {
    throw HttpError(403,
                    fmt::format("this site does not answer to the name {}; whoever runs it can "
                                "allow that with --origin",
                                in_quotes(name)));
  }
  const std::string origin = lower_case(header(request, "origin"));
  if (request.headers.contains("origin") && origin != "http://" + host && origin != origin_) {
    throw HttpError(403, fmt::format("pages from {} may not use this site; if that is its own "
                                     "address, start it with --origin",
                                     in_quotes(origin)));
  }
}

void Gate::admit(const Request& request, bool creates, Milliseconds now) {
  check_names(request);
  // Only a proxy on this machine is believed, and only about its own peer, which it lists last.
  const std::string address = request.address.empty() && origin_
                                  ? split(header(request, "x-forwarded-for"), ',').back()
                                  : request.address;
  if (address.empty()) return;
  if (now - swept_at_ > std::chrono::minutes(1)) {
    swept_at_ = now;
    std::erase_if(clients_, [&](const auto& entry) {
      return entry.second.requests.untouched(now) && entry.second.creations.untouched(now);
    });
  }
  Client& client = clients_[address];
  if (!client.requests.spend(1, now) || (creates && !client.creations.spend(1, now))) {
    throw HttpError(429, "too many requests from your network; try again in a moment");
  }
}

void Gate::secure(Response& response) {
  response.headers.insert({
      {"Content-Security-Policy",
       "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
       "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"},
      {"X-Content-Type-Options", "nosniff"},
      {"Referrer-Policy", "same-origin"},
      {"Cross-Origin-Resource-Policy", "same-origin"},
      {"Cache-Control", "no-store"},
  });
  if (response.status == 429 || response.status == 503) response.headers["Retry-After"] = "5";
}

}  // namespace kibitz::server
