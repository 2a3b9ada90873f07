#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "server/net/transport.hpp"

// What a route needs to read a request and to answer it.

namespace kibitz::server {

// Becomes an answer with this status. An InputError becomes one with 400.
class HttpError : public std::runtime_error {
 public:
  HttpError(int status, const std::string& message)
      : std::runtime_error(message), status_(status) {}

  [[nodiscard]] int status() const { return status_; }

 private:
  int status_;
};

// `name` is in lower case. Empty if there is no such header.
std::string_view header(const Request& request, std::string_view name);
std::string_view path_of(const Request& request);
std::optional<std::string> query_value(const Request& request, std::string_view key);

// From "Authorization: Bearer". Throws HttpError if there is none.
std::string bearer_token(const Request& request);

Response json_response(const Json& json, int status = 200);
Response problem_response(int status, std::string_view message);
// To be saved under `file_name`, which must need no quoting.
Response download_response(const std::string& file_name, std::string type, std::string bytes);

// Runs `work`, and turns an InputError or an HttpError into its answer.
Response answer_or_problem(const std::function<Response()>& work);

struct Route {
  // "GET" also answers HEAD.
  std::string method;
  // One segment may be "*", and is then passed as `id`.
  std::string pattern;
  // Either throws or calls `reply`. The answer leaves once the writes so far are on disk.
  std::function<void(const Request& request, const std::string& id, const Reply& reply)> serve;
  // It counts against kCreationRate.
  bool creates = false;
};

// What stands for the "*", or "" if there is none. Nothing if the path does not fit.
std::optional<std::string> match_path(std::string_view pattern, std::string_view path);

// The string under `key`, of at most `most` characters. Throws InputError.
std::string text_field(const Json& object, const std::string& key, std::size_t most);
// The same, fit to show: trimmed, on one line, and not empty.
std::string line_field(const Json& object, const std::string& key, std::size_t most);
bool flag_field(const Json& object, const std::string& key, bool fallback);

}  // namespace kibitz::server
