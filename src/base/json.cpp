#include "base/json.hpp"

#include <fmt/format.h>

#include <set>

#include "base/error.hpp"
#include "base/syntax_hints.hpp"
#include "base/text.hpp"

namespace kibitz {
namespace {

// A value takes far more memory than the two bytes that can stand for it.
constexpr std::size_t kMaxJsonValues = 500'000;

[[noreturn]] void refuse_json(const Json& value, std::string_view key, std::string_view wanted) {
  throw InputError(fmt::format("{} must be {}, not {}", key, wanted,
                               value.is_string()
                                   ? "the text " + in_quotes(value.get_ref<const std::string&>())
                               : value.is_structured() ? fmt::format("an {}", value.type_name())
                                                       : value.dump()));
}

// For a syntax error whose last byte is at `place`.
std::string json_slip_hint(std::string_view text, std::size_t place) {
  if (place >= text.size()) return "";
  const char mark = text[place];
  if ((mark == ']' || mark == '}') && trim(text.substr(0, place)).ends_with(',')) {
    return "; remove the comma before it";
  }
  if (mark == '/' || mark == '#') return "; JSON has no comments";
  if (mark == '\'') return "; JSON has double quotation marks only";
  return slip_hint(text.substr(place));
}

// A first pass that builds nothing, so that text beyond a limit is refused before it costs memory.
class LimitChecker : public nlohmann::json_sax<Json> {
 public:
  explicit LimitChecker(std::string_view text) : text_(text) {}

  bool null() override { return count(); }
  bool boolean(bool /*value*/) override { return count(); }
  bool number_integer(number_integer_t /*value*/) override { return count(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return count(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count(); }
  bool string(string_t& /*value*/) override { return count(); }
  bool binary(binary_t& /*value*/) override { return count(); }
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    if (!keys_.back().insert(name).second) {
      throw InputError(fmt::format("the key {} appears twice in one object", in_quotes(name)));
    }
    if (keys_.back().size() > kMaxJsonKeys) {
      throw InputError(fmt::format("an object has more than {} keys", kMaxJsonKeys));
    }
    return true;
  }

  bool parse_error(std::size_t place, const std::string& /*token*/,
                   const nlohmann::detail::exception& error) override {
    constexpr std::size_t kLongest = 300;
    std::string message = error.what();
    message = message.substr(message.find("] ") + 2, kLongest);
    // A lone line is one of a larger file or stream, whose reader knows its number.
    constexpr std::string_view kFirstLine = "parse error at line 1, ";
    if (message.starts_with(kFirstLine) && text_.find('\n') == std::string_view::npos) {
      message.erase(0, kFirstLine.size());
    }
    throw InputError("not valid JSON: " + printable(message) + json_slip_hint(text_, place - 1));
  }

 private:
  bool count() {
    if (++values_ <= kMaxJsonValues) return true;
    throw InputError(fmt::format("the JSON has more than {} values", kMaxJsonValues));
  }
  bool enter() {
    if (keys_.size() == kMaxJsonDepth) {
      throw InputError(fmt::format("JSON is nested more than {} levels deep", kMaxJsonDepth));
    }
    keys_.emplace_back();
    return count();
  }
  bool leave() {
    keys_.pop_back();
    return true;
  }

  std::string_view text_;
  std::size_t values_ = 0;
  std::vector<std::set<std::string>> keys_;
};

}  // namespace

Json parse_json(std::string_view text) {
  LimitChecker checker(text);
  Json::sax_parse(text, &checker);
  return Json::parse(text);
}

std::string json_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json with_known_keys(const Json& object, const std::vector<std::string>& known) {
  if (!object.is_object()) refuse_json(object, "this", "an object");
  Json result = Json::object();
  for (const auto& [key, value] : object.items()) {
    const std::string& name = known[require_name("key", key, known)];
    if (result.contains(name)) throw InputError(fmt::format("the key {} appears twice", name));
    result[name] = value;
  }
  return result;
}

const Json& json_field(const Json& object, const std::string& key) {
  if (!object.is_object()) refuse_json(object, "this", "an object");
  const auto found = object.find(key);
  if (found == object.end()) throw InputError(fmt::format("the key \"{}\" is missing", key));
  return *found;
}

const Json& json_array(const Json& value, std::string_view key) {
  if (!value.is_array()) refuse_json(value, key, "a list");
  return value;  // NOLINT(bugprone-return-const-ref-from-parameter): as json_field, it is a view.
}

std::string json_string(const Json& value, std::string_view key) {
  if (!value.is_string()) refuse_json(value, key, "text");
  return value.get<std::string>();
}

double json_number(const Json& value, std::string_view key) {
  if (!value.is_number()) refuse_json(value, key, "a number");
  return value.get<double>();
}

std::int64_t json_integer(const Json& value, std::string_view key, std::int64_t min,
                          std::int64_t max) {
  if (value.is_number()) {
    const auto number = value.get<double>();
    if (number >= static_cast<double>(min) && number <= static_cast<double>(max) &&
        number == std::floor(number)) {
      return value.get<std::int64_t>();
    }
  }
  refuse_json(value, key, fmt::format("a whole number from {} to {}", min, max));
}

}  // namespace kibitz
