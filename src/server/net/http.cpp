#include "server/net/http.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "base/text.hpp"
#include "server/net/secrets.hpp"

namespace kibitz::server {
namespace {

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = 0;
    const char* digits = text.data() + i + 1;
    if (text[i] == '%' && i + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      i += 2;
    } else {
      decoded += text[i] == '+' ? ' ' : text[i];
    }
  }
  return decoded;
}

}  // namespace

std::string_view header(const Request& request, std::string_view name) {
  const auto found = request.headers.find(name);
  return found == request.headers.end() ? std::string_view() : found->second;
}

std::string_view path_of(const Request& request) {
  return std::string_view(request.target).substr(0, request.target.find('?'));
}

std::optional<std::string> query_value(const Request& request, std::string_view key) {
  const std::size_t mark = request.target.find('?');
  if (mark == std::string::npos) return {};
  for (const std::string& pair : split(std::string_view(request.target).substr(mark + 1), '&')) {
    if (pair.starts_with(key) && pair[key.size()] == '=') {
      return percent_decoded(std::string_view(pair).substr(key.size() + 1));
    }
  }
  return {};
}

std::string bearer_token(const Request& request) {
  const std::vector<std::string> words = split(header(request, "authorization"), ' ');
  if (words.size() != 2 || normal_name(words[0]) != "bearer" || !is_token(words[1])) {
    throw HttpError(401, "this needs \"Authorization: Bearer\" and a token from POST /api/tokens");
  }
  return words[1];
}

Response json_response(const Json& json, int status) {
  return {status, {{"Content-Type", "application/json"}}, json_text(json)};
}

Response problem_response(int status, std::string_view message) {
  return json_response({{"error", message}}, status);
}

Response download_response(const std::string& file_name, std::string type, std::string bytes) {
  return {200,
          {{"Content-Type", std::move(type)},
           {"Content-Disposition", fmt::format("attachment; filename=\"{}\"", file_name)}},
          std::move(bytes)};
}

Response answer_or_problem(const std::function<Response()>& work) {
  try {
    return work();
  } catch (const HttpError& error) {
    return problem_response(error.status(), error.what());
  } catch (const InputError& error) {
    return problem_response(400, error.what());
  }
}

std::optional<std::string> match_path(std::string_view pattern, std::string_view path) {
  const std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) {
    return pattern == path ? std::optional<std::string>("") : std::nullopt;
  }
  if (path.size() < pattern.size() || !path.starts_with(pattern.substr(0, star)) ||
      !path.ends_with(pattern.substr(star + 1))) {
    return {};
  }
  const std::string_view id = path.substr(star, path.size() - pattern.size() + 1);
  if (id.find('/') != std::string_view::npos) return {};
  return std::string(id);
}

std::string text_field(const Json& object, const std::string& key, std::size_t most) {
  std::string text = json_string(json_field(object, key), key);
  const auto starts_character = [](char byte) { return (byte & 0xc0) != 0x80; };
  if (static_cast<std::size_t>(std::ranges::count_if(text, starts_character)) > most) {
    throw InputError(fmt::format("the {} may have at most {} characters", key, most));
  }
  return text;
}

std::string line_field(const Json& object, const std::string& key, std::size_t most) {
  std::string text = text_field(object, key, most);
  std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
  if (trim(text).empty()) throw InputError(fmt::format("the {} cannot be empty", key));
  return printable(trim(text));
}

bool flag_field(const Json& object, const std::string& key, bool fallback) {
  if (!object.contains(key)) return fallback;
  if (!object[key].is_boolean()) throw InputError(key + " must be true or false");
  return object[key].get<bool>();
}

}  // namespace kibitz::server
