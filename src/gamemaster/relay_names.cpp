#include "gamemaster/relay_names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "bots/players/gm_protocol.hpp"

namespace kibitz {

void RelayNames::set(int id, const std::string& name) {
  if (told_[id]) return;
  own_[id] = shown_[id] = name;
  if (id != 0) {
    shown_[id] = printable(name);
    std::ranges::replace(shown_[id], '/', '_');
  }
  // The later player gives way, unless its name is out already.
  for (int yielding = kProcesses - 1; yielding > 0; --yielding) {
    while (named(yielding) && !told_[yielding] &&
           (std::ranges::count(shown_, shown_[yielding]) > 1 || shown_[yielding] == "null")) {
      shown_[yielding] += fmt::format("_{}", yielding);
    }
  }
}

int RelayNames::count() const {
  return kProcesses - static_cast<int>(std::ranges::count(own_, std::string()));
}

std::string RelayNames::shown(int id) const {
  return id >= 0 && id < kProcesses && named(id) ? shown_[id] : "null";
}

std::string RelayNames::tell(int id, int asker) {
  if (id < 0 || id >= kProcesses || !named(id)) return "null";
  told_[id] = true;
  return heard_by(shown_[id], asker);
}

std::optional<int> RelayNames::player(std::string_view name) const {
  for (const int id : {1, 2}) {
    if (named(id) && shown_[id] == name) return id;
  }
  return {};
}

std::string RelayNames::heard_by(const std::string& name, int reader) const {
  if (!named(reader)) return name;
  if (name == shown_[reader]) return own_[reader];
  return name == own_[reader] ? shown_[reader] : name;
}

std::string RelayNames::translate(const std::string& line, int reader) const {
  if (own_[reader] == shown_[reader]) return line;
  if (const auto begin = read_begin_line(line)) {
    return fmt::format("BEGIN {} {} {}", begin->game, heard_by(begin->names[0], reader),
                       heard_by(begin->names[1], reader));
  }
  if (const auto result = read_final_line(line)) {
    return final_line(heard_by(result->winner, reader), heard_by(result->loser, reader));
  }
  return line;
}

}  // namespace kibitz
