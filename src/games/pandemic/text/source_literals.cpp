#include "games/pandemic/text/source_literals.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/syntax_hints.hpp"
#include "base/text.hpp"

namespace kibitz::pandemic {
namespace {

constexpr std::string_view kWordLetters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$.+-";

class LiteralReader {
 public:
  explicit LiteralReader(std::string_view text) : rest_(text) {}

  // Reading goes on from where a literal failed, so the text is gone through once.
  SourceLiterals read_all() {
    SourceLiterals all;
    std::size_t longest = 0;
    for (bool expected = true; skip_space(), !rest_.empty();) {
      if (!expected || (!rest_.starts_with('{') && !rest_.starts_with('['))) {
        const std::string_view token = take_token();
        expected = token == "=" || token == "default";
        continue;
      }
      const std::size_t size = rest_.size();
      try {
        const std::size_t line = line_;
        all.found.push_back({line, read_value(0)});
      } catch (const InputError& error) {
        if (size - rest_.size() > longest)
          all.problem = fmt::format("line {}: {}", line_, error.what());
        longest = std::max(longest, size - rest_.size());
      }
      expected = false;
    }
    return all;
  }

 private:
  std::string_view take(std::size_t size) {
    const std::string_view part = rest_.substr(0, size);
    rest_.remove_prefix(part.size());
    line_ += static_cast<std::size_t>(std::ranges::count(part, '\n'));
    return part;
  }

  void skip_space() {
    while (true) {
      take(rest_.find_first_not_of(" \t\r\n\f"));
      if (rest_.starts_with('#') || rest_.starts_with("//")) {
        take(rest_.find('\n'));
      } else if (rest_.starts_with("/*")) {
        take(rest_.find("*/", 2));
        take(2);
      } else {
        return;
      }
    }
  }

  bool take_mark(char mark) {
    skip_space();
    if (!rest_.starts_with(mark)) return false;
    take(1);
    return true;
  }

  [[nodiscard]] bool at_string() const { return rest_.starts_with('"') || rest_.starts_with('\''); }

  // A string with its quotation marks, a word or number, or else one byte. A string in single marks
  // stops at its line's end.
  std::string_view take_token() {
    if (!at_string()) return take(std::max<std::size_t>(1, rest_.find_first_not_of(kWordLetters)));
    const bool triple = rest_.starts_with(R"(""")") || rest_.starts_with("'''");
    const std::string_view mark = rest_.substr(0, triple ? 3 : 1);
    std::size_t end = mark.size();
    while (end < rest_.size() && !rest_.substr(end).starts_with(mark)) {
      if (!triple && rest_[end] == '\n') return take(end);
      end += rest_[end] == '\\' ? 2 : 1;
    }
    return take(end + mark.size());
  }

  [[noreturn]] void refuse(std::string_view wanted) const {
    if (rest_.empty()) throw InputError(fmt::format("the file ends where {} should be", wanted));
    throw InputError(
        fmt::format("{} stands where {} should be{}",
                    in_quotes(rest_.substr(0, std::min<std::size_t>(rest_.find('\n'), 40))), wanted,
                    slip_hint(rest_)));
  }

  // JSON's parser does the escapes, once the marks are its own.
  Json read_string() {
    const std::string_view token = take_token();
    if (token.size() < 2 || token.back() != token.front()) {
      throw InputError(fmt::format("the text {} has no closing mark", in_quotes(token)));
    }
    const bool triple = token.size() >= 6 && token[1] == token[0] && token[2] == token[0];
    const std::size_t marks = triple ? 3 : 1;
    std::string json = "\"";
    for (std::size_t at = marks; at + marks < token.size(); ++at) {
      const bool escaped = token[at] == '\\';
      const char letter = token[escaped ? ++at : at];
      if (letter == '\n' || letter == '\t') {
        json += ' ';
      } else if (escaped && letter == 'x') {
        json += "\\u00";
      } else {
        if (letter == '"' || (escaped && letter != '\'')) json += '\\';
        json += letter;
      }
    }
    return parse_json(json + '"');
  }

  Json read_word() {
    if (rest_.empty() || kWordLetters.find(rest_.front()) == std::string_view::npos)
      refuse("a value");
    const std::string word(take_token());
    if (word == "u" && at_string()) return read_string();
    if (const std::optional<double> number = parse_number(replaced(word, "_", ""))) return *number;
    const std::string lower = lower_case(word);
    if (lower == "none" || lower == "null") return nullptr;
    if (lower == "true" || lower == "false") return lower == "true";
    return word.substr(word.rfind('.') + 1);
  }

  Json read_value(int depth) {
    if (depth == kMaxJsonDepth) {
      throw InputError(fmt::format("the data is nested more than {} levels deep", kMaxJsonDepth));
    }
    if (take_mark('[')) return read_list(']', Json::array(), depth);
    if (take_mark('(')) return read_list(')', Json::array(), depth);
    if (take_mark('{')) return read_braces(depth);
    return at_string() ? read_string() : read_word();
  }

  // True at the closing mark, which may follow a comma.
  bool ends_after_item(char close) {
    const bool comma = take_mark(',');
    if (take_mark(close)) return true;
    if (!comma) refuse(fmt::format("a comma or {}", close));
    return false;
  }

  Json read_list(char close, Json list, int depth) {
    for (bool done = list.empty() ? take_mark(close) : ends_after_item(close); !done;) {
      list.push_back(read_value(depth + 1));
      done = ends_after_item(close);
    }
    return list;
  }

  // A dictionary, or one of Python's sets.
  Json read_braces(int depth) {
    Json object = Json::object();
    for (bool done = take_mark('}'); !done; done = ends_after_item('}')) {
      const Json first = read_value(depth + 1);
      if (!take_mark(':')) {
        if (!object.empty()) refuse("a colon");
        return read_list('}', Json::array({first}), depth);
      }
      const std::string key = first.is_string()   ? first.get<std::string>()
                              : first.is_number() ? fmt::format("{}", first.get<double>())
                                                  : json_text(first);
      if (object.contains(key)) {
        throw InputError(fmt::format("the key {} appears twice", in_quotes(key)));
      }
      if (object.size() == kMaxJsonKeys) {
        throw InputError(fmt::format("a dictionary has more than {} keys", kMaxJsonKeys));
      }
      object[key] = read_value(depth + 1);
    }
    return object;
  }

  std::string_view rest_;
  std::size_t line_ = 1;
};

}  // namespace

SourceLiterals read_source_literals(std::string_view text) {
  if (text.size() > kMaxSourceBytes) {
    throw InputError(
        fmt::format("the file is not valid JSON, and is over the limit of {} MiB for "
                    "a map in Python or JavaScript",
                    kMaxSourceBytes >> 20));
  }
  return LiteralReader(text).read_all();
}

}  // namespace kibitz::pandemic
