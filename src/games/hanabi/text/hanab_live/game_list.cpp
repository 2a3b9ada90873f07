#include "games/hanabi/text/hanab_live/game_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/syntax_hints.hpp"
#include "base/text.hpp"
#include "games/hanabi/text/hanab_live/site_game.hpp"

namespace kibitz::hanabi {
namespace {

// The place of the mark that closes the string at `start`, or of the line's end if there is none.
std::size_t string_end(std::string_view text, std::size_t start) {
  std::size_t at = start + 1;
  while (at < text.size() && text[at] != '"' && text[at] != '\n') at += text[at] == '\\' ? 2 : 1;
  return std::min(at, text.size());
}

// The place after the comment at `start`, which is `start` if there is none.
std::size_t comment_end(std::string_view text, std::size_t start) {
  const std::string_view rest = text.substr(start);
  if (rest.starts_with("//") || rest.starts_with('#')) {
    return std::min(text.find('\n', start), text.size());
  }
  if (!rest.starts_with("/*")) return start;
  const std::size_t close = text.find("*/", start + 2);
  return close == std::string_view::npos ? text.size() : close + 2;
}

std::string without_comments(std::string_view text) {
  std::string plain(text);
  std::size_t last_mark = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (const std::size_t end = comment_end(text, at); end > at) {
      for (; at < end; ++at) plain[at] = text[at] == '\n' ? '\n' : ' ';
      --at;
    } else if (text[at] != ' ' && text[at] != '\t' && text[at] != '\n' && text[at] != '\r') {
      if ((text[at] == ']' || text[at] == '}') && plain[last_mark] == ',') plain[last_mark] = ' ';
      last_mark = at;
      if (text[at] == '"') at = string_end(text, at);
    }
  }
  return plain;
}

// The place after the object at `start`, or the text's end if it is never closed.
std::size_t object_end(std::string_view text, std::size_t start) {
  std::size_t depth = 0;
  for (std::size_t at = start; at < text.size(); ++at) {
    if (text[at] == '"') {
      at = string_end(text, at);
    } else if (text[at] == '{') {
      ++depth;
    } else if (text[at] == '}' && --depth == 0) {
      return at + 1;
    }
  }
  return text.size();
}

std::size_t lines_before(std::string_view text, std::size_t place) {
  return static_cast<std::size_t>(std::ranges::count(text.substr(0, place), '\n'));
}

}  // namespace

std::string one_game_text(std::string_view text, std::optional<std::size_t> wanted) {
  constexpr std::string_view kBetweenGames = " \t\r\n,[]";
  const std::string plain = without_comments(text);
  std::string chosen;
  std::size_t count = 0;
  for (std::size_t at = plain.find_first_not_of(kBetweenGames); at != std::string::npos;) {
    if (plain[at] != '{') {
      const std::string_view rest = std::string_view(plain).substr(at);
      throw InputError(fmt::format("line {}: {} stands outside the braces of any game{}",
                                   lines_before(plain, at) + 1,
                                   in_quotes(rest.substr(0, rest.find('\n'))), slip_hint(rest)));
    }
    const std::size_t end = object_end(plain, at);
    if (count++ == wanted.value_or(0)) {
      chosen = std::string(lines_before(plain, at), '\n') + plain.substr(at, end - at);
    }
    at = plain.find_first_not_of(kBetweenGames, end);
  }
  chosen_game(count, wanted);
  return chosen;
}

}  // namespace kibitz::hanabi
