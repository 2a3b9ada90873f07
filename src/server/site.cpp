#include "server/site.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/routes/lobby.hpp"
#include "server/routes/real_tables.hpp"
#include "server/routes/replays.hpp"
#include "server/routes/reviews.hpp"
#include "server/routes/room_setup.hpp"
#include "server/routes/room_socket.hpp"

namespace kibitz::server {
namespace {

constexpr std::string_view kSocketPattern = "/api/rooms/*/socket";

// Without the query, which may say who someone is.
std::string logged_request(const Request& request) {
  constexpr std::size_t kLongest = 200;
  return fmt::format("{} {}", request.method, path_of(request)).substr(0, kLongest);
}

}  // namespace

Site::Site(Loop& loop, SiteCatalog site_catalog, SiteOptions options)
    : options_(std::move(options)),
      site_catalog_(std::move(site_catalog)),
      database_(options_.data, loop),
      store_(database_),
      workers_(options_.threads),
      services_{loop,          database_,    store_,          workers_,
                site_catalog_, options_.log, waiting_agents_, options_.grace},
      rooms_(services_, options_.game_logs),
      gate_(options_.origin),
      routes_(lobby_routes(services_, rooms_,
                           options_.origin ? options_.origin : options_.shared_origin,
                           options_.pace)) {
  for (Route& route : replay_routes(services_)) add(std::move(route));
  for (Route& route : room_setup_routes(rooms_)) add(std::move(route));
  add(review_route(services_));
  for (Route& route : real_table_routes(services_)) add(std::move(route));
  if (!options_.lobby) routes_.clear();
  loop.post([this] { rooms_.resume(); });
}

Site::~Site() {
  rooms_.close();
  workers_.stop();
}

void Site::answer(Request request, Reply reply) {
  const Reply send = [this, reply = std::move(reply), line = logged_request(request),
                      since = services_.loop.now()](Response response) {
    Gate::secure(response);
    database_.then([this, reply, line, since, response = std::move(response)]() mutable {
      options_.log(fmt::format("{} {} {} B {} ms", line, response.status, response.body.size(),
                               (services_.loop.now() - since).count()));
      reply(std::move(response));
    });
  };
  try {
    route(request, send);
  } catch (const HttpError& error) {
    send(problem_response(error.status(), error.what()));
  } catch (const InputError& error) {
    send(problem_response(400, error.what()));
  } catch (const std::exception& error) {
    options_.log(error.what());
    send(problem_response(500, "something went wrong in the server"));
  }
}

void Site::route(const Request& request, const Reply& reply) {
  const std::string_view path = path_of(request);
  const std::string method = request.method == "HEAD" ? "GET" : request.method;
  // A monitor may know the site by any name.
  if (method == "GET" && path == "/health") return reply(json_response({{"status", "ok"}}));
  std::string allowed;
  for (const Route& route : routes_) {
    const std::optional<std::string> id = match_path(route.pattern, path);
    if (id && route.method == method) {
      gate_.admit(request, route.creates, services_.loop.now());
      return route.serve(request, *id, reply);
    }
    if (id) allowed += (allowed.empty() ? "" : ", ") + route.method;
  }
  gate_.admit(request, false, services_.loop.now());
  if (allowed.empty()) {
    if (match_path(kSocketPattern, path)) throw HttpError(426, "this route is a WebSocket");
    if (path.starts_with("/api/")) throw HttpError(404, "there is no such route");
    if (method == "GET") return reply(page(request));
    allowed = "GET";
  }
  Response response = problem_response(405, "this route takes " + allowed);
  response.headers["Allow"] = allowed;
  reply(std::move(response));
}

Response Site::page(const Request& request) const {
  const std::string_view path = path_of(request);
  // The pages tell their own routes apart.
  const bool is_file = path.find('.') != std::string_view::npos;
  const auto file =
      std::ranges::find(options_.pages, is_file ? path : "/index.html", &PageFile::path);
  if (file == options_.pages.end()) throw HttpError(404, "there is no such file");
  // An asset's name changes with its contents.
  const bool lasting = path.starts_with("/assets/") && is_file;
  Response response{
      .headers = {{"Content-Type", std::string(file->type)},
                  {"Cache-Control", lasting ? "public, max-age=31536000, immutable" : "no-cache"},
                  {"Vary", "Accept-Encoding"}}};
  const bool gzip = !file->gzipped.empty() &&
                    header(request, "accept-encoding").find("gzip") != std::string_view::npos;
  if (gzip) response.headers["Content-Encoding"] = "gzip";
  response.body = gzip ? file->gzipped : file->bytes;
  return response;
}

std::optional<Response> Site::refuse_socket(const Request& request) {
  Response response = answer_or_problem([&] {
    gate_.admit(request, false, services_.loop.now());
    if (!match_path(kSocketPattern, path_of(request))) {
      throw HttpError(404, "there is no such route");
    }
    return Response{.status = 101};
  });
  options_.log(fmt::format("{} {}", logged_request(request), response.status));
  if (response.status == 101) return {};
  Gate::secure(response);
  return response;
}

std::shared_ptr<Listener> Site::open_socket(const Request& request, std::weak_ptr<Link> link) {
  return room_socket(services_, rooms_, *match_path(kSocketPattern, path_of(request)),
                     std::move(link));
}

}  // namespace kibitz::server
