#pragma once

#include <optional>

#include "bots/bot.hpp"
#include "bots/submissions/project.hpp"
#include "core/extensions/line_protocol.hpp"

namespace kibitz {

// What a game offers besides exec: and py:.
struct Protocols {
  bool game_master = true;
  const LineProtocol* lines = nullptr;
};

// From the words that a bot must say or read in each protocol. Nothing if `files` have none of
// them.
std::optional<Protocol> protocol_spoken(const Project& project, const Paths& files,
                                        const Protocols& offered);

}  // namespace kibitz
